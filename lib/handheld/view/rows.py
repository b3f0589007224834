"""Rows of text under a title, with a scroll bar when there are more than fit."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid

from handheld.view.art import CAPITALS, PALETTE
from handheld.view.text import COLUMN_WIDTH, ROW_HEIGHT, write

_SELECTED = Palette(2)
_SELECTED[0] = 0xFFFFFF


def columns_of(screen_size: tuple[int, int]) -> int:
    """How many characters fit on a row."""
    return (screen_size[0] - 5) // COLUMN_WIDTH


class RowsView:
    """One bitmap for each row. Labels would take more heap than a Pico W has left."""

    def __init__(self, screen_size: tuple[int, int], title: tuple[str, str], count: int) -> None:
        width, height = screen_size
        small = height < 40 or width < 72
        # On two-colour modules the top 16 rows are yellow: they hold the title.
        self._top = 8 if small else 16 if height >= 64 else ROW_HEIGHT + 3
        self._room = height - self._top
        self.visible = self._room // ROW_HEIGHT
        self._drawn: list[object] = [None] * self.visible
        self._lines = [Bitmap(width - 2, ROW_HEIGHT, 2) for _ in range(min(self.visible, count))]
        self.group = Group()
        for line, bitmap in enumerate(self._lines):
            self.group.append(
                TileGrid(bitmap, pixel_shader=PALETTE, y=self._top + line * ROW_HEIGHT)
            )
        thumb = Bitmap(1, max(2, self._room * self.visible // count), 2)
        thumb.fill(count > self.visible)
        self._thumb = TileGrid(thumb, pixel_shader=PALETTE, x=width - 1)
        self.group.append(self._thumb)
        self.group.append(TileGrid(_heading(width, title, small), pixel_shader=PALETTE))

    def show(self, rows: list[tuple[str, str]], first: int, selected: int | None) -> None:
        """Each row is text on the left and a value on the right."""
        for line, (text, value) in enumerate(rows[first : first + self.visible]):
            content = text, value, first + line == selected
            if content != self._drawn[line]:
                self._drawn[line], bitmap = content, self._lines[line]
                bitmap.fill(0)
                write(bitmap, text, 2, 0)
                write(bitmap, value, bitmap.width - 1 - len(value) * COLUMN_WIDTH, 0)
                self.group[line].pixel_shader = _SELECTED if content[2] else PALETTE  # type: ignore[union-attr]
        self._thumb.y = self._top + self._room * first // len(rows)


def _heading(width: int, title: tuple[str, str], small: bool) -> Bitmap:
    text, value = title
    bitmap = Bitmap(width, CAPITALS.height + 2 if small else ROW_HEIGHT + 2, 2)
    if small:
        CAPITALS.draw(bitmap, text.upper(), 1, 0)
        CAPITALS.draw(bitmap, value, width - CAPITALS.width(value), 0)
    else:
        write(bitmap, text, 1, 0)
        write(bitmap, value, width - len(value) * COLUMN_WIDTH, 0)
    fill_region(bitmap, 0, bitmap.height - 1, width, bitmap.height, 1)
    return bitmap
