"""Random play from Python on one thread, side by side with OpenSpiel's Hive.

It needs the packages hivetool and open_spiel.
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import hivetool

MAX_PLIES = 100
ROUNDS = 11
SECONDS = 0.5

# Makes arrays of a board, whose legal actions it is given.
Observer = Callable[[Any, list[int]], object]
# Plays one game, and gives its plies.
Player = Callable[[random.Random, Observer | None], int]

PEER = pyspiel.load_game("hive")
PEER_PLANES = make_observation(PEER)


def our_game(chance: random.Random, observe: Observer | None) -> int:
    board = hivetool.Board("Base+MLP")
    for ply in range(MAX_PLIES):
        if board.is_game_over():
            return ply
        actions = board.legal_actions()
        if observe:
            observe(board, actions)
        board.push(chance.choice(actions))
    return MAX_PLIES


def their_game(chance: random.Random, observe: Observer | None) -> int:
    state = PEER.new_initial_state()
    for ply in range(MAX_PLIES):
        if state.is_terminal():
            return ply
        actions = state.legal_actions()
        if observe:
            observe(state, actions)
        state.apply_action(chance.choice(actions))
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


def plies_a_second(player: Player, observe: Observer | None, seed: int) -> float:
    chance = random.Random(seed)
    plies = 0
    start = time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        plies += player(chance, observe)
    return plies / (time.perf_counter() - start)


def print_row(work: str, ours: Observer | None, theirs: Observer | None) -> None:
    rounds = [
        (plies_a_second(our_game, ours, seed), plies_a_second(their_game, theirs, seed))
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
