"""Rows of text under a title, with a scroll bar when there are more than fit."""

from __future__ import annotations

import displayio

from handheld.view.text import COLUMN_WIDTH, ROW_HEIGHT
from handheld.view.words import bar, label, small_label


def columns_of(screen_size: tuple[int, int]) -> int:
    """How many characters fit on a row."""
    return (screen_size[0] - 5) // COLUMN_WIDTH


class RowsView:
    def __init__(self, screen_size: tuple[int, int], title: tuple[str, str], count: int) -> None:
        self._width, height = screen_size
        # On two-colour modules the top 16 rows are yellow: they hold the title.
        small = height < 40 or self._width < 72
        self._top = 8 if small else 16 if height >= 64 else ROW_HEIGHT + 3
        self._room = height - self._top
        self.visible = self._room // ROW_HEIGHT
        self._drawn: list[object] = [None] * self.visible
        self._lines = displayio.Group()
        for _ in range(self.visible):
            self._lines.append(displayio.Group())
        self._thumb = bar(self._width - 1, 0, 1, self._room * self.visible // count)
        self._thumb.hidden = count <= self.visible
        self.group = displayio.Group()
        heading = small_label if small else label
        self.group.append(heading(title[0], 1, 0))
        self.group.append(heading(title[1], self._width, 0, 1))
        self.group.append(bar(0, 6 if small else ROW_HEIGHT + 1, self._width, 1))
        self.group.append(self._lines)
        self.group.append(self._thumb)

    def show(self, rows: list[tuple[str, str]], first: int, selected: int | None) -> None:
        """Each row is text on the left and a value on the right."""
        for line, (text, value) in enumerate(rows[first : first + self.visible]):
            content = text, value, first + line == selected
            if content != self._drawn[line]:
                self._drawn[line] = content
                self._lines[line] = self._draw(self._top + line * ROW_HEIGHT, *content)
        self._thumb.y = self._top + self._room * first // len(rows)

    def _draw(self, y: int, text: str, value: str, selected: bool) -> displayio.Group:
        right = self._width - 3
        line = displayio.Group()
        if selected:
            line.append(bar(0, y, right + 1, ROW_HEIGHT))
        for words in (label(text, 2, y), label(value, right, y, 1)):
            words.color = 0 if selected else 0xFFFFFF
            line.append(words)
        return line
