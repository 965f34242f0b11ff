"""Fits a value and a policy to an export, as docs/training-data.md makes it: fit_model.py FILE"""

import sys

import duckdb
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

FACTS = ["queen_neighbours", "mobility", "placements", "direct_drops", "pillbug_defence"]
# By its number in an action, a piece's kind from 0 to 7, and from 8 for Black's.
KINDS = np.array([0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6, 7])
KINDS = np.concatenate([KINDS, KINDS + 8, [0]])
STEPS = 300


def value_set(rows: duckdb.DuckDBPyRelation) -> tuple[Floats, Floats]:
    """The mover's lead in each fact, and the mover's score."""
    leads = [f"coalesce(my_{fact}::int, 0) - coalesce(their_{fact}::int, 0)" for fact in FACTS]
    score = "case result when 'draw' then 0.5 when side_to_move then 1 else 0 end"
    known = rows.filter("result != 'unknown'").select(", ".join([*leads, score]))
    table = np.array(known.fetchall(), dtype=np.float64)
    return table[:, :-1], table[:, -1]


def policy_set(rows: duckdb.DuckDBPyRelation) -> tuple[Integers, Integers, Floats]:
    """For each legal move: its row, what goes next to what, and whether it was played."""
    moves = rows.filter("action is not null").select("side_to_move, action, legal_actions")
    table = np.array(
        [
            (row, 8 * (side == "black"), int(legal), int(legal) == played)
            for row, (side, played, mask) in enumerate(moves.fetchall())
            for legal in mask.split(";")
        ]
    )
    row, flip, action, is_played = table.T
    piece, reference = KINDS[action // 7 // 28] ^ flip, KINDS[action // 7 % 28] ^ flip
    return row, 16 * piece + reference, is_played.astype(np.float64)


def chances(row: Integers, logits: Floats) -> Floats:
    """A softmax over the legal moves of each row."""
    weights = np.exp(logits)
    return np.asarray(weights / np.bincount(row, weights)[row])


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits)))


rows = duckdb.read_parquet(sys.argv[1])
train, test = rows.filter("split = 'train'"), rows.filter("split = 'test'")

leads, scores = value_set(train)
scale = leads.std(axis=0) + 1e-9
value = np.zeros(len(FACTS))
for _ in range(STEPS):
    value += (leads / scale).T @ (scores - sigmoid(leads / scale @ value)) / len(scores)
leads, scores = value_set(test)
error = np.mean((sigmoid(leads / scale @ value) - scores) ** 2)
print(f"value:  squared error {error:.3f}, against {np.mean((0.5 - scores) ** 2):.3f} for no model")

row, pair, is_played = policy_set(train)
policy = np.zeros(16 * 16)
for _ in range(STEPS):
    policy += 5 * np.bincount(pair, is_played - chances(row, policy[pair]), 256) / (row[-1] + 1)
row, pair, is_played = policy_set(test)
fitted, uniform = (
    -np.log(chances(row, w[pair])[is_played > 0]).mean() for w in (policy, 0 * policy)
)
print(f"policy: cross-entropy {fitted:.3f}, against {uniform:.3f} for no model")
