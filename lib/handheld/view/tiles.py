"""Draws one tile. Weight and silhouette stand in for colour.

Weight grows from a thin outline to solid. Neighbours in the ramp never share a silhouette, so they
differ even when blurred.
"""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap

from handheld.view.art import LARGE, NARROW, SLIM, TINY, WIDE, first_fit

REST, POP, BUD = range(3)
_THIN, _THICK, _FRAMED, _SOLID = range(4)
_BOX, _BEVEL, _HEXAGON, _CROSS, _SPOOL, _CROWN = range(6)
_RAMP = (
    (_THIN, _BEVEL),  # 2
    (_THIN, _BOX),
    (_THICK, _BEVEL),  # 8
    (_THICK, _BOX),
    (_SOLID, _HEXAGON),  # 32
    (_FRAMED, _BOX),
    (_SOLID, _BEVEL),  # 128
    (_SOLID, _BOX),
    (_SOLID, _CROSS),  # 512
    (_SOLID, _SPOOL),
    (_SOLID, _CROWN),  # 2048
)
_BEYOND = (_CROSS, _BOX, _SPOOL)


def draw_tile(width: int, height: int, rank: int, pose: int) -> Bitmap:
    weight, shape = _RAMP[rank - 1] if rank <= len(_RAMP) else (_SOLID, _BEYOND[rank % 3])
    if pose == BUD:
        width, height = width // 2 | 1, min(height, max(9, height // 2 | 1))
    # Low tiles have room for weight only at the sides.
    ends = (1, 2 if height > 11 else 1, 2 if height > 9 else 0, 0)[weight]
    sides = (1, width // (6 if height > 11 else 5 if height > 9 else 4), 2, 0)[weight]
    clear_x = sides + 1 + {_BEVEL: 1, _HEXAGON: 3 if width > 17 else 5}.get(shape, 0)
    clear_y = max(ends + 1, 3 if shape >= _CROSS else 2)
    lines = _lines(rank, width, height)
    fonts = (LARGE, WIDE, NARROW, SLIM)[0 if height > 15 else 1 :] if len(lines) == 1 else ()
    font = first_fit(fonts, lines[0], width - 2 * clear_x, height - 2 * clear_y)

    if pose == POP:
        width, height = width + 2, height + 2
    bitmap = Bitmap(width, height, 2)
    top = (height + 1 - len(lines) * (font.height + 1)) // 2
    bevel = {_BEVEL: max(3, height // 3), _HEXAGON: height // 2}.get(shape, 1)
    _fill(bitmap, 0, 0, min(bevel, width // 3), 1)
    if weight == _FRAMED:
        _fill(bitmap, 1, ends // 2, 0, 0)
        _fill(bitmap, 2, ends, 0, 1)
    elif weight != _SOLID:
        inner = min(bevel, width // 3) - (1 if weight == _THIN else 2)
        _fill(bitmap, sides, ends, max(0, inner), 0)
        if top == ends:
            # The outline makes way for digits that it would touch.
            left = (width - font.width(lines[0])) // 2 - 1
            fill_region(bitmap, left, 0, width - left, height, 0)
    elif shape == _CROWN:
        top = max(top, height - font.height - 1 - height // 15)
        _cut_points(bitmap, top - 1)
    elif shape >= _CROSS:
        _cut_notches(bitmap, shape, top - 1, (width - font.width(lines[0])) // 2 - 1)
    for line in lines:
        font.draw(bitmap, line, (width - font.width(line)) // 2, top, dark=weight >= _FRAMED)
        top += font.height + 1
    return bitmap


def _lines(rank: int, width: int, height: int) -> list[str]:
    text = str(1 << rank)
    if TINY.width(text) <= width - 2:
        return [text]
    if height >= 13:
        return [text[: len(text) // 2], text[len(text) // 2 :]]
    return [f"{(1 << rank) // 1000}k"]


def _fill(bitmap: Bitmap, x: int, y: int, bevel: int, value: int) -> None:
    """Fills all but a margin of `x` and `y`, with the corners cut off at 45 degrees."""
    right, bottom = bitmap.width - x, bitmap.height - y
    fill_region(bitmap, x, y + bevel, right, bottom - bevel, value)
    for row in range(bevel):
        for top in (y + row, bottom - 1 - row):
            fill_region(bitmap, x + bevel - row, top, right - bevel + row, top + 1, value)


def _cut_notches(bitmap: Bitmap, shape: int, above: int, beside: int) -> None:
    """`above` and `beside` are the room that the digits leave."""
    width, height = bitmap.width, bitmap.height
    quarter, depth = width // 4, min(above, height // 4)
    if shape == _SPOOL:
        spans = [(quarter, width - quarter)]
    else:
        if depth < 2 and beside > 1:
            quarter, depth = min(beside, quarter), height // 3
        spans = [(0, quarter), (width - quarter, width)]
    for left, right in spans:
        fill_region(bitmap, left, 0, right, depth, 0)
        fill_region(bitmap, left, height - depth, right, height, 0)


def _cut_points(bitmap: Bitmap, room: int) -> None:
    """Two valleys leave a crown's three points."""
    middle = bitmap.width // 2
    depth = min(room, middle // 2)
    for row in range(depth):
        inset = 1 + row * (middle // 2) // depth
        for left in (0, middle):
            fill_region(bitmap, left + inset, row, left + middle + 1 - inset, row + 1, 0)
