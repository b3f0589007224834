"""Sets sentences: in lines, on pages, or as a notice over the board."""

from displayio import Group

from handheld.view import SENTENCES, THIN, Box, Font
from handheld.view.layout import Grid, Layout
from handheld.view.page import Page


def notice(layout: Layout, grid: Grid, text: str) -> Group:
    """A few words to lie over the board. In small capitals, if a sentence is too large for it."""
    theme = layout.theme
    for height in (layout.line, layout.label):
        font = theme.font(SENTENCES, height)
        lines = wrap(text if font.has_small_letters else text.upper(), font, grid.width - 6)
        # CircuitPython's font has the space between its lines built in.
        pitch = font.height if font.has_small_letters else font.height * 3 // 2
        if len(lines) * pitch + 4 <= grid.height:
            break
    page = Page(layout)
    x, y, width, height = room = room_over(layout, grid, len(lines) * pitch + 4)
    colours = theme.tile_palette(THIN)
    if layout.outline:
        page.box(room, colours, ground=True)
        page.box(room, colours, 2)
        room = Box(x + 1, y + 1, width - 2, height - 2)
    page.box(room, colours, layout.corner, ground=True)
    y += (height - len(lines) * pitch + pitch - font.height) // 2
    for line in lines:
        page.write(SENTENCES, line, Box(x, y, width, font.height), colours=colours)
        y += pitch
    return page.group


def room_over(layout: Layout, grid: Grid, height: int) -> Box:
    """A room that lies over the board's middle rows, leaving no tile half hidden.

    A small screen gives the whole page.
    """
    if not layout.panel:
        return Box(0, 0, layout.width, layout.height)
    rows = 1
    while rows < grid.size and rows * grid.pitch_y - grid.gap < height:
        rows += 1
    first = (grid.size - rows + 1) // 2
    return Box(grid.x, grid.y + first * grid.pitch_y, grid.width, rows * grid.pitch_y - grid.gap)


def wrap(text: str, font: Font, width: int) -> list[str]:
    """Breaks text into lines. A word too wide for one breaks after an underscore, or anywhere."""
    lines = []
    while font.width(text) > width:
        fitting = 1
        while font.width(text[: fitting + 1]) <= width:
            fitting += 1
        end = text.rfind(" ", 0, fitting + 1)
        if end <= 0:
            end = text.rfind("_", 0, fitting) + 1 or fitting
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines + [text]


def paginate(sentences: list[str], font: Font, width: int, rows: int) -> list[list[str]]:
    """The lines of each page. A sentence is split between pages only if it cannot fit on one."""
    pages: list[list[str]] = []
    for sentence in sentences:
        lines = wrap(sentence, font, width)
        if pages and len(pages[-1]) + len(lines) <= rows:
            pages[-1] += lines
        else:
            pages += [lines[first : first + rows] for first in range(0, len(lines), rows)]
    return pages
