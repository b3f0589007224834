"""A scene that scrolls through rows of text under a title."""

from __future__ import annotations

import displayio

from handheld.buttons import HOLD_B
from handheld.screen import Screen
from handheld.words import COLUMN_WIDTH, ROW_HEIGHT, bar, label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # Text on the left, a value on the right, and what choosing the row does.
    Row = tuple[str, str, Callable[[], object] | None]


class ListScene:
    """Up and down move, A or right chooses, B or left goes back.

    `rows` is asked again after each choice, so that a changed value shows.
    """

    def __init__(
        self,
        screen: Screen,
        title: tuple[str, str],
        rows: Callable[[], list[Row]],
        back: Callable[[], object],
    ) -> None:
        self._screen, self._make_rows, self._back = screen, rows, back
        self._rows = rows()
        self._is_menu = self._rows[0][2] is not None
        # On two-colour modules the top 16 rows are yellow: they hold the title.
        self._top = 16 if screen.height >= 64 else ROW_HEIGHT + 3
        self._visible = (screen.height - self._top) // ROW_HEIGHT
        self._first = self._selected = 0
        self._drawn: list[object] = [None] * self._visible
        self._stale = True
        self.group = displayio.Group()
        self.group.append(label(title[0], 1, 0))
        self.group.append(label(title[1], screen.width, 0, 1))
        self.group.append(bar(0, ROW_HEIGHT + 1, screen.width, 1))
        self._lines = displayio.Group()
        for _ in range(self._visible):
            self._lines.append(displayio.Group())
        self.group.append(self._lines)
        self._room = screen.height - self._top
        self._thumb = bar(screen.width - 1, 0, 1, self._room * self._visible // len(self._rows))
        self._thumb.hidden = len(self._rows) <= self._visible
        self.group.append(self._thumb)

    def handle(self, action: str) -> None:
        self._stale = True
        choose = self._rows[self._selected][2]
        if action in ("b", HOLD_B, "left") or (action in ("a", "right") and not choose):
            self._back()
        elif action in ("a", "right") and choose:
            choose()
            self._rows = self._make_rows()
        elif action in ("up", "down"):
            self._scroll(1 if action == "down" else -1)

    def update(self) -> bool:
        if self._stale:
            self._stale = False
            for line, (text, value, _) in enumerate(self._rows[self._first :][: self._visible]):
                content = text, value, self._is_menu and self._first + line == self._selected
                if content != self._drawn[line]:
                    self._drawn[line] = content
                    self._lines[line] = self._draw(self._top + line * ROW_HEIGHT, *content)
            self._thumb.y = self._top + self._room * self._first // len(self._rows)
        return False

    def _scroll(self, step: int) -> None:
        if self._is_menu:
            self._selected = (self._selected + step) % len(self._rows)
            self._first = min(max(self._first, self._selected - self._visible + 1), self._selected)
        else:
            self._first = max(0, min(self._first + step, len(self._rows) - self._visible))

    def _draw(self, y: int, text: str, value: str, selected: bool) -> displayio.Group:
        right = self._screen.width - 3
        line = displayio.Group()
        if selected:
            line.append(bar(0, y, right + 1, ROW_HEIGHT))
        for words in (label(text, 2, y), label(value, right, y, 1)):
            words.color = 0 if selected else 0xFFFFFF
            line.append(words)
        return line


def columns_of(screen: Screen) -> int:
    """How many characters fit on a row."""
    return (screen.width - 5) // COLUMN_WIDTH
