"""Pages of plain sentences for a fault, set by Adafruit's text library.

They must work when the game's own glyph files are missing. So they are in CircuitPython's font on
every screen, and a large screen doubles it.
"""

import terminalio
from adafruit_display_text.label import Label
from displayio import Group
from micropython import const

from handheld.view import Box, palette
from handheld.view.layout import Layout
from handheld.view.one_bit import TerminalFont
from handheld.view.page import Page
from handheld.view.sentences import paginate

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_HEADING_HEIGHT = const(16)


def pages(layout: Layout, title: str, message: str) -> "Iterator[Group]":
    """Screenfuls of a message. Only a full-size screen has room for the title."""
    font = TerminalFont()
    scale = 2 if layout.is_large else 1
    width = layout.width // scale
    height = layout.height // scale
    margin = 4 if width >= 100 else 2
    top = _HEADING_HEIGHT if layout.is_full_size else height % font.height // 2
    screenfuls = paginate([message], font, width - 2 * margin, (height - top) // font.height)
    count = len(screenfuls)
    for index, lines in enumerate(screenfuls):
        page = Page(layout)
        page.group.scale = scale
        if layout.is_full_size:
            heading = f"{title} {index + 1}/{count}" if count > 1 else title
            page.group.append(_label(heading, margin, 1))
            page.box(Box(0, top - 2, width, 1), palette(0, 0xFFFFFF))
        for row, text in enumerate(lines):
            page.group.append(_label(text, margin, top + row * font.height))
        yield page.group


def _label(text: str, x: int, y: int) -> Label:
    # The font has only these characters, and the library would leave out any other.
    text = "".join(each if " " <= each <= "~" else "?" for each in text)
    return Label(terminalio.FONT, text=text, anchor_point=(0, 0), anchored_position=(x, y))
