"""Thinks about a hint, then shows its arrow until the next press."""

from __future__ import annotations

from handheld import adviser
from handheld.badges import badge
from handheld.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App
    from handheld.play import Play


def start_hint(app: App, play: Play) -> None:
    if app.session.slot.game.over:
        return
    try:
        app.show(Hinting(app, play))
    except adviser.NoHint as reason:
        play.notify(str(reason))


class Hinting(Overlay):
    def __init__(self, app: App, play: Play) -> None:
        super().__init__(app, play)
        self.stage.show()
        self.stage.cover(badge(self.stage.layout, "thinking"))
        app.screen.refresh()
        self._thinking = adviser.think(app, app.session.slot.game)

    def update(self) -> bool:
        for direction in self._thinking:
            if direction:
                self.app.session.note_hint()
                self.stage.show()
                self.stage.cover(badge(self.stage.layout, direction))
            if self.app.buttons.events:
                return True
        return False
