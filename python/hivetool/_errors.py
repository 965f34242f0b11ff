"""Exceptions and warnings. The compiled part raises them too."""

import inspect
import re
import warnings


class GameError(ValueError):
    """The first thing that is wrong with a game or a position.

    `code` is stable, such as "one-hive" or "truncated". `ply`, `line` and `index` count from 1.
    They and `source` are None where they do not apply.
    """

    __module__ = "hivetool"

    def __init__(
        self,
        reason: str,
        code: str,
        ply: int | None = None,
        line: int | None = None,
        source: str | None = None,
        index: int | None = None,
    ) -> None:
        super().__init__(reason, code, ply, line, source, index)
        self.reason = reason
        self.code = code
        self.ply = ply
        self.line = line
        self.source = source
        self.index = index

    def __str__(self) -> str:
        places = [
            self.source and f"{self.source}#{self.index}",
            self.line and f"line {self.line}",
            self.ply and f"ply {self.ply}",
        ]
        place = ", ".join(place for place in places if isinstance(place, str))
        text = f"{place}{place and ': '}{self.reason} [{self.code}]"
        # The name of a file must not steer a terminal.
        return "".join(letter if letter.isprintable() else " " for letter in text)


class IllegalMoveError(GameError):
    """A move is refused. `code` names the rule."""

    __module__ = "hivetool"


class ReadWarning(UserWarning):
    """Games were left out, or may not have been read as they were meant."""

    __module__ = "hivetool"


def in_keywords(message: str) -> str:
    """Writes the flags in a message as keywords: `--min-plies` becomes `min_plies`."""
    flag = r"(?<![\w-])--(?!help)([a-z]+(?:-[a-z]+)*)"
    return re.sub(flag, lambda found: found[1].replace("-", "_"), message)


def option_error(reason: str) -> ValueError:
    return ValueError(in_keywords(reason))


def warn(cautions: list[str]) -> None:
    """Gives one warning for a run, at the line that called this package."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(in_keywords("\n".join(cautions)), ReadWarning, stacklevel=level)
