"""The scenes that are open. The game is at the bottom, and the top one has the screen."""

import gc
import sys

from micropython import const

from handheld.common import Action
from handheld.hardware import Screen
from handheld.scenes import BACK, Outcome, Scene

_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(140)
# A button that is down for longer is being sat on, and must not keep the device awake.
_REPEAT_UNTIL_MS = const(15_000)
# No scene imports these, so they are forgotten too.
_START = const(("board_config", "handheld.hardware.", "handheld.start"))


class Stack:
    def __init__(self, screen: Screen, game: Scene) -> None:
        self.screen = screen
        self.scenes = [game]
        self.modules = set(sys.modules)
        for part in _START:
            self.modules -= {name for name in self.modules if name.startswith(part)}
        self.show()

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def at_home(self) -> bool:
        return len(self.scenes) == 1

    def handle(self, action: Action) -> None:
        """A scene may hand back an action, which is then the game's to play."""
        outcome: Outcome = action
        while isinstance(outcome, Action):
            outcome = self.answer(outcome)
            self.follow(outcome)

    def answer(self, action: Action) -> Outcome:
        """A call of its own, because a running call keeps alive any scene that it has touched."""
        if action.held and action.name != "b":
            return self.top.hold(action)
        if action.name in self.top.repeats and not action.repeated:
            self._repeating = action.name
            self._repeat_at = _REPEAT_AFTER_MS
        return self.top.handle(action)

    def next_repeat(self) -> Action | None:
        """Only the scene that took a tap gets its repeats."""
        ms_down = self.top.context.buttons.ms_down(self._repeating)
        if not self._repeat_at <= ms_down < _REPEAT_UNTIL_MS:
            return None
        self._repeat_at = ms_down + _REPEAT_EVERY_MS
        action = Action(self._repeating)
        action.repeated = True
        return action

    def update(self) -> None:
        while outcome := self.top.update():
            self.follow(outcome)
            if isinstance(outcome, Action):
                self.handle(outcome)

    def follow(self, outcome: Outcome) -> None:
        """Opens a scene, or closes one or all."""
        if outcome is None:
            return
        if isinstance(outcome, Scene):
            self.top.leave()
            self.scenes.append(outcome)
        else:
            staying = len(self.scenes) - 1 if outcome == BACK else 1
            del self.scenes[staying:]
        self.show()

    def show(self) -> None:
        self.forget_modules()
        self._repeating = ""
        self._repeat_at = _REPEAT_AFTER_MS
        stage = self.top.context.stage
        if self.top.group is not stage.group:
            stage.put_away()
        self.top.enter()
        self.screen.show(self.top.group)

    def keep(self, name: str) -> None:
        """Loads this module, and what it needs, never to be forgotten."""
        __import__(name)
        self.modules = set(sys.modules)

    def forget_modules(self) -> None:
        """The one rule about memory. Code that is still in use is kept alive by its objects."""
        # A package holds its modules too, so they go first.
        for name in sorted(set(sys.modules) - self.modules, reverse=True):
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if package:
                delattr(sys.modules[package], module)
        gc.collect()
