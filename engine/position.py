"""Checks a position that a caller has written out as rows of tile values."""

from engine.rules import SIZES


def ranks_of(rows: list[list[int]]) -> list[int]:
    try:
        square = len(rows) in SIZES and all(len(row) == len(rows) for row in rows)
    except TypeError:
        square = False
    if not square:
        raise ValueError("rows must be a square of 3, 4 or 5 lists of tiles")
    return [_rank_of(value) for row in rows for value in row]


def _rank_of(value: int) -> int:
    if not isinstance(value, int) or value < 0 or value == 1 or value & (value - 1):
        raise ValueError(f"a tile must be 0 or a power of two from 2 up, not {value!r}")
    rank = 0
    while value >> rank > 1:
        rank += 1
    return rank
