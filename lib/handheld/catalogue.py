"""Makes the game's own scenes, and loads the menus and the coach when they are wanted."""

from __future__ import annotations

from handheld.scenes.ending import Loss, Win
from handheld.scenes.notice import Notice
from handheld.scenes.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.session import Session
    from handheld.coach import Coach
    from handheld.extras import Extras
    from handheld.hardware.buttons import Buttons
    from handheld.menus import Menus
    from handheld.scenes import Scene
    from handheld.view.stage import Stage

    Loaders = tuple[Callable[[], type[Menus]], Callable[[], type[Coach]]]


class Catalogue:
    def __init__(
        self, session: Session, stage: Stage, buttons: Buttons, extras: Extras, loaders: Loaders
    ) -> None:
        self._session, self._stage, self._buttons, self._extras = session, stage, buttons, extras
        self._load_menus, self._load_coach = loaders
        self._coach: Coach | None = None

    def play(self) -> Scene:
        return Play(self._session, self._stage, self._extras.chime, self)

    def win(self, at: int) -> Scene:
        return Win(self._stage, at)

    def loss(self, at: int | None) -> Scene:
        return Loss(self._stage, at, self._buttons.names())

    def notice(self, text: str) -> Scene:
        return Notice(self._stage, text)

    def menu(self) -> Scene:
        return self.menus().main(lambda: self.coach().watch())

    def hint(self) -> Scene:
        return self.coach().hint()

    def menus(self) -> Menus:
        size, has_speaker = self._stage.screen_size, self._extras.has_speaker
        return self._load_menus()(size, self._session, self._buttons, has_speaker)

    def coach(self) -> Coach:
        if not self._coach:
            self._coach = self._load_coach()(self._session, self._stage, self._buttons.waiting)
        return self._coach
