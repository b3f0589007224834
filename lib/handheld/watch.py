"""The scene in which the hint plays a game of its own. Nothing here is saved."""

from __future__ import annotations

from engine import Game
from engine.slot import Slot
from handheld import adviser, ticks
from handheld.badges import badge
from handheld.buttons import HOLD_DIRECTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App

_LIMIT_MS = 10 * 60 * 1000
_MOVE_MS = 250
_GAME_OVER_MS = 3000


class Watch:
    def __init__(self, app: App) -> None:
        self._app = app
        self._slot = Slot(Game())
        self._thinking = adviser.think(app, self._slot.game)
        self._stage = app.set_stage(self._slot)
        self._stage.cover(badge(self._stage.layout, "demo"))
        self.group = self._stage.group
        self._started = self._moved_at = ticks.now()
        self._choice: str | None = None

    def handle(self, action: str) -> None:
        if action != HOLD_DIRECTION:
            self._app.play()

    def update(self) -> bool:
        app, slot = self._app, self._slot
        app.stay_awake()
        if ticks.since(self._started) >= _LIMIT_MS:
            app.play()
            return True
        if self._stage.update():
            return True
        for choice in self._thinking:
            self._choice = choice
            if app.buttons.events:
                return True
        if ticks.since(self._moved_at) < (_MOVE_MS if self._choice else _GAME_OVER_MS):
            return True
        if self._choice:
            turn = slot.move(self._choice)
            app.animate(app, self._choice, turn)
        else:
            slot.start(Game())
            self._stage.show()
        self._moved_at = ticks.now()
        self._thinking = adviser.think(app, slot.game)
        return True
