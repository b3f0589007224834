"""A list: rows on plates, with a scroll bar when there are more than fit."""

from __future__ import annotations

from collections import namedtuple

from bitmaptools import fill_region
from displayio import Bitmap, TileGrid
from micropython import const

from handheld.view.layout import Box
from handheld.view.page import Page
from handheld.view.theme import SENTENCES, wordings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

# The text and the value may each give shorter wordings after a "|". A value that is a number is a
# percentage, and is drawn as a bar. `choose()` is what choosing the row does.
Row = namedtuple("Row", ("text", "value", "choose"))


def item(text: str, value: int | str, choose: Callable[[], object] | None = None) -> Row:
    return Row(text, value, choose)


class RowsView:
    """Each row on the screen has a plate and a strip of text, which is redrawn as it scrolls."""

    def __init__(self, page: Page, room: Box, centred: bool = False) -> None:
        layout = page.layout
        self.layout = layout
        self.room = room
        self.centred = centred
        self.group = page.group
        # How many rows fit.
        self.count = max(1, room.height // layout.row_pitch)
        self.font = layout.theme.font(SENTENCES, layout.line)
        self.lines: list[tuple[TileGrid, TileGrid]] = []
        # What each line shows, and what the scroll bar does.
        self.texts: list[object] = [None] * self.count
        self._scrolled: tuple[int, int] | None = None
        self.scroll_bar = Page(layout)
        self.group.append(self.scroll_bar.group)

    def show(self, rows: list[Row], first: int, selected: int | None) -> None:
        shown = rows[first : first + self.count]
        while len(self.lines) < len(shown):
            self._add_line()
        while len(self.lines) > len(shown):
            self._remove_line()
        theme = self.layout.theme
        for line, row in enumerate(shown):
            plate, strip = self.lines[line]
            if self.texts[line] != (row.text, row.value):
                self.texts[line] = row.text, row.value
                self._draw(row, strip.bitmap)  # type: ignore[arg-type]
            is_selected = first + line == selected
            colours = theme.accent if is_selected else theme.dim
            if plate.pixel_shader is not colours:
                plate.pixel_shader = colours
                strip.pixel_shader = theme.on_accent if is_selected else theme.on_dim
        if self._scrolled != (first, len(rows)):
            self._scrolled = first, len(rows)
            self.scroll_bar.clear()
            self.scroll_bar.scroll_bar(self.room, first, self.count, len(rows))

    def _add_line(self) -> None:
        layout = self.layout
        theme = layout.theme
        room = self.room
        y = room.y + len(self.lines) * layout.row_pitch
        # All the rows share one bitmap.
        if self.lines:
            shape = self.lines[0][0].bitmap
        else:
            shape = theme.plate(room.width, layout.row_height, layout.row_corner)
        plate = TileGrid(shape, pixel_shader=theme.dim, x=room.x, y=y)
        bitmap = theme.blank(room.width - 2 * layout.row_padding, self.font.height)
        y += (layout.row_height - bitmap.height) // 2
        strip = TileGrid(bitmap, pixel_shader=theme.on_dim, x=room.x + layout.row_padding, y=y)
        self.lines.append((plate, strip))
        self.group.append(plate)
        self.group.append(strip)

    def _remove_line(self) -> None:
        for sprite in self.lines.pop():
            self.group.remove(sprite)
        self.texts[len(self.lines)] = None

    def _draw(self, row: Row, bitmap: Bitmap) -> None:
        font = self.font
        bitmap.fill(0)
        if isinstance(row.value, int):
            text, _ = self._fit(row.text, "---", bitmap.width)
            font.draw(bitmap, text, 0, 0)
            _draw_progress(bitmap, font.width(text) + 5, row.value)
            return
        text, value = self._fit(row.text, row.value, bitmap.width)
        if self.centred and value in ("", ">"):
            font.draw(bitmap, text, (bitmap.width - font.width(text)) // 2, 0)
        else:
            font.draw(bitmap, text, 0, 0)
            font.draw(bitmap, value, bitmap.width - font.width(value), 0)

    def _fit(self, texts: str, values: str, width: int) -> tuple[str, str]:
        """The longest text beside which some wording of the value fits."""
        font = self.font
        if not font.has_small_letters:
            texts = texts.upper()
            values = values.upper()
        for text in wordings(texts):
            # Two spaces set a value apart. The shortest makes do with one.
            for value in wordings(values):
                if font.width(f"{text}  {value}".strip()) <= width:
                    return text, value
            if font.width(f"{text} {value}".strip()) <= width:
                return text, value
        while text and font.width(f"{text} {value}".strip()) > width:
            text = text[:-1]
        return text, value


def _draw_progress(bitmap: Bitmap, left: int, percent: int) -> None:
    top = bitmap.height // 4
    bottom = bitmap.height - top
    fill_region(bitmap, left, top, bitmap.width, bottom, 1)
    reached = left + 1 + (bitmap.width - left - 2) * percent // 100
    fill_region(bitmap, reached, top + 1, bitmap.width - 1, bottom - 1, 0)
