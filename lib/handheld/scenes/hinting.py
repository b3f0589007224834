"""Thinks about a hint, then shows its arrow. Any action takes it away, and is then played."""

from __future__ import annotations

from engine.hint.search import best_of, think
from engine.session import Session
from handheld.base import Action
from handheld.scenes import Scene
from handheld.scenes.adviser import Adviser, NoHint, excuse
from handheld.scenes.notice import Notice
from handheld.view.signs import THINKING
from handheld.view.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from handheld.scenes import Outcome


class Hinting(Scene):
    def __init__(
        self, session: Session, stage: Stage, adviser: Adviser, interrupted: Callable[[], bool]
    ) -> None:
        self._session, self._stage, self._adviser = session, stage, adviser
        self._interrupted = interrupted
        self.group = stage.group
        self._work = self._think()

    def handle(self, action: Action) -> Outcome:
        return action

    def update(self) -> Outcome:
        try:
            self.busy = any(self._work)
        except (NoHint, MemoryError) as error:
            self._stage.follow(self._session.slot)
            return Notice(self._stage, excuse(error))
        return None

    def _think(self) -> Iterator[bool]:
        """Yields whenever the loop should have a turn."""
        stage = self._stage
        stage.follow(stage.slot, THINKING)
        yield True
        game = stage.slot.game
        for values in think(game.cells, self._adviser.network(game.size)):
            if values:
                self._session.note_hint()
                stage.follow(stage.slot, best_of(values))
                # One more frame, in which the loop saves that the game is aided.
                yield True
            elif self._interrupted():
                yield True
