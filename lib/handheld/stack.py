"""The scenes that are open. The game is at the bottom, and the top one has the screen."""

from __future__ import annotations

from handheld.base import Action
from handheld.hardware.screen import Screen
from handheld.scenes import BACK, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome


class Stack:
    def __init__(self, screen: Screen, game: Scene) -> None:
        self._screen = screen
        self._scenes: list[Scene] = []
        self.follow(game)

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    @property
    def at_home(self) -> bool:
        return len(self._scenes) == 1

    def handle(self, action: Action) -> None:
        self.follow(self.top.handle(action))

    def update(self) -> None:
        while outcome := self.top.update():
            self.follow(outcome)

    def follow(self, outcome: Outcome) -> None:
        if outcome is None:
            return
        if isinstance(outcome, Scene):
            self._scenes.append(outcome)
        else:
            del self._scenes[-1 if outcome == BACK else 1 :]
        self.top.enter()
        self._screen.show(self.top.group)
        if isinstance(outcome, Action):
            self.handle(outcome)
