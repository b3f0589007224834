"""Draws one tile. Weight stands in for colour: bare, dotted, outlined, heavy, solid, serrated."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap

from handheld.view.art import LARGE, NARROW, TINY, WIDE, first_fit
from handheld.view.layout import Layout

REST, POP, BUD = range(3)
BARE_UP_TO, _DOTTED, _SOLID_FROM, _SERRATED_FROM = 2, 3, 7, 11


def draw_tile(layout: Layout, rank: int, pose: int) -> Bitmap:
    text = str(1 << rank)
    fonts = (LARGE, WIDE, NARROW)[0 if layout.tile_height > 15 else 1 :]
    if rank <= BARE_UP_TO and pose != POP:
        # Drawing costs time per pixel, and most moving tiles are these, so they are cropped.
        font = fonts[0] if pose == REST else TINY
        bitmap = Bitmap(font.pitch - 1, font.height, 2)
        font.draw(bitmap, text, 0, 0)
        return bitmap

    width, height = layout.tile_width, layout.tile_height
    solid = rank >= _SOLID_FROM
    # The thickness of an outline. Low tiles have room for weight only at the sides.
    sides = max(1, rank - 3)
    ends = 2 if rank > 4 and height >= 15 else 1
    margin_x, margin_y = (1, 2 if rank == _SERRATED_FROM else 1) if solid else (sides + 1, ends + 1)
    if not layout.has_panel and rank > 13 and len(text) * TINY.pitch > width:
        text = f"{(1 << rank) // 1000}k"
        fonts = ()
    font = first_fit(fonts, text, width - 2 * margin_x, height - 2 * margin_y)
    half = len(text) // 2
    lines = [text] if font.width(text) < width else [text[:half], text[half:]]
    text_height = len(lines) * (font.height + 1) - 1

    if pose == POP:
        width, height = width + 2, height + 2
    bitmap = Bitmap(width, height, 2)
    top = (height - text_height) // 2
    # With no room for a frame above and below the digits, only the sides are drawn.
    dark = solid and top > 0
    bitmap.fill(1)
    if not top:
        fill_region(bitmap, 1, 0, width - 1, height, 0)
    elif solid:
        _engrave(bitmap, rank, top)
    else:
        fill_region(bitmap, sides, ends, width - sides, height - ends, 0)
    if rank <= _DOTTED:
        _dot_edges(bitmap, 0, 0)
        for y in range(0, height, 2):
            bitmap[0, y] = bitmap[width - 1, y] = 0
    if rank < _SERRATED_FROM:
        for x in (0, width - 1):
            bitmap[x, 0] = bitmap[x, height - 1] = 0
    for line in lines:
        font.draw(bitmap, line, (width - font.width(line)) // 2, top, dark)
        top += font.height + 1
    return bitmap


def _engrave(bitmap: Bitmap, rank: int, room: int) -> None:
    """Tells the solid tiles apart, in the `room` rows above and below the digits."""
    width, height = bitmap.width, bitmap.height
    if rank >= _SERRATED_FROM:
        # Two plain rows keep the pattern clear of the digits. Only 2048 gets it regardless.
        rows = max(1, min(2, room - 2)) if rank == _SERRATED_FROM else min(1, room - 2)
        for row in range(rows):
            _dot_edges(bitmap, row, 1 - row % 2)
    elif room >= 4:
        # Grooves grow in from the corners, and meet at 1024.
        groove = (0, 1, 4, width // 2 - 1)[rank - _SOLID_FROM]
        for x in (2, width - 2 - groove):
            for y in (1, height - 2):
                fill_region(bitmap, x, y, x + groove, y + 1, 0)


def _dot_edges(bitmap: Bitmap, row: int, first: int) -> None:
    for x in range(first, bitmap.width, 2):
        bitmap[x, row] = bitmap[x, bitmap.height - 1 - row] = 0
