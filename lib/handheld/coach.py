"""Makes the scenes that think, which share one adviser."""

from __future__ import annotations

from handheld.base import REVIEW, WATCH
from handheld.scenes.adviser import Adviser
from handheld.scenes.hinting import Hinting
from handheld.scenes.review import Review
from handheld.scenes.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.session import Session
    from handheld.hardware.buttons import Buttons
    from handheld.scenes import Scene
    from handheld.view.stage import Stage


class Coach:
    def __init__(self, session: Session, stage: Stage, buttons: Buttons) -> None:
        self._session, self._stage, self._buttons = session, stage, buttons
        self._adviser = Adviser()

    def open(self, request: str) -> Scene:
        stage, adviser, interrupted = self._stage, self._adviser, self._buttons.waiting
        if request == WATCH:
            return Watch(stage, adviser, interrupted)
        if request == REVIEW:
            return Review(self._session, stage, adviser, interrupted, "a" in self._buttons.names())
        return Hinting(self._session, stage, adviser, interrupted)
