"""Seeded games, and the command line to compare with."""

import csv
import io
import json
import random
import subprocess
import sys
from pathlib import Path

import hivetool

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "data"
CLUB = DATA / "club.pgn"
VARIANTS = ["Base", "Base+M", "Base+L", "Base+P", "Base+ML", "Base+MP", "Base+LP", "Base+MLP"]
COMMAND = [sys.executable, "-m", "hivetool"]


def run(*arguments, text=None):
    line = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(line, input=text, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def run_json(*arguments, text=None):
    return json.loads(run(*arguments, "--format", "json", text=text))


def run_csv(*arguments, text=None):
    return list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv", text=text))))


def as_csv(value):
    if isinstance(value, list):
        return ";".join(map(str, value))
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def random_game(seed, plies=120):
    chance = random.Random(seed)
    board = hivetool.Board(VARIANTS[seed % len(VARIANTS)])
    while board.ply() < plies and not board.is_game_over():
        board.push(chance.choice(board.legal_actions()))
    return board


def boards_of(game):
    """A copy of the board at each ply."""
    board = game.root()
    yield board.copy()
    for move in game.move_stack:
        board.push(move)
        yield board.copy()


def random_boards(games, step=1):
    return [board for seed in range(games) for board in list(boards_of(random_game(seed)))[::step]]
