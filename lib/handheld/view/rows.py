"""A list: rows on boxes, with a scroll bar when there are more than fit."""

from collections import namedtuple

from bitmaptools import fill_region
from displayio import Bitmap, TileGrid
from micropython import const

from handheld.view import SENTENCES, Box, box, wordings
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
    return Row(text, value, choose, percent)


class RowsView:
    """Each row on the screen has a box and a strip of text, which is redrawn as it scrolls."""

    def __init__(self, page: Page, room: Box, centre: bool = False) -> None:
        """With `centre`, a row that has no value to show is centred."""
        self.layout = page.layout
        self.room = room
        self.centre = centre
        self.group = page.group
        # How many rows fit.
        self.count = max(1, room.height // self.layout.pitch)
        self.font = page.theme.font(SENTENCES, self.layout.line)
        self.lines: list[tuple[TileGrid, TileGrid]] = []
        # What each line shows, and last what the scroll bar does.
        self.shown: list[object] = [None] * (self.count + 1)
        self.scroll_bar = Page(self.layout)
        self.group.append(self.scroll_bar.group)

    def show(self, rows: list[Row], first: int, selected: int | None) -> None:
        visible = rows[first : first + self.count]
        while len(self.lines) < len(visible):
            self.add()
        while len(self.lines) > len(visible):
            for sprite in self.lines.pop():
                self.group.remove(sprite)
            self.shown[len(self.lines)] = None
        theme = self.layout.theme
        for line, row in enumerate(visible):
            behind, strip = self.lines[line]
            if self.shown[line] != (row.text, row.value, row.percent):
                self.shown[line] = row.text, row.value, row.percent
                self.draw(row, strip.bitmap)  # type: ignore[arg-type]
            is_selected = first + line == selected
            colours = theme.accent if is_selected else theme.dim
            if behind.pixel_shader is not colours:
                behind.pixel_shader = colours
                strip.pixel_shader = theme.on_accent if is_selected else theme.on_dim
        if self.shown[-1] != (first, len(rows)):
            self.shown[-1] = first, len(rows)
            self.scroll_bar.clear()
            self.scroll_bar.scroll_bar(self.room, first, self.count, len(rows))

    def add(self) -> None:
        layout = self.layout
        theme = layout.theme
        x, y, width, _ = self.room
        y += len(self.lines) * layout.pitch
        # All the rows share one bitmap.
        shape = (
            self.lines[0][0].bitmap if self.lines else box(width, layout.row_height, layout.corner)
        )
        behind = TileGrid(shape, pixel_shader=theme.dim, x=x, y=y)
        bitmap = theme.blank(width - 2 * layout.padding, self.font.height)
        y += (layout.row_height - bitmap.height) // 2
        strip = TileGrid(bitmap, pixel_shader=theme.on_dim, x=x + layout.padding, y=y)
        self.lines.append((behind, strip))
        self.group.append(behind)
        self.group.append(strip)

    def draw(self, row: Row, bitmap: Bitmap) -> None:
        """The text leaves room for a space and the shortest value. A longer one needs two."""
        font = self.font
        fit = self.layout.theme.fit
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
        elif self.centre and value in ("", ">"):
            font.draw(bitmap, text, (width - font.width(text)) // 2, 0)
        else:
            font.draw(bitmap, text, 0, 0)
            font.draw(bitmap, value, width - font.width(value), 0)
