"""A notice, which lies over the board."""

from __future__ import annotations

from displayio import Group

from handheld.view.layout import Box, Grid, Layout
from handheld.view.page import Page, wrap
from handheld.view.theme import SENTENCES, THIN


def notice(layout: Layout, grid: Grid, text: str) -> Group:
    """In small capitals, if the board is too small for it as a sentence."""
    theme = layout.theme
    width = grid.width - 6
    for height in (layout.line, layout.label):
        font = theme.font(SENTENCES, height)
        lines = wrap(text if font.has_small_letters else text.upper(), font, width)
        # CircuitPython's font has the space between its lines built in.
        pitch = font.height if font.has_small_letters else font.height * 3 // 2
        if len(lines) * pitch + 4 <= grid.height:
            break
    page = Page(layout)
    room = room_over(layout, grid, len(lines) * pitch + 4)
    if theme.is_colour:
        page.slab(room, layout.row_corner, theme.tile_palette(THIN))
    else:
        page.tile(room, THIN, "")
    y = room.y + (room.height - len(lines) * pitch + pitch - font.height) // 2
    for line in lines:
        line_room = Box(room.x, y, room.width, font.height)
        page.write(SENTENCES, line, line_room, colours=theme.tile_palette(THIN))
        y += pitch
    return page.group


def room_over(layout: Layout, grid: Grid, height: int) -> Box:
    """The middle rows, so that no tile is left half hidden. A small screen gives the whole page."""
    if not layout.places:
        return Box(0, 0, layout.width, layout.height)
    rows = 1
    while rows < grid.size and rows * grid.pitch_y - grid.gap < height:
        rows += 1
    first = (grid.size - rows + 1) // 2
    return Box(
        grid.left, grid.top + first * grid.pitch_y, grid.width, rows * grid.pitch_y - grid.gap
    )
