"""Games, and the rows of their positions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Literal

from ._core import Reader, Rows
from ._inputs import Filters, Input, gather, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack


def read(
    inputs: Input | Iterable[Input], *, strict: bool = False, **filters: Unpack[Filters]
) -> Reader:
    """The valid games of the inputs that pass the `Filters`, one at a time.

    An input is a path to a file, a folder or an archive; bytes; an open file; or a Game.
    A bad game goes to the reader's `bad_games`, and a ReadWarning at the end counts them.
    With `strict` it is raised as well.
    """
    return Reader(gather(inputs, filters), strict)


def positions(
    inputs: Input | Iterable[Input],
    *,
    columns: str | Sequence[str] | None = None,
    rows: Literal["positions", "games", "matches"] = "positions",
    canonical: bool = False,
    augment: bool = False,
    frame: Literal["position", "game"] = "position",
    unique: bool = False,
    split: str | None = None,
    sample: float | None = None,
    seed: int = 0,
    planes: bool = False,
    crop: int | None = None,
    from_mover: bool = False,
    **filters: Unpack[Filters],
) -> Rows:
    """The rows of `hivetool export` as an Arrow stream. The keywords are that command's flags.

    Give it to `pandas.DataFrame.from_arrow` or `polars.DataFrame`, or name it in a query of DuckDB.
    Moves, actions and sets of pieces are real lists.

    `planes` adds a column with the `Board.planes` of each row, which takes `crop` and `from_mover`.
    """
    if not planes and (crop is not None or from_mover):
        raise ValueError("crop and from_mover need planes=True")
    options = {
        "columns": columns,
        "rows": rows,
        "canonical": bool(canonical),
        "augment": bool(augment),
        "frame": frame,
        "unique": bool(unique),
        "split": split,
        "sample": sample,
        "seed": seed,
    }
    view = (crop, bool(from_mover)) if planes else None
    return Rows(gather(inputs, filters, rereads=True), to_json(options), view)


def cast_stream(rows: Rows, schema: object) -> object:
    """The stream of some rows in the schema that its reader has asked for, or else an error."""
    try:
        import pyarrow
    except ImportError as error:
        raise ValueError("the rows can change their schema only with pyarrow") from error
    wanted = pyarrow.schema(SimpleNamespace(__arrow_c_schema__=lambda: schema))
    return pyarrow.RecordBatchReader.from_stream(rows).cast(wanted).__arrow_c_stream__()
