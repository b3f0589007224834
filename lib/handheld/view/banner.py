"""Words over the board. A banner hides whole rows of tiles, and leaves the panel alone."""

from __future__ import annotations

import bitmaptools
import displayio

from handheld.view.art import CAPITALS, PALETTE
from handheld.view.layout import COLOUR_SPLIT, Layout
from handheld.view.text import COLUMN_WIDTH, ROW_HEIGHT, wrap, write

_SMALL_ROW = CAPITALS.height + 2


def banner(
    layout: Layout, text: str, small: tuple[str, ...] = (), spare: int = -1
) -> displayio.Group:
    """`small` is lines of small capitals under the text. The cell `spare` stays in view."""
    width = layout.pitch_x * layout.size - 1
    lines = wrap(text, (width - 3) // COLUMN_WIDTH) if text else []
    notes = [line for note in small for line in wrap(note, (width - 3) // CAPITALS.pitch)]
    heights = [ROW_HEIGHT] * len(lines) + [_SMALL_ROW] * len(notes)
    while sum(heights) >= layout.pitch_y * layout.size:
        heights.pop()
    rows = sum(heights) // layout.pitch_y + 1
    height = rows * layout.pitch_y - 1
    y = (height - sum(heights)) // 2

    def faults(first: int) -> tuple[bool, bool, int]:
        top = layout.top + first * layout.pitch_y + y
        # Each line has a blank row or two at either end.
        splits = [top + sum(heights[:count]) - COLOUR_SPLIT for count in range(len(heights) + 1)]
        straddles = splits[0] < -1 and splits[-1] > 1 and not {-1, 0} & set(splits)
        hides = first <= spare // layout.size < first + rows
        return hides, straddles and layout.height == 64, abs(2 * first + rows - layout.size)

    bitmap = displayio.Bitmap(width, height, 2)
    bitmap.fill(1)
    bitmaptools.fill_region(bitmap, 1, 1, width - 1, height - 1, 0)
    first = min(range(layout.size - rows + 1), key=faults)
    for line, line_height in zip(lines + notes, heights):
        if line_height == ROW_HEIGHT:
            write(bitmap, line, (width + 1 - len(line) * COLUMN_WIDTH) // 2, y)
        else:
            CAPITALS.draw(bitmap, line, (width - CAPITALS.width(line)) // 2, y + 1)
        y += line_height
    group = displayio.Group(x=layout.left, y=layout.top + first * layout.pitch_y)
    group.append(displayio.TileGrid(bitmap, pixel_shader=PALETTE))
    return group
