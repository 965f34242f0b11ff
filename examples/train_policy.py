"""Learns a policy from the winners of some games, and plays it against the first levels.

Usage: train_policy.py GAMES, where GAMES is a zip or any other input.
"""

import random
import sys

import numpy as np
from numpy.typing import NDArray

import hivetool

Floats = NDArray[np.float64]

BUGS = "QSBGAMLP"
MOST_POSITIONS = 5000
STEPS = 300
MATCH_GAMES = 20
OPENING_PLIES = 4
MAX_PLIES = 200


def features(board: hivetool.Board, move: hivetool.Move) -> list[float]:
    """What a move leaves on the board, and which kind of piece it places or moves."""
    mine = board.turn
    board.push(move)
    theirs = board.turn
    crowds = [board.queen_neighbours(side) or 0 for side in (mine, theirs)]
    free = [len(board.movable(side)) for side in (mine, theirs)]
    board.pop()
    bug = move.piece[1] if move.piece else None
    kinds = [bug == own and move.kind == kind for own in BUGS for kind in ("place", "move")]
    return [*crowds, *(crowd == 6 for crowd in crowds), *free, *kinds]


def choices(board: hivetool.Board) -> Floats:
    """A row of features for each legal move."""
    return np.array([features(board, move) for move in board.legal_moves()], dtype=np.float64)


def winners_moves(path: str) -> list[tuple[Floats, int]]:
    """For each turn of a winner, the choices and which of them was played."""
    examples = []
    for game in hivetool.read(path, dedupe=True, result=["white", "black"]):
        board = game.board()
        for move in game.moves:
            legal = board.legal_moves()
            # A record may place like pieces in any order, but only the first is offered.
            if board.turn == game.result and move in legal:
                examples.append((choices(board), legal.index(move)))
            board.push(move)
        if len(examples) >= MOST_POSITIONS:
            break
    return examples


def fit(examples: list[tuple[Floats, int]]) -> Floats:
    """The weights of a softmax over the legal moves, by gradient ascent."""
    table = np.concatenate([rows for rows, _ in examples])
    turn = np.repeat(np.arange(len(examples)), [len(rows) for rows, _ in examples])
    played = np.mean([rows[index] for rows, index in examples], axis=0)
    weights = np.zeros(table.shape[1])
    for _ in range(STEPS):
        odds = np.exp(table @ weights)
        chances = odds / np.bincount(turn, odds)[turn]
        weights += played - chances @ table / len(examples)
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
            board.push(board.legal_moves()[np.argmax(choices(board) @ weights)])
        else:
            board.push(engine.play(board))
    outcome = board.outcome()
    return float(outcome.winner == side) if outcome and outcome.winner else 0.5


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    examples = winners_moves(sys.argv[1])
    if not examples:
        sys.exit("no game has moves and a winner")
    print(f"learning from {len(examples):,} moves")
    weights = fit(examples)
    for level in (1, 2, 3):
        score = sum(play(weights, level, number) for number in range(MATCH_GAMES))
        print(f"against level {level}: {score:g} of {MATCH_GAMES}")


if __name__ == "__main__":
    main()
