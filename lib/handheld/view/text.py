"""Pages of plain sentences, for a fault or a wait.

These need no library and no glyph file, because they must work when those are missing. So they are
in CircuitPython's own font on every screen, and a large screen doubles it.
"""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, TileGrid
from micropython import const

from handheld.view.art import Font, TerminalFont, palette
from handheld.view.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_HEADING_HEIGHT = const(16)


def wrap(text: str, font: Font, width: int) -> list[str]:
    """A word that is wider than a line breaks after an underscore, or failing that anywhere."""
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


def pages(layout: Layout, title: str, message: str) -> Iterator[Group]:
    """Screenfuls of a message. Only a full-size screen has room for the title."""
    font = TerminalFont()
    scale = 2 if layout.is_large else 1
    width = layout.width // scale
    height = layout.height // scale
    margin = 4 if width >= 100 else 2
    top = _HEADING_HEIGHT if layout.is_full_size else height % font.height // 2
    lines = wrap(message, font, width - 2 * margin)
    rows = (height - top) // font.height
    count = (len(lines) + rows - 1) // rows
    for index in range(count):
        bitmap = Bitmap(width, height, 2)
        if layout.is_full_size:
            font.draw(bitmap, f"{title} {index + 1}/{count}" if count > 1 else title, margin, 1)
            fill_region(bitmap, 0, top - 2, width, top - 1, 1)
        for row, text in enumerate(lines[index * rows : (index + 1) * rows]):
            font.draw(bitmap, text, margin, top + row * font.height)
        page = Group(scale=scale)
        page.append(TileGrid(bitmap, pixel_shader=palette(0, 0xFFFFFF)))
        yield page
