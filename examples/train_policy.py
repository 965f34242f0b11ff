"""Learns a small policy from self-play, and plays it against the first levels.

Usage: train_policy.py [GAMES]. With GAMES, a zip or any other input, play starts from their openings.
"""

import random
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import hivetool

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

BOARDS = 128
STEPS = 1500
RATE = 0.02
#: The share of a result that goes to each ply before the one after it.
DISCOUNT = 0.9
TRAINING_PLIES = 60
MAX_PLIES = 200
OPENING_PLIES = 4
MATCH_GAMES = 20

#: The step in (r, q) from a reference piece to each `place` of an action.
PLACES = np.array([(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 0)])
KINDS = np.array(["QSBGAMLP".index(piece[1]) for piece in hivetool.PIECES])
MY_QUEEN, THEIR_QUEEN = 0, 14
#: Distances from this one on are alike. The next number stands for a piece in hand.
FAR = 3
FEATURES = 2 * (FAR + 2) ** 2 + 2 * 8


class Choices(NamedTuple):
    """The legal actions of all boards, in one list."""

    actions: Integers
    #: Where those of each board begin, and the board of each.
    starts: Integers
    boards: Integers
    #: The three features that each has.
    features: Integers


def choices_of(batch: hivetool.BoardBatch) -> Choices:
    """A move's features: how it changes the distance to each queen, and which kind of piece it is."""
    actions, offsets = batch.legal_actions()
    boards = np.repeat(np.arange(len(batch)), np.diff(offsets))
    own = np.where(batch.white_to_move()[boards], actions, hivetool.swap_colors(actions))
    piece, reference, place = own // 7 // 28 % 28, own // 7 % 28, own % 7

    planes = batch.planes(from_mover=True)[:, :28].reshape(len(batch), 28, -1)
    is_placed = planes.max(axis=2) > 0
    cells = np.stack(np.divmod(planes.argmax(axis=2), hivetool.PLANES_SHAPE[2]), axis=2)
    origin, target = cells[boards, piece], cells[boards, reference] + PLACES[place]
    moves = is_placed[boards, piece]

    def distance(cell: Integers, queen: int) -> Integers:
        r, q = (cell - cells[boards, queen]).T
        steps = np.minimum((abs(r) + abs(q) + abs(r + q)) // 2, FAR)
        return np.where(is_placed[boards, queen], steps, FAR)

    def change(queen: int) -> Integers:
        before = np.where(moves, distance(origin, queen), FAR + 1)
        return np.asarray(before * (FAR + 2) + distance(target, queen))

    size = (FAR + 2) ** 2
    features = [change(MY_QUEEN), size + change(THEIR_QUEEN), 2 * size + 2 * KINDS[piece] + moves]
    return Choices(actions, offsets[:-1], boards, np.stack(features, axis=1))


def best_of(choices: Choices, scores: Floats) -> Integers:
    """For each board, the place of its choice with the highest score."""
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, choices.starts)[choices.boards])
    return best[np.searchsorted(best, choices.starts)]


def lead(board: hivetool.Board) -> float:
    """The reward of the last mover in a game that is cut off: the lead in crowding the queens."""
    white, black = (board.queen_neighbours(side) or 0 for side in (hivetool.WHITE, hivetool.BLACK))
    return (white - black if board.turn == hivetool.WHITE else black - white) / 6


def learn(starts: list[hivetool.Board]) -> Floats:
    """The weights of a softmax over the legal moves, by REINFORCE from weights of zero."""
    chance = np.random.default_rng(0)
    batch = hivetool.BoardBatch(BOARDS, starts, max_plies=TRAINING_PLIES)
    weights = np.zeros(FEATURES)
    # For each game, the change of weights that would favour the mover's moves over the other side's.
    traces = np.zeros((BOARDS, FEATURES))
    games = 0
    for _ in range(STEPS):
        choices = choices_of(batch)
        logits = weights[choices.features].sum(axis=1)
        chosen = best_of(choices, logits + chance.gumbel(size=len(logits)))

        odds = np.exp(logits)
        surprise = -odds / np.add.reduceat(odds, choices.starts)[choices.boards]
        surprise[chosen] += 1
        slots = choices.boards[:, None] * FEATURES + choices.features
        gradients = np.bincount(slots.ravel(), surprise.repeat(3), traces.size)
        traces = gradients.reshape(traces.shape) - DISCOUNT * traces

        rewards, ended, cut_off = batch.step(choices.actions[chosen])
        finished = batch.finished()
        for index in np.flatnonzero(cut_off):
            rewards[index] = lead(finished[int(index)])
        weights += RATE * rewards @ traces
        traces[ended | cut_off] = 0
        games += len(finished)
    print(f"learnt from {games:,} games of self-play")
    return weights


def play(weights: Floats, level: int, number: int) -> float:
    """The policy's score in one game. Two games in a row have the same opening."""
    board = hivetool.Board(rules="tournament")
    chance = random.Random(number // 2)
    for _ in range(OPENING_PLIES):
        board.push(chance.choice(board.legal_actions()))
    side = (hivetool.WHITE, hivetool.BLACK)[number % 2]
    engine = hivetool.Engine(level, seed=number)
    while not board.is_game_over() and board.ply() < MAX_PLIES:
        if board.turn == side:
            choices = choices_of(hivetool.BoardBatch(1, board))
            board.push(choices.actions[weights[choices.features].sum(axis=1).argmax()])
        else:
            board.push(engine.play(board))
    outcome = board.outcome()
    return float(outcome.winner == side) if outcome and outcome.winner else 0.5


def main() -> None:
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    starts = [hivetool.Board(rules="tournament")]
    if len(sys.argv) == 2:
        games = hivetool.read(sys.argv[1], min_plies=OPENING_PLIES)
        starts = [game.board(OPENING_PLIES) for game in games]
    weights = learn(starts)
    for level in (1, 2, 3):
        score = sum(play(weights, level, number) for number in range(MATCH_GAMES))
        print(f"against level {level}: {score:g} of {MATCH_GAMES}")


if __name__ == "__main__":
    main()
