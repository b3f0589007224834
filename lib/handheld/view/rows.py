"""A list: rows on boxes, with a scroll bar when there are more than fit."""

from collections import namedtuple

from bitmaptools import fill_region
from displayio import Bitmap, TileGrid
from micropython import const

from handheld.view import SENTENCES, Box, rounded_box, wordings
from handheld.view.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

# The text and the value may each give shorter wordings after a "|". `choose()` is what choosing
# the row does. A row with a `percent` has a bar in place of its value.
Row = namedtuple("Row", ("text", "value", "choose", "percent"))


def item(
    text: str, value: str, choose: "Callable[[], object] | None" = None, percent: int | None = None
) -> Row:
    """A row with this text on the left, and this value on the right."""
    return Row(text, value, choose, percent)


class RowsView:
    """Draws a list. Each line on the screen is a box and a strip of text, which is reused."""

    def __init__(self, page: Page, room: Box, centre: bool = False) -> None:
        """Fills this room of the page. With `centre`, a row with no value to show is centred."""
        self._layout = page.layout
        self._room = room
        self._centre = centre
        self._group = page.group
        # How many rows fit.
        self.count = max(1, room.height // self._layout.pitch)
        self._font = page.theme.font(SENTENCES, self._layout.line)
        self._lines: list[tuple[TileGrid, TileGrid]] = []
        # What each line shows, and where in how many rows the scroll bar is.
        self._shown: list[object] = [None] * self.count
        self._scrolled_to = (0, 0)
        self._scroll_bar = Page(self._layout)
        self._group.append(self._scroll_bar.group)

    def show(self, rows: list[Row], first: int, selected: int | None) -> None:
        """Shows the rows from the `first` on, with the `selected` one bright."""
        visible = rows[first : first + self.count]
        while len(self._lines) < len(visible):
            self._add_line()
        while len(self._lines) > len(visible):
            for sprite in self._lines.pop():
                self._group.remove(sprite)
            self._shown[len(self._lines)] = None
        theme = self._layout.theme
        for line, row in enumerate(visible):
            behind, strip = self._lines[line]
            if self._shown[line] != (row.text, row.value, row.percent):
                self._shown[line] = row.text, row.value, row.percent
                self._draw(row, strip.bitmap)  # type: ignore[arg-type]
            is_selected = first + line == selected
            colours = theme.accent if is_selected else theme.dim
            if behind.pixel_shader is not colours:
                behind.pixel_shader = colours
                strip.pixel_shader = theme.on_accent if is_selected else theme.on_dim
        if self._scrolled_to != (first, len(rows)):
            self._scrolled_to = first, len(rows)
            self._scroll_bar.clear()
            self._scroll_bar.scroll_bar(self._room, first, self.count, len(rows))

    def _add_line(self) -> None:
        layout = self._layout
        theme = layout.theme
        x, y, width, _ = self._room
        y += len(self._lines) * layout.pitch
        # All the rows share one bitmap.
        shape = (
            self._lines[0][0].bitmap
            if self._lines
            else rounded_box(width, layout.row_height, layout.corner)
        )
        behind = TileGrid(shape, pixel_shader=theme.dim, x=x, y=y)
        bitmap = theme.blank(width - 2 * layout.padding, self._font.height)
        y += (layout.row_height - bitmap.height) // 2
        strip = TileGrid(bitmap, pixel_shader=theme.on_dim, x=x + layout.padding, y=y)
        self._lines.append((behind, strip))
        self._group.append(behind)
        self._group.append(strip)

    def _draw(self, row: Row, bitmap: Bitmap) -> None:
        """Letters a row. The text leaves room for a space and the value's shortest wording."""
        font = self._font
        fit = self._layout.theme.fit
        width = bitmap.width
        shortest = wordings(row.value)[-1] if row.percent is None else "---"
        taken = font.width(" " + shortest) - font.width("") if shortest else 0
        text = fit(SENTENCES, row.text, width - taken, font.height)[1]
        room = max(font.width(shortest), width - font.width(text + "  ") + font.width(""))
        value = fit(SENTENCES, row.value, room, font.height)[1]
        bitmap.fill(0)
        if row.percent is not None:
            font.draw(bitmap, text, 0, 0)
            left = font.width(text) + 5
            top = bitmap.height // 4
            bottom = bitmap.height - top
            fill_region(bitmap, left, top, width, bottom, 1)
            reached = left + 1 + (width - left - 2) * row.percent // 100
            fill_region(bitmap, reached, top + 1, width - 1, bottom - 1, 0)
        elif self._centre and value in ("", ">"):
            font.draw(bitmap, text, (width - font.width(text)) // 2, 0)
        else:
            font.draw(bitmap, text, 0, 0)
            font.draw(bitmap, value, width - font.width(value), 0)
