"""Makes the scenes that the game opens, loading their code when it is first wanted."""

from __future__ import annotations

from handheld.scenes.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from engine.session import Session
    from handheld.coach import Coach
    from handheld.extras import Extras
    from handheld.hardware.buttons import Buttons
    from handheld.menus import Menus
    from handheld.scenes import Scene
    from handheld.scenes.ending import Endings
    from handheld.view.stage import Stage

    class Loader(Protocol):
        def has_room_for_all(self) -> bool: ...
        def endings(self) -> type[Endings]: ...
        def menus(self) -> type[Menus]: ...
        def coach(self) -> type[Coach]: ...


class Catalogue:
    def __init__(
        self, session: Session, stage: Stage, buttons: Buttons, extras: Extras, loader: Loader
    ) -> None:
        self._session, self._stage, self._buttons, self._extras = session, stage, buttons, extras
        self._loader = loader
        self._coach: Coach | None = None

    def play(self) -> Scene:
        return Play(self._session, self._stage, self._extras.chime, self)

    def win(self, at: int) -> Scene:
        return self._loader.endings().win(self._stage, at)

    def loss(self, at: int | None) -> Scene:
        return self._loader.endings().loss(self._stage, at, self._buttons.names())

    def notice(self, text: str) -> Scene:
        return self._loader.endings().notice(self._stage, text)

    def menu(self) -> Scene:
        return self.menus().main()

    def coaching(self, request: str) -> Scene:
        try:
            return self._load_coach().open(request)
        except MemoryError:
            return self.notice("No hint: low memory")

    def menus(self) -> Menus:
        if not self._loader.has_room_for_all():
            self._coach = None
        size, has_speaker = self._stage.screen_size, self._extras.has_speaker
        return self._loader.menus()(size, self._session, self._buttons, has_speaker)

    def to_preload(self) -> list[Callable[[], object]]:
        loader = self._loader
        return [
            loader.has_room_for_all,
            lambda: loader.has_room_for_all() and self.menus(),
            lambda: loader.has_room_for_all() and self._load_coach(),
        ]

    def _load_coach(self) -> Coach:
        if not self._coach:
            self._coach = self._loader.coach()(self._session, self._stage, self._buttons)
        return self._coach
