"""The button test's picture: each button's name, lit while it is down."""

from __future__ import annotations

import displayio

from handheld.view.text import COLUMN_WIDTH, ROW_HEIGHT
from handheld.view.words import bar, label, small_label


class KeysView:
    def __init__(self, screen_size: tuple[int, int], names: list[str]) -> None:
        width, height = screen_size
        wide = width >= 128 and height >= 64
        small = height < 40 or width < 72
        note = small_label if small else label
        self.group = displayio.Group()
        self.group.append(note("Button test", width // 2, 0, 0.5))
        leave = "Wait 5 s to leave" if width >= 128 else "Ends in 5 s"
        self.group.append(note(leave, width // 2, height - (5 if small else ROW_HEIGHT), 0.5))
        self._keys = {}
        for index, name in enumerate(names):
            text = name.upper() if wide else name[0].upper()
            column, row, columns = (index // 2, index % 2, 3) if wide else (index, 0, 6)
            x = (2 * column + 1) * width // (2 * columns)
            y = height // 2 - (14 if wide else 6) + row * (ROW_HEIGHT + 3)
            span = len(text) * COLUMN_WIDTH + (5 if width >= 72 else 3)
            self._keys[name] = bar(x - span // 2 - 1, y, span, ROW_HEIGHT), label(text, x, y, 0.5)
            for layer in self._keys[name]:
                self.group.append(layer)

    def show(self, down: list[str]) -> None:
        for name, (light, text) in self._keys.items():
            if light.hidden == (name in down):
                light.hidden = name not in down
                text.color = 0 if name in down else 0xFFFFFF
