"""Scenes that lie over the game, which stays in view."""

from __future__ import annotations

from handheld import ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App
    from handheld.play import Play

NOTICE_MS = 2500


class Overlay:
    """Any action takes it away, and is then played."""

    def __init__(self, app: App, play: Play) -> None:
        self.app, self.play, self.stage = app, play, app.stage
        self.group = play.group
        self.shown_at = ticks.now()

    def handle(self, action: str) -> None:
        self.stage.cover(None)
        self.app.show(self.play)
        self.play.handle(action)

    def show_banner(self, text: str) -> None:
        from handheld.words import banner

        self.stage.cover(banner(self.stage.layout, text))
        self.shown_at = ticks.now()


class Notice(Overlay):
    def __init__(self, app: App, play: Play, text: str) -> None:
        super().__init__(app, play)
        self.show_banner(text)

    def update(self) -> bool:
        if ticks.since(self.shown_at) > NOTICE_MS:
            self.app.play()
        return self.stage.update()
