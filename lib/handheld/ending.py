"""The win banner and the end of a game. Presses that were already under way do not count."""

from __future__ import annotations

from engine.rules import DIRECTIONS
from handheld import ticks
from handheld.badges import badge
from handheld.buttons import HOLD_B, HOLD_DIRECTION
from handheld.overlay import NOTICE_MS, Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App
    from handheld.play import Play

# A direction counts once the player has had time to look, and has paused.
_LOOK_MS = 800
_PAUSE_MS = 350
_PAUSE_BEFORE_AB_MS = 200


class Ending(Overlay):
    def __init__(self, app: App, play: Play, won: bool) -> None:
        super().__init__(app, play)
        self._won = won
        self._ended_at = self._last_press_at = app.buttons.pressed_at
        self._announced = self._hides_board = False

    def handle(self, action: str) -> None:
        if action != HOLD_DIRECTION:
            self.play.before_press = None
            if self._was_under_way(action):
                return
        if self._won and action not in ("b", HOLD_DIRECTION):
            self.app.play()
        elif action != HOLD_B:
            super().handle("b" if action in DIRECTIONS else action)

    def update(self) -> bool:
        if self.stage.update():
            return True
        if not self._announced:
            self._announced = True
            self._announce(self.app.session.slot.game.score)
        elif self._hides_board and ticks.since(self.shown_at) > NOTICE_MS:
            self._hides_board = False
            self.stage.cover(None)
        return False

    def _announce(self, score: int) -> None:
        layout = self.stage.layout
        if self._won:
            wide = "You win!\nPress to keep going"
            self.show_banner(wide if layout.has_panel else f"You win!\n{score}\nKeep going?")
        elif layout.has_panel:
            self.stage.cover(badge(layout, "over"))
        else:
            self._hides_board = True
            self.show_banner(f"Game over\n{score}")

    def _was_under_way(self, action: str) -> bool:
        at = self.app.buttons.pressed_at
        pause = ticks.between(self._last_press_at, at)
        self._last_press_at = at
        if action in DIRECTIONS:
            return pause < _PAUSE_MS or ticks.between(self._ended_at, at) < _LOOK_MS
        return pause < _PAUSE_BEFORE_AB_MS
