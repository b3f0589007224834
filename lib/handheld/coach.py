"""Makes the scenes that think, which share one adviser."""

from __future__ import annotations

from handheld.scenes.adviser import Adviser
from handheld.scenes.hinting import Hinting
from handheld.scenes.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.session import Session
    from handheld.scenes import Scene
    from handheld.view.stage import Stage


class Coach:
    def __init__(self, session: Session, stage: Stage, interrupted: Callable[[], bool]) -> None:
        self._session, self._stage, self._interrupted = session, stage, interrupted
        self._adviser = Adviser()

    def hint(self) -> Scene:
        return Hinting(self._session, self._stage, self._adviser, self._interrupted)

    def watch(self) -> Scene:
        return Watch(self._stage, self._adviser, self._interrupted)
