"""Makes a Python function an engine of the Universal Hive Protocol."""

import contextlib
import inspect
import sys
import traceback
from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

from ._core import Board, Move
from ._errors import GameError, IllegalMoveError

Chooser: TypeAlias = Callable[..., Move | str | SupportsIndex]


def serve_uhp(choose: Chooser, *, name: str = "python", rules: str = "tournament") -> None:
    """Answers the protocol on standard input and output until that ends.

    `choose(board)` gets a copy of the board, and gives a move, its text or its number. If it has a
    parameter `time`, `depth` or `nodes`, it gets that limit there, or else None. What it prints
    goes to standard error.
    """
    session = Session(choose, name, rules)
    print(session.answer("info"), "ok", sep="\n", flush=True)
    for line in sys.stdin:
        if line.strip() in ("exit", "quit"):
            return
        if line.strip() == "stop":
            continue
        with contextlib.redirect_stdout(sys.stderr):
            answer = session.answer(line)
        print(f"{answer}\nok" if answer else "ok", flush=True)


class Session:
    def __init__(self, choose: Chooser, name: str, rules: str) -> None:
        self.choose = choose
        self.name = name
        self.rules = rules
        self.board = Board("Base", rules=rules)

    def answer(self, line: str) -> str:
        command, _, argument = line.strip().partition(" ")
        try:
            return self.obey(command.lower(), argument.strip())
        except IllegalMoveError as error:
            return f"{'invalidmove' if command in ('play', 'pass') else 'err'} {error}"
        # One failure of the function should cost it one game, and not the match.
        except Exception as error:  # noqa: BLE001
            if command == "bestmove" and not isinstance(error, GameError):
                traceback.print_exc()
            return "err " + " ".join(f"{type(error).__name__}: {error}".split())

    def obey(self, command: str, argument: str) -> str:
        match command:
            case "info":
                return f"id {self.name}\nMosquito;Ladybug;Pillbug"
            case "options":
                return ""
            case "validmoves":
                return ";".join(map(str, self.board.legal_moves()))
            case "bestmove":
                return self.best_move(argument)
            case "newgame":
                self.board = Board(argument or "Base", rules=self.rules)
            case "play":
                self.board.push(argument)
            case "pass":
                self.board.push("pass")
            case "undo":
                self.undo(int(argument or 1))
            case _:
                raise ValueError(f"{command!r} is no command")
        return self.board.game_string()

    def undo(self, plies: int) -> None:
        if not 0 <= plies <= self.board.ply():
            raise ValueError(f"undo takes at most the {self.board.ply()} plies played")
        for _ in range(plies):
            self.board.pop()

    def best_move(self, limit: str) -> str:
        if not self.board.legal_actions():
            raise ValueError("the game is over")
        wanted = inspect.signature(self.choose).parameters
        limits = {"time": None, "depth": None, "nodes": None} | read_limit(limit)
        keywords = {name: value for name, value in limits.items() if name in wanted}
        return str(self.board.parse_move(self.choose(self.board.copy(), **keywords)))


def read_limit(text: str) -> dict[str, float]:
    match text.lower().split():
        case ["depth" | "nodes" as name, count]:
            return {name: max(int(count), 1)}
        case ["seconds", seconds]:
            return {"time": float(seconds)}
        case ["time", clock]:
            hours, minutes, rest = map(float, clock.split(":"))
            return {"time": 3600 * hours + 60 * minutes + rest}
        case _:
            raise ValueError("write time 00:00:05, seconds 0.5, depth 3 or nodes 100000")
