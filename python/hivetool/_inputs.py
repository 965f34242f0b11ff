"""Turns the inputs and the keywords of a call into what the compiled part takes."""

from __future__ import annotations

import datetime
import itertools
import json
import numbers
import os
import pathlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeAlias, TypedDict, runtime_checkable

from ._core import Board, Game, GameTree, Inputs

CHUNK_SIZE = 1 << 20
LISTS = {"player", "variant", "result", "ending", "where", "columns"}
READING = ("aliases", "ratings", "encoding", "rules", "repetition", "threads", "nodes", "no_cache")


@runtime_checkable
class File(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Path: TypeAlias = str | os.PathLike[str]
Bytes: TypeAlias = bytes | bytearray | memoryview
Input: TypeAlias = Path | Bytes | File | Game | GameTree
#: Its kind, its name and its content.
Source: TypeAlias = tuple[str, str, object]


class Filters(TypedDict, total=False):
    """The keywords of every function that reads games. Each is a flag of the command line.

    A list gives a flag several times, and None leaves it out. `aliases` and `ratings` are files, or
    dictionaries such as `{"ann": ["annie", "ann2"]}` and `{"ann": 1800}`.
    """

    player: str | Sequence[str] | None
    white: str | None
    black: str | None
    event: str | None
    variant: str | Sequence[str] | None
    result: str | Sequence[str] | None
    ending: str | Sequence[str] | None
    since: str | int | datetime.date | None
    until: str | int | datetime.date | None
    min_plies: int | None
    max_plies: int | None
    min_rating: float | None
    no_bots: bool
    position: str | Board | None
    where: str | Sequence[str] | None
    dedupe: bool
    aliases: Path | Mapping[str, str | Iterable[str]] | None
    ratings: Path | Mapping[str, float | None] | None
    encoding: str | None
    rules: str | None
    repetition: str | None
    threads: int | None
    nodes: int | None
    no_cache: bool


def gather(
    inputs: Input | Iterable[Input],
    filters: Filters,
    *,
    rereads: bool = False,
    searches: bool = False,
) -> Inputs:
    """If the call `rereads` its inputs, open files are read at once."""
    if unknown := sorted(filters.keys() - Filters.__optional_keys__):
        known = ", ".join(Filters.__annotations__)
        raise TypeError(f"unexpected keyword {unknown[0]!r}; the filters are {known}")
    sources: list[Source] = []
    given = (one.to_game() if isinstance(one, GameTree) else one for one in listed(inputs))
    for are_games, group in itertools.groupby(given, lambda one: isinstance(one, Game)):
        if are_games:
            sources.append(("games", "", list(group)))
        else:
            sources.extend(source_of(one, rereads) for one in group)
    reading: dict[str, object] = {name: filters.get(name) for name in READING}
    if isinstance(aliases := filters.get("aliases"), Mapping):
        reading["aliases"] = [(name, str(one)) for name in aliases for one in each(aliases[name])]
    if isinstance(ratings := filters.get("ratings"), Mapping):
        reading["ratings"] = [
            (name, float(own)) for name, own in ratings.items() if own is not None
        ]
    selection = {name: value for name, value in filters.items() if name not in READING}
    if isinstance(position := selection.get("position"), str) and position.startswith("@"):
        selection["position"] = pathlib.Path(position[1:]).read_text("utf-8-sig")
    return Inputs(sources, to_json(selection), reading, searches)


def listed(inputs: Input | Iterable[Input]) -> Iterable[Input]:
    # A test for a File is slow, so it comes last.
    if isinstance(inputs, (Game, GameTree, str, bytes, bytearray, memoryview, os.PathLike)):
        return [inputs]
    return [inputs] if not isinstance(inputs, list) and isinstance(inputs, File) else inputs


def each(value: object) -> list[object]:
    """One value, or several."""
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else [*value]


def source_of(given: Input, rereads: bool) -> Source:
    if isinstance(given, str | os.PathLike):
        return "path", os.fsdecode(given), None
    if isinstance(given, Bytes):
        return "bytes", "<bytes>", bytes(given)
    if not isinstance(given, File):
        raise TypeError(f"{type(given).__name__} is no path, bytes, open file or Game")

    def read_chunk() -> bytes:
        chunk = given.read(CHUNK_SIZE)
        return chunk.encode() if isinstance(chunk, str) else chunk

    name = getattr(given, "name", None)
    name = os.fsencode(name).decode(errors="replace") if isinstance(name, str) else "<file>"
    if rereads:
        return "bytes", name, b"".join(iter(read_chunk, b""))
    return "reader", name, read_chunk


def to_json(keywords: Mapping[str, object]) -> str:
    """The keywords that are given, for the structs `Selection` and `ExportOptions` of the library."""
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in given.keys() & LISTS:
        given[name] = each(given[name])
        # No value at all would select every game, which is the opposite of what is meant.
        if not given[name]:
            raise ValueError(f"{name} is empty; give None to leave it out")
    return ENCODER.encode(given)


def plain(value: object) -> str | int | float:
    match value:
        case Board():
            return value.position_string()
        case datetime.date():
            return f"{value:%Y-%m-%d}"
        case numbers.Integral():
            return int(value)
        case numbers.Real():
            return float(value)
        case _:
            return str(value)


ENCODER = json.JSONEncoder(default=plain, allow_nan=False)
