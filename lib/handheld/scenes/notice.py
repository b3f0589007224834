"""A few words over the game."""

from __future__ import annotations

from micropython import const

from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Scene
from handheld.view.page import notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.scenes import Outcome

_NOTICE_MS = const(2500)


class Notice(Scene):
    """Any action takes them away, and is then played."""

    def __init__(self, context: Context, text: str) -> None:
        super().__init__(context)
        self._text = text

    def enter(self) -> None:
        stage = self.context.stage
        stage.follow(self.context.session.slot)
        stage.cover(notice(stage.layout, stage.grid, self._text))
        self._shown_at = ticks_ms()

    def handle(self, action: Action) -> Outcome:
        return action

    def update(self) -> Outcome:
        return HOME if ms_since(self._shown_at) > _NOTICE_MS else None
