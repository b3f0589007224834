"""The scene in which the game is played."""

from __future__ import annotations

from engine.session import HAS_AB
from handheld.buttons import HOLD_B, HOLD_DIRECTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.aliases import Mark
    from handheld.app import App


class Play:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.session
        self._stage = app.set_stage(app.session.slot)
        self.group = self._stage.group
        # With only a D-pad, a press may yet turn out to be a hold for the menu.
        self.before_press: Mark | None = None

    def handle(self, action: str) -> None:
        if action == "a":
            self.undo()
        elif action == HOLD_B:
            self.hint()
        elif action in ("b", HOLD_DIRECTION):
            from handheld.menus import Menus

            if action == HOLD_DIRECTION and self.before_press:
                self._session.take_back(self.before_press)
            self._app.show(Menus(self._app).main)
        else:
            self._move(action)

    def update(self) -> bool:
        return self._stage.update()

    def undo(self) -> None:
        if self._session.undo():
            self._app.play()
        else:
            self.notify("Nothing to undo")

    def hint(self) -> None:
        from handheld.hinting import start_hint

        start_hint(self._app, self)

    def notify(self, text: str) -> None:
        from handheld.overlay import Notice

        self._app.show(Notice(self._app, self, text))

    def end(self, won: bool) -> None:
        from handheld.ending import Ending

        self._app.show(Ending(self._app, self, won))

    def _move(self, direction: str) -> None:
        session = self._session
        if not session.preferences[HAS_AB]:
            self.before_press = session.slot.mark()
        turn = session.move(direction)
        if turn.wins or session.slot.game.over:
            self.end(turn.wins)
        if self._app.extras:
            self._app.extras.chime(turn)
        self._app.animate(self._app, direction, turn)
