"""Makes the scenes that can come before the game: the welcome and the button test."""

from __future__ import annotations

from handheld.scenes.button_test import ButtonTest
from handheld.scenes.welcome import Welcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.session import Session
    from handheld.hardware.buttons import Buttons
    from handheld.scenes import Scene


class Openers:
    def __init__(self, size: tuple[int, int], session: Session, buttons: Buttons) -> None:
        self._size, self._session, self._buttons = size, session, buttons

    def welcome(self) -> Scene:
        # Once anything is saved, this is no longer the first start.
        return Welcome(self._size, self._buttons.names(), self._session.journal.note_change)

    def button_test(self) -> Scene:
        return ButtonTest(self._size, self._buttons.names(), self._buttons.down)
