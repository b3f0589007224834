"""A page of numbers in a grid, with a cursor. Those of solved puzzles are on bright boxes."""

from displayio import TileGrid
from micropython import const

from engine.preferences import HELPED
from handheld.view import CAPITALS, Box, fill_box, rounded_box
from handheld.view.layout import Layout
from handheld.view.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_MOST_COLUMNS = const(5)
_MOST_ROWS = const(4)
_WIDEST = const("888*")


class NumberGrid:
    """Shows the page that has the cursor. Within a page, only the cursor is redrawn."""

    def __init__(self, layout: Layout, count: int) -> None:
        self.page = Page(layout)
        self._count = count
        room = layout.rows
        self.columns = min(room.width // (4 * layout.label + 3), _MOST_COLUMNS)
        self._rows = min((room.height - 1) // (2 * layout.label), _MOST_ROWS)
        self._pitch_x = room.width // self.columns
        self._pitch_y = (room.height - layout.margin // 3 - 1) // self._rows
        # The cursor is a frame round a box, and is as far from the box as it is thick.
        self._thickness = 2 if layout.is_large else 1
        self._shown: tuple[str, int] | None = None

    def clear(self) -> None:
        self.page.clear()
        self._shown = None

    def show(self, title: str, selected: int, mark_of: "Callable[[int], int]") -> None:
        """Numbers count from 1. `mark_of` says whether one is unsolved, HELPED or solved alone."""
        page_index, place = divmod(max(0, selected - 1), self.columns * self._rows)
        if self._shown != (title, page_index):
            self._shown = title, page_index
            self._draw(title, page_index, mark_of)
        x, y, _, _ = self._frame(place)
        if (self._cursor.x, self._cursor.y) != (x, y):
            self._cursor.x = x
            self._cursor.y = y

    def _draw(self, title: str, page_index: int, mark_of: "Callable[[int], int]") -> None:
        page = self.page
        layout = page.layout
        theme = page.theme
        page.clear()
        _, _, width, height = self._frame(0)
        frame = rounded_box(width, height, layout.corner + self._thickness - 1)
        fill_box(frame, self._thickness, self._thickness, layout.corner - 1, 0)
        self._cursor = TileGrid(frame, pixel_shader=theme.text)
        self._cursor.hidden = not self._count
        page.group.append(self._cursor)
        inset = 2 * self._thickness
        box = rounded_box(width - 2 * inset, height - 2 * inset, layout.corner // 2)
        font = theme.fit(CAPITALS, _WIDEST, box.width - 2, min(layout.line, box.height - 2))[0]
        on_a_page = self.columns * self._rows
        first = page_index * on_a_page + 1
        for number in range(first, min(first + on_a_page, self._count + 1)):
            x, y, _, _ = self._frame(number - first)
            mark = mark_of(number)
            colours = theme.accent if mark else theme.dim
            page.group.append(TileGrid(box, pixel_shader=colours, x=x + inset, y=y + inset))
            text = f"{number}*" if mark == HELPED else str(number)
            label = theme.blank(font.width(text), font.height)
            font.draw(label, text, 0, 0)
            x += (width - label.width) // 2
            y += (height - label.height) // 2
            colours = theme.on_accent if mark else theme.on_dim
            page.group.append(TileGrid(label, pixel_shader=colours, x=x, y=y))
        page.heading(title)
        page.scroll_bar(layout.rows, page_index, 1, (self._count + on_a_page - 1) // on_a_page)

    def _frame(self, place: int) -> Box:
        """Where the cursor is when it is on this place of the page."""
        room = self.page.layout.rows
        row, column = divmod(place, self.columns)
        x = room.x + column * self._pitch_x
        y = room.y + row * self._pitch_y
        # An odd height centres the lettering. Frames of neighbours overlap.
        return Box(x, y, self._pitch_x, self._pitch_y | 1)
