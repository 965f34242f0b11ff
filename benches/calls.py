"""Times each call of the Python package at a small and a large size, on one thread.

The last column is how much the time may grow: 1 where the job is the same at any size. The exit
status is 1 if a call grows more than three times as much, which leaves room for the processor's caches.
"""

import copy
import os
import pickle
import random
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow

import hivetool
from hivetool import Board, BoardBatch, Engine, Game, GameTree

MARGIN = 3
SECONDS = 0.02
ROUNDS = 5
NODES = 200
LONG = 280
SIDES = (hivetool.WHITE, hivetool.BLACK)


class Group(NamedTuple):
    """Calls on one kind of value, which `make` gives at each size."""

    unit: str
    sizes: tuple[int, int]
    make: Callable[[int], Any]
    #: Calls whose job is the same at any size, and those whose job grows with it.
    constant: list[str]
    linear: list[str]


@cache
def board_at(plies: int) -> Board:
    """A random game of this length, in which no queen is near its end."""
    chance, board = random.Random(1), Board()
    while board.ply() < plies:
        board.push(chance.choice(board.legal_actions()))
        if board.is_game_over() or max(board.queen_neighbours(side) or 0 for side in SIDES) > 4:
            board.pop()
            if chance.random() < 0.1:
                board.pop()
    return board


def of_board(plies: int) -> dict[str, object]:
    """One position, with this many of the moves that led to it."""
    board = board_at(LONG).copy()
    moves = [board.pop() for _ in range(plies)]
    board = board.copy(stack=False)
    for move in reversed(moves):
        board.push(move)
    return {"board": board, "move": board.legal_moves()[-1], "engine": Engine()}


def of_game(plies: int) -> dict[str, object]:
    game = board_at(plies).to_game(White="ann", Black="bo")
    tree = GameTree(game)
    node = tree.root.end()
    move = node.board().legal_moves()[0]
    values = {"game": game, "text": str(game), "tree": tree, "node": node, "move": move}
    return values | {"board": node.board()}


def of_batch(size: int) -> dict[str, object]:
    chance, batch = np.random.default_rng(1), BoardBatch(size, board_at(30), max_plies=100)

    def random_actions() -> object:
        actions, offsets = batch.legal_actions()
        return actions[chance.integers(offsets[:-1], offsets[1:])]

    arrays = {"planes": batch.planes(), "masks": batch.action_mask()}
    return {"batch": batch, "random_actions": random_actions} | arrays


def of_games(count: int) -> dict[str, object]:
    return {"games": [board_at(30).to_game(White=f"w{n % 7}", Black="bo") for n in range(count)]}


ON_A_BOARD = """
    board.push(move); board.pop() | board.peek() | board.transform(3) | board.transform_actions(3)
    board.copy() | board.root() | board.canonical() | board.legal_moves() | board.legal_actions()
    board.is_legal(move) | board.parse_move(str(move)) | board.outcome() | board.piece_map()
    board.pinned() | board.true_pins() | board.mobility("white") | board.rings() | board.gates()
    board.position_string() | board.position_id() | board.hop() | board.svg() | hash(board)
    board.planes() | board.planes(crop=16, from_mover=True) | board.action_mask() | board.graph()
    engine.evaluate(board) | engine.prior(board) | engine.forced_win(board, plies=1)
    engine.play(board, nodes=NODES) | engine.analyze(board, lines=3, nodes=NODES)
"""
# A move that is added to a tree is checked by replaying its game.
ON_A_GAME = """
    board.move_stack | board.game_string() | board.to_game() | pickle.loads(pickle.dumps(board))
    board.copy().push(move)
    Game(text) | str(game) | game.moves | game.board(-1) | game.to_dict() | game == game
    GameTree(game) | str(tree) | tree.root.mainline()
    node.board() | node.add_variation(move); tree.undo()
"""
ON_A_NODE = """node.comment | node.next() | node.comment = "Odd."; tree.undo()"""
ON_ONE_GAME = """
    list(hivetool.read(game)) | hivetool.stats(game) | pyarrow.table(hivetool.positions(game))
    hivetool.openings(game) | hivetool.ratings(game) | hivetool.review(game, nodes=NODES)
"""
ON_A_BATCH = """
    batch.step(random_actions()) | batch.legal_actions() | batch.planes()
    batch.planes(out=planes) | batch.action_mask(out=masks) | copy.deepcopy(batch)
"""
ON_GAMES = """
    list(hivetool.read(games, threads=1)) | hivetool.stats(games, threads=1)
    hivetool.openings(games, threads=1) | hivetool.ratings(games, threads=1)
    pyarrow.table(hivetool.positions(games, threads=1, planes=True, crop=16))
"""


def calls(text: str) -> list[str]:
    return [call.strip() for line in text.strip().splitlines() for call in line.split("|")]


GROUPS = [
    Group("Ply", (10, LONG), of_board, calls(ON_A_BOARD), []),
    Group("Plies", (200, 1600), of_game, calls(ON_A_NODE), calls(ON_A_GAME)),
    Group("Plies", (10, 60), of_game, [], calls(ON_ONE_GAME)),
    Group("Boards", (32, 512), of_batch, ["batch[0]"], calls(ON_A_BATCH)),
    Group("Games", (50, 1000), of_games, [], calls(ON_GAMES)),
]
NAMES = {"copy": copy, "hivetool": hivetool, "pickle": pickle, "pyarrow": pyarrow}


def microseconds(call: str, values: dict[str, object]) -> float:
    """The least CPU time of some rounds. The first call is not counted, since it fills caches."""
    names = NAMES | {"Game": Game, "GameTree": GameTree, "NODES": NODES} | values
    timer = timeit.Timer(call, timer=time.process_time, globals=names)
    timer.timeit(1)
    number = max(1, int(SECONDS / max(timer.timeit(3) / 3, 1e-6)))
    return 1e6 * min(timer.repeat(ROUNDS, number)) / number


def main() -> None:
    too_slow = []
    for unit, (small, large), make, constant, linear in GROUPS:
        print(f"\n| Call | {unit} {small}, µs | {unit} {large:,}, µs | Growth | Of its job |")
        print("|---|---|---|---|---|")
        values = make(small), make(large)
        for call in constant + linear:
            first, second = (microseconds(call, own) for own in values)
            job = 1 if call in constant else large / small
            print(f"| `{call}` | {first:,.1f} | {second:,.1f} | {second / first:.1f} | {job:.0f} |")
            if second / first > MARGIN * job:
                too_slow.append(call)
    if too_slow:
        sys.exit("these grow faster than their job: " + ", ".join(too_slow))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HIVETOOL_CACHE"] = folder
        main()
