"""The board game Hive: its rules, its records, statistics, an engine, and arrays for learning.

>>> import hivetool
>>> board = hivetool.Board("Base")
>>> board.push("wS1")
>>> len(board.legal_moves())
30
"""

from typing import Final

from ._actions import swap_colors
from ._analyses import openings, ratings, review, reviews, standings, stats
from ._core import (
    ACTIONS,
    PLANES_SHAPE,
    VERSION,
    Board,
    BoardBatch,
    Engine,
    Game,
    GameNode,
    GameTree,
    Move,
    Outcome,
    Reader,
    Rows,
)
from ._errors import GameError, IllegalMoveError, ReadWarning
from ._inputs import Filters
from ._reading import positions, read
from ._uhp import Option, serve_uhp

__version__: Final = VERSION

WHITE: Final = "white"
BLACK: Final = "black"

#: The 28 pieces, in the order of action numbers, planes and the nodes of a graph.
PIECES: Final = tuple(
    side + name
    for side in "wb"
    for name in ("Q", "S1", "S2", "B1", "B2", "G1", "G2", "G3", "A1", "A2", "A3", "M", "L", "P")
)

__all__ = [
    "ACTIONS",
    "BLACK",
    "PIECES",
    "PLANES_SHAPE",
    "WHITE",
    "Board",
    "BoardBatch",
    "Engine",
    "Filters",
    "Game",
    "GameError",
    "GameNode",
    "GameTree",
    "IllegalMoveError",
    "Move",
    "Option",
    "Outcome",
    "ReadWarning",
    "Reader",
    "Rows",
    "openings",
    "positions",
    "ratings",
    "read",
    "review",
    "reviews",
    "serve_uhp",
    "standings",
    "stats",
    "swap_colors",
]
