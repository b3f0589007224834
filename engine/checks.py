"""Checks a position that a program hands to the engine. The handheld never loads this file."""

from engine.rules import SIZES, const, is_generator_state

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def ranks_of(rows: list[list[int]]) -> list[int]:
    """The cells of a board that is written out as rows of tile values."""
    try:
        square = len(rows) in SIZES and all(
            len(row) == len(rows) and not isinstance(row, (dict, set)) for row in rows
        )
    except TypeError:
        square = False
    if not square or isinstance(rows, (dict, set)):
        raise ValueError("rows must be a square of 3, 4, 5 or 6 lists of tiles")
    return [_rank_of(value) for row in rows for value in row]


def checked(snapshot: "tuple[Any, ...]", size: int) -> "tuple[Any, ...]":
    """A snapshot's four parts, if they are possible. Raises ValueError if not.

    Lists may stand for tuples, as they do after a trip through JSON.
    """
    if not _is_sequence(snapshot, 4):
        raise ValueError("a snapshot must be what snapshot() returned")
    cells, score, won, state = snapshot
    if not _is_sequence(cells, size * size) or not all(map(_is_count, cells)):
        raise ValueError(f"the snapshot is not of a {size}x{size} board")
    if not _is_count(score) or won not in (False, True):
        raise ValueError("the snapshot has an impossible score or win")
    if not _is_sequence(state, 3) or not is_generator_state(state):
        raise ValueError("the snapshot has an impossible generator")
    return cells, score, bool(won), tuple(state)


def _is_sequence(value: object, length: int) -> bool:
    return isinstance(value, (list, tuple, bytes)) and len(value) == length


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _rank_of(value: int) -> int:
    if not _is_count(value) or value == 1 or value & (value - 1):
        raise ValueError(f"a tile must be 0 or a power of two from 2 up, not {value!r}")
    rank = 0
    while value >> rank > 1:
        rank += 1
    return rank
