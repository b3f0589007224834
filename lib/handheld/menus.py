"""Makes the menus, handing each only what it uses."""

from __future__ import annotations

from handheld.base import WATCH, Action
from handheld.scenes.choices import BoardMenu, SettingsMenu
from handheld.scenes.menu import MainMenu
from handheld.scenes.pages import Help, Records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.session import Session
    from handheld.hardware.buttons import Buttons
    from handheld.scenes import Scene


class Menus:
    def __init__(
        self, size: tuple[int, int], session: Session, buttons: Buttons, has_speaker: bool
    ) -> None:
        self._size, self._session = size, session
        self._buttons, self._has_speaker = buttons, has_speaker

    def main(self) -> Scene:
        session, size = self._session, self._size
        return MainMenu(
            size,
            session,
            lambda: BoardMenu(size, session),
            [
                ("Records", lambda: Records(size, session.slot)),
                ("Watch", lambda: Action(WATCH)),
                ("Settings", lambda: SettingsMenu(size, session, self._has_speaker)),
                ("Help", lambda: Help(size, session.slot, self._buttons.names())),
            ],
        )
