"""Action numbers from the other side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._core import ACTIONS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def swap_colors(actions: ArrayLike) -> NDArray[np.int64]:
    """The numbers that these actions have if the colours are swapped, as in `planes(from_mover=True)`.

    Swapping twice gives the first numbers again.
    """
    # The command and a bot start faster without NumPy.
    import numpy as np

    numbers = np.asarray(actions, np.int64)
    if numbers.size and not 0 <= numbers.min() <= numbers.max() < ACTIONS:
        raise ValueError(f"actions run from 0 to {ACTIONS - 1:,}")
    pieces, place = np.divmod(numbers, 7)
    piece, reference = np.divmod(pieces, 28)
    swapped = (28 * ((piece + 14) % 28) + (reference + 14) % 28) * 7 + place
    return np.where(numbers == ACTIONS - 1, numbers, swapped)
