"""Labels and bars, for the welcome and the button test."""

from __future__ import annotations

import displayio
import terminalio
from adafruit_display_text.label import Label

from handheld.view.art import CAPITALS, PALETTE
from handheld.view.text import COLUMN_WIDTH


def label(text: str, x: int, y: int, align: float = 0) -> Label:
    """One line whose top is at `y`. `align` is 0, 0.5 or 1 for left, centre or right."""
    left = x - int(len(text) * COLUMN_WIDTH * align)
    return Label(terminalio.FONT, text=text, anchor_point=(0, 0), anchored_position=(left, y))


def small_label(text: str, x: int, y: int, align: float = 0) -> displayio.TileGrid:
    """The same in small capitals."""
    width = CAPITALS.width(text or " ")
    bitmap = displayio.Bitmap(width, CAPITALS.height, 2)
    CAPITALS.draw(bitmap, text.upper(), 0, 0)
    return displayio.TileGrid(bitmap, pixel_shader=PALETTE, x=x - int(width * align), y=y)


def bar(x: int, y: int, width: int, height: int) -> displayio.TileGrid:
    bitmap = displayio.Bitmap(width, height, 2)
    bitmap.fill(1)
    return displayio.TileGrid(bitmap, pixel_shader=PALETTE, x=x, y=y)
