"""Turns an export with `--columns default,pieces --split ...` into arrays: arrays.py set.parquet"""

import sys

import duckdb
import numpy as np

train = duckdb.read_parquet(sys.argv[1]).filter("split = 'train' and result != 'unknown'")

# One row of (q, r, height) for each of the 28 pieces; -1 for a piece that is not on the board.
cells = train.select("coalesce(columns('^[wb][A-Z]'), -1)").fetchnumpy()
pieces = np.stack(list(cells.values()), axis=1).reshape(-1, 28, 3).astype(np.int8)

# The result for the side to move.
outcome = "case result when 'draw' then 0 when side_to_move then 1 else -1 end as value"
values = train.select(outcome).fetchnumpy()["value"]

print(pieces.shape, values.shape)
