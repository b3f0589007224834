"""The scene in which the game is played."""

from __future__ import annotations

from engine.session import Session
from handheld.base import HINT, UNDO, Action
from handheld.scenes import HOME, Scene
from handheld.view.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from engine.slot import Mark
    from handheld.scenes import Outcome

    class Opens(Protocol):
        def menu(self) -> Scene: ...
        def hint(self) -> Scene: ...
        def ending(self, won: bool, at: int | None) -> Scene: ...
        def notice(self, text: str) -> Scene: ...


class Play(Scene):
    def __init__(
        self, session: Session, stage: Stage, chime: Callable[[int], None], opens: Opens
    ) -> None:
        self._session, self._stage, self._chime, self._opens = session, stage, chime, opens
        self.group = stage.group
        # A press may yet turn out to be a hold for the menu: its time, and the game before it.
        self._before_press: tuple[int, Mark] | None = None

    def enter(self) -> None:
        self._stage.follow(self._session.slot)

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if name in ("a", UNDO):
            return HOME if self._session.undo() else self._opens.notice("Nothing to undo")
        if name == HINT or (name == "b" and action.held):
            return None if self._session.slot.game.over else self._opens.hint()
        if name == "b":
            return self._opens.menu()
        if action.held:
            if self._before_press and self._before_press[0] == action.at:
                self._session.take_back(self._before_press[1])
                self.enter()
            return self._opens.menu()
        return self._move(action)

    def update(self) -> Outcome:
        return self._opens.ending(False, None) if self._session.slot.game.over else None

    def _move(self, action: Action) -> Outcome:
        slot = self._session.slot
        self._before_press = action.at, slot.mark()
        turn = self._session.move(action.name)
        self._stage.play(turn)
        if turn.merges:
            self._chime(max(slot.game.cells[cell] for cell in turn.merges))
        return self._opens.ending(turn.wins, action.at) if turn.wins or slot.game.over else None
