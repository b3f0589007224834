"""The win banner and the end of a game. Presses that were already under way do not count."""

from __future__ import annotations

from engine.rules import DIRECTIONS
from handheld.base import Action, ticks
from handheld.scenes import HOME, Scene
from handheld.scenes.notice import NOTICE_MS
from handheld.view.badges import badge, banner
from handheld.view.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome

# A direction counts once the player has had time to look, and has paused.
_LOOK_MS = 800
_PAUSE_MS = 350
_PAUSE_BEFORE_AB_MS = 200


class Ending(Scene):
    def __init__(self, stage: Stage, won: bool, at: int | None) -> None:
        """`at` is the time of the press that ended the game, if one just did."""
        self._stage, self._won = stage, won
        self.group = stage.group
        self._shown_at = ticks.now()
        self._ended_at = self._last_press_at = self._shown_at - _LOOK_MS if at is None else at
        self._announced = self._hides_board = False

    def handle(self, action: Action) -> Outcome:
        if action.held and action.name in DIRECTIONS:
            return action
        if self._was_under_way(action):
            return None
        if self._won:
            return action if action.name == "b" and not action.held else HOME
        if action.name in DIRECTIONS:
            return Action("b")
        return None if action.held else action

    def update(self) -> Outcome:
        if not self._announced and not self._stage.moving:
            self._announced, self._shown_at = True, ticks.now()
            self._announce(self._stage.slot.game.score)
        elif self._hides_board and ticks.since(self._shown_at) > NOTICE_MS:
            self._hides_board = False
            self._stage.cover(None)
        return None

    def _announce(self, score: int) -> None:
        stage, layout = self._stage, self._stage.layout
        if self._won:
            wide, narrow = "You win!\nPress to keep going", f"You win!\n{score}\nKeep going?"
            stage.cover(banner(layout, wide if layout.has_panel else narrow))
        elif layout.has_panel:
            stage.cover(badge(layout, "over"))
        else:
            self._hides_board = True
            stage.cover(banner(layout, f"Game over\n{score}"))

    def _was_under_way(self, action: Action) -> bool:
        pause = ticks.between(self._last_press_at, action.at)
        self._last_press_at = action.at
        if action.name in DIRECTIONS:
            return pause < _PAUSE_MS or ticks.between(self._ended_at, action.at) < _LOOK_MS
        return pause < _PAUSE_BEFORE_AB_MS
