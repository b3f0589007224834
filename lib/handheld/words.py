"""Text on the screen. adafruit_display_text is slow to import, so the board does without it."""

from __future__ import annotations

import bitmaptools
import displayio
import terminalio
from adafruit_display_text.label import Label

from handheld.layout import Layout
from handheld.screen import PALETTE
from handheld.wrap import wrap

COLUMN_WIDTH = 6
ROW_HEIGHT = 12


def label(text: str, x: int, y: int, align: float = 0) -> Label:
    """One line whose top is at `y`. `align` is 0, 0.5 or 1 for left, centre or right."""
    left = x - int(len(text) * COLUMN_WIDTH * align)
    return Label(terminalio.FONT, text=text, anchor_point=(0, 0), anchored_position=(left, y))


def bar(x: int, y: int, width: int, height: int) -> displayio.TileGrid:
    bitmap = displayio.Bitmap(width, height, 2)
    bitmap.fill(1)
    return displayio.TileGrid(bitmap, pixel_shader=PALETTE, x=x, y=y)


def banner(layout: Layout, text: str) -> displayio.Group:
    columns = (layout.width - 4) // COLUMN_WIDTH
    lines = [line for part in text.split("\n") for line in wrap(part, columns)]
    width = min(layout.width + 2, max(len(line) for line in lines) * COLUMN_WIDTH + 12)
    height = min(layout.height + 2, len(lines) * ROW_HEIGHT + 8)
    frame = displayio.Bitmap(width, height, 2)
    bitmaptools.fill_region(frame, 1, 1, width - 1, height - 1, 1)
    bitmaptools.fill_region(frame, 2, 2, width - 2, height - 2, 0)
    x, y = (layout.width - width) // 2, (layout.height - height) // 2
    group = displayio.Group()
    group.append(displayio.TileGrid(frame, pixel_shader=PALETTE, x=x, y=y))
    top = (layout.height - len(lines) * ROW_HEIGHT) // 2
    for row, line in enumerate(lines):
        group.append(label(line, layout.width // 2, top + row * ROW_HEIGHT, 0.5))
    return group
