"""Statistics, openings, ratings, standings and reviews, with the keys of the commands' JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _core
from ._core import Board, Game, GameTree
from ._inputs import Filters, Input, gather

if TYPE_CHECKING:
    from typing_extensions import Unpack

One: TypeAlias = Game | GameTree | Board | str


def stats(
    inputs: Input | Iterable[Input], *, by: str | Sequence[str] = (), **filters: Unpack[Filters]
) -> dict[str, Any]:
    """Results, endings, lengths and pieces, as `hivetool stats` gives them.

    `by` groups the games by one or two keys, such as "variant", "player", "tag(Round)" or any
    fact of a game.
    """
    return _core.stats(gather(inputs, filters), words(by))


def openings(
    inputs: Input | Iterable[Input],
    *,
    after: str | Board | None = None,
    depth: int | None = None,
    min_games: int = 1,
    judge: bool = False,
    against: str | None = None,
    **filters: Unpack[Filters],
) -> dict[str, Any]:
    """What was played in the `depth` plies `after` a position, as `hivetool openings` gives it.

    The usual depth is that of the command. `judge` adds the engine's view of each move. `against`
    keeps the positions at which the games of `player` meet those of another player.
    """
    start = Board(after) if isinstance(after, str) else after
    given = gather(inputs, filters, searches=bool(judge) or against is not None)
    return _core.openings(given, start, depth, min_games, bool(judge), against)


def ratings(inputs: Input | Iterable[Input], **filters: Unpack[Filters]) -> dict[str, Any]:
    """Each player's record and rating, as `hivetool players` gives them."""
    return _core.ratings(gather(inputs, filters))


def standings(
    inputs: Input | Iterable[Input],
    *,
    score: Literal["games", "matches"] = "games",
    tiebreak: str | Sequence[str] = (),
    system: str | None = None,
    withdrawn: str | Sequence[str] = (),
    **filters: Unpack[Filters],
) -> dict[str, Any]:
    """The ranking of a tournament and its checks, as `hivetool standings` gives them.

    The tie-breaks are `h2h`, `black_wins`, `sb`, `buchholz` and `buchholz_cut`.
    """
    gone = [withdrawn] if isinstance(withdrawn, str) else list(withdrawn)
    tiebreaks = words(tiebreak)
    return _core.standings(gather(inputs, filters), score, tiebreaks, system, gone)


def reviews(inputs: Input | Iterable[Input], **filters: Unpack[Filters]) -> list[dict[str, Any]]:
    """A review of each game that has moves. Its "moves" are the rows of `hivetool review`.

    `nodes` is the mean effort for a position. The default is that of the command. Reviews are kept in
    the command's cache, unless `no_cache` is given.
    """
    return _core.reviews(gather(inputs, filters, searches=True))


@overload
def review(
    game: One, *, tree: Literal[False] = False, **filters: Unpack[Filters]
) -> dict[str, Any]: ...
@overload
def review(game: One, *, tree: Literal[True], **filters: Unpack[Filters]) -> GameTree: ...
def review(
    game: One, *, tree: bool = False, **filters: Unpack[Filters]
) -> dict[str, Any] | GameTree:
    """As `reviews`, for one Game or GameTree, the moves of a Board, or an address such as "club.pgn#3".

    With `tree` it gives a new GameTree, with the review's notes and better lines.
    """
    one = game.to_game() if isinstance(game, Board) else game
    games = stats(one, **filters)["games"]["selected"] if isinstance(one, str) else 1
    if games > 1:
        raise ValueError(f"{one} has {games:,} games; name one, as in {one}#1, or call reviews")
    run = _core.reviewed_trees if tree else _core.reviews
    for found in run(gather(one, filters, searches=True)):
        return found
    raise ValueError("there is no valid game with moves to review")


def words(given: str | Sequence[str]) -> list[str]:
    """A list of words, which may also be given joined by commas."""
    return given.split(",") if isinstance(given, str) else list(given)
