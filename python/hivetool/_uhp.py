"""Makes Python functions an engine of the Universal Hive Protocol."""

import contextlib
import inspect
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

from . import _core
from ._core import Board, Move

Value: TypeAlias = bool | int | float | str
Line: TypeAlias = Mapping[str, Any]

LIMITS = ("time", "depth", "nodes")
# Viewers keep a number in 32 bits.
LEAST, MOST = -(2**31), 2**31 - 1


@dataclass(frozen=True)
class Option:
    """An option of a bot: a number from `min` to `max`, or a word among `choices`.

    A number is whole unless one of the three is a float.
    """

    __module__ = "hivetool"

    #: Its value until a viewer sets another.
    default: Value
    min: float = LEAST
    max: float = MOST
    choices: Sequence[str] = ()


def serve_uhp(
    choose: Callable[..., Move | str | SupportsIndex],
    *,
    name: str = "python",
    rules: str = "tournament",
    repetition: str = "symmetric",
    options: Mapping[str, Option | bool | int | float] | None = None,
    analyze: Callable[..., Iterable[Line] | Line] | None = None,
    new_game: Callable[..., object] | None = None,
) -> None:
    """Answers the protocol on standard input and output, as `hivetool uhp` does, until that ends.

    `choose(board)` gives a move, its text or its number. `analyze(board)` gives the best lines, each a
    dictionary of "moves" and the mover's "chance". `new_game(board)` hears of each game. Each gets a
    board of its own, and these keywords if it has a parameter of that name:

    - `time`, `depth` or `nodes`: the limit. The other two keep their defaults, or are None.
    - `stop`: a function that gives True once the time is up or the viewer cancels.
    - `lines`: how many lines are wanted.
    - `options`: a dictionary with the present values of `options`.

    `new_game` gets only the last. What they print goes to standard error.
    """
    declared = [declaration(*option) for option in (options or {}).items()]
    sys.stdout.flush()
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        _core.serve(Bot(choose, analyze, new_game, stack), name, rules, repetition, declared)


def declaration(name: str, given: Option | Value) -> tuple[object, ...]:
    option = given if isinstance(given, Option) else Option(given)
    match option.default:
        case bool():
            return name, option.default
        case str():
            if not option.choices:
                raise ValueError(f"the option {name!r} is a word, so it needs choices")
            return name, option.default, option.choices
        case _:
            return name, option.default, option.min, option.max


@dataclass
class Bot:
    """What the compiled part calls."""

    chooser: Callable[..., object]
    analyzer: Callable[..., Iterable[Line] | Line] | None
    listener: Callable[..., object] | None
    stack: contextlib.ExitStack

    def begin(self, cancel: Callable[[], bool]) -> None:
        """Viewers cancel a search with Ctrl-C, which at any other time does what it did before."""

        def handle(number: int, frame: Any) -> None:
            if not cancel():
                (earlier if callable(earlier) else signal.default_int_handler)(number, frame)

        if threading.current_thread() is threading.main_thread():
            earlier = signal.signal(signal.SIGINT, handle)
            self.stack.callback(signal.signal, signal.SIGINT, earlier or signal.SIG_DFL)

    def choose(self, board: Board, known: dict[str, object]) -> object:
        return call(self.chooser, board, known)

    def analyze(self, board: Board, known: dict[str, object]) -> list[Line] | None:
        if self.analyzer is None:
            return None
        found = call(self.analyzer, board, known)
        # That is the form of `Engine.analyze`.
        return list(found["lines"] if isinstance(found, Mapping) else found)

    def new_game(self, board: Board, known: dict[str, object]) -> None:
        if self.listener:
            call(self.listener, board, known)


def call(function: Callable[..., Any], board: Board, known: dict[str, object]) -> Any:
    """Gives a function the keywords that it has parameters for."""
    _board, *parameters = inspect.signature(function).parameters.values()
    keywords = {
        own.name: known.get(own.name)
        for own in parameters
        if own.name in known or (own.name in LIMITS and own.default is own.empty)
    }
    return function(board, **keywords)
