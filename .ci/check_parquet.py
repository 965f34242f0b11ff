"""check_parquet.py HIVETOOL GAMES: DuckDB finds the same rows in Parquet as in CSV."""

import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import duckdb


def count(query: str) -> int:
    return int(duckdb.execute(f"select count(*) from ({query})").fetchall()[0][0])


def compare(hivetool: Path, games: Path, flags: list[str], types: dict[str, str]) -> None:
    for name in ("rows.csv", "rows.parquet"):
        subprocess.run([hivetool, "export", games, *flags, "-o", name], check=True)
    found = {row[0]: row[1] for row in duckdb.execute("describe from 'rows.parquet'").fetchall()}
    assert types.items() <= found.items(), found
    codecs = duckdb.execute("select distinct compression from parquet_metadata('rows.parquet')")
    assert codecs.fetchall() == [("ZSTD",)]

    # CSV cannot tell an empty list from none.
    values = (f"nullif({n}, '')" if kind == "VARCHAR" else n for n, kind in quoted(found).items())
    parquet = f"select {', '.join(values)} from 'rows.parquet'"
    csv = f"from read_csv('rows.csv', header = true, columns = {found})"
    assert count(parquet) == count(csv) > 0
    assert count(f"{parquet} except all {csv}") == 0
    print(f"{count(csv)} rows of {len(found)} columns are the same in CSV and Parquet")


def quoted(types: dict[str, str]) -> dict[str, str]:
    return {f'"{name}"': kind for name, kind in types.items()}


def main() -> None:
    hivetool, games = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        compare(hivetool, games, [], {"ply": "BIGINT", "position_id": "VARCHAR"})
        compare(hivetool, games, ["--rows", "games"], {"white_rating": "DOUBLE"})
        every = ["--columns", "all", "--split", "80/10/10", "--sample", "0.1"]
        compare(hivetool, games, every, {"wQ_q": "BIGINT", "white_choked": "BOOLEAN"})


if __name__ == "__main__":
    main()
