"""A scene that shows each press, for checking the wiring."""

from __future__ import annotations

import displayio

from handheld import ticks
from handheld.words import COLUMN_WIDTH, ROW_HEIGHT, bar, label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App

# Leaving takes no button, because any of them may be the faulty one.
_LEAVE_MS = 5000


class ButtonTest:
    def __init__(self, app: App) -> None:
        self._app = app
        width, height = app.screen.width, app.screen.height
        wide = width >= 128
        self.group = displayio.Group()
        self.group.append(label("Button test", width // 2, 0, 0.5))
        leave = "Wait 5 s to leave" if wide else "Ends in 5 s"
        self.group.append(label(leave, width // 2, height - ROW_HEIGHT, 0.5))
        self._keys = {}
        for index, name in enumerate(app.buttons.names):
            text = name.upper() if wide else name[0].upper()
            column, row, columns = (index // 2, index % 2, 3) if wide else (index, 0, 6)
            x = (2 * column + 1) * width // (2 * columns)
            y = (18 if wide else 14) + row * (ROW_HEIGHT + 3)
            span = len(text) * COLUMN_WIDTH + 5
            self._keys[name] = bar(x - span // 2 - 1, y, span, ROW_HEIGHT), label(text, x, y, 0.5)
            for layer in self._keys[name]:
                self.group.append(layer)
        self._shown: list[str] | None = None
        self._changed_at = ticks.now()

    def handle(self, action: str) -> None:
        """The screen follows the buttons themselves, not their actions."""

    def update(self) -> bool:
        held = sorted(self._app.buttons.held)
        if held != self._shown:
            self._shown, self._changed_at = held, ticks.now()
            print("Buttons down:", " ".join(held) or "none")
            for name, (light, text) in self._keys.items():
                if light.hidden == (name in held):
                    light.hidden = name not in held
                    text.color = 0 if name in held else 0xFFFFFF
        elif ticks.since(self._changed_at) > _LEAVE_MS:
            self._app.play()
        return False
