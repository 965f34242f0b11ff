"""Random play from Python on one thread, side by side with OpenSpiel's Hive.

It needs the packages hivetool and open_spiel.
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import hivetool

MAX_PLIES = 100
ROUNDS = 11
SECONDS = 0.5

# Makes arrays of a board, whose legal actions it is given.
Observer = Callable[[Any, list[int]], object]

PEER = pyspiel.load_game("hive")
PEER_PLANES = make_observation(PEER)


class Library(NamedTuple):
    """The calls that the two name differently."""

    start: Callable[[], Any]
    is_over: Callable[[Any], bool]
    push: Callable[[Any, int], None]


OURS = Library(hivetool.Board, hivetool.Board.is_game_over, hivetool.Board.push)
THEIRS = Library(PEER.new_initial_state, pyspiel.State.is_terminal, pyspiel.State.apply_action)


def play(library: Library, chance: random.Random, observe: Observer | None) -> int:
    """Plays one game of Base+MLP, and gives its plies."""
    start, is_over, push = library
    board = start()
    for ply in range(MAX_PLIES):
        if is_over(board):
            return ply
        actions = board.legal_actions()
        if observe:
            observe(board, actions)
        push(board, chance.choice(actions))
    return MAX_PLIES


def our_arrays(board: hivetool.Board, _actions: list[int]) -> object:
    return board.planes(), board.action_mask()


def their_lists(state: Any, _actions: list[int]) -> object:
    return state.observation_tensor(), state.legal_actions_mask()


def their_arrays_in_place(state: Any, actions: list[int]) -> object:
    """OpenSpiel's fastest way: it overwrites one array, and does not find the moves again."""
    PEER_PLANES.set_from(state, state.current_player())
    mask = np.zeros(hivetool.ACTIONS, np.bool_)
    mask[actions] = True
    return PEER_PLANES.tensor, mask


def plies_a_second(library: Library, observe: Observer | None, seed: int) -> float:
    chance = random.Random(seed)
    plies = 0
    start = time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        plies += play(library, chance, observe)
    return plies / (time.perf_counter() - start)


def print_row(work: str, ours: Observer | None, theirs: Observer | None) -> None:
    rounds = [
        (plies_a_second(OURS, ours, seed), plies_a_second(THEIRS, theirs, seed))
        for seed in range(ROUNDS)
    ]
    own, peer = (statistics.median(rates) for rates in zip(*rounds))
    ratio = statistics.median(first / second for first, second in rounds)
    print(f"| {work} | {own:,.0f} | {peer:,.0f} | **{ratio:.1f}** × as fast |")


def main() -> None:
    print("| Random play | Plies a second | OpenSpiel's | Result |\n|---|---|---|---|")
    print_row("`legal_actions` and `push`", None, None)
    print_row("With planes and a mask at each ply", our_arrays, their_lists)
    print_row("The same, with OpenSpiel overwriting one array", our_arrays, their_arrays_in_place)


if __name__ == "__main__":
    main()
