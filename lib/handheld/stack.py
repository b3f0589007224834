"""The scenes that are open. The game is at the bottom, and the top one has the screen."""

from __future__ import annotations

import gc
import sys

from micropython import const

from handheld.base import Action
from handheld.scenes import BACK, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.hardware.screen import Screen
    from handheld.scenes import Outcome

_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(140)
# A button that is down for longer is being sat on, and must not keep the device awake.
_REPEAT_UNTIL_MS = const(15_000)
# Enough to load the largest scene, with room to spare.
_ENOUGH_BYTES = const(42_000)


class Stack:
    _repeating: str
    _repeat_at: int

    def __init__(self, screen: Screen, game: Scene) -> None:
        self._screen = screen
        self._scenes = [game]
        self._modules_of_the_game = set(sys.modules)
        self._show_top()

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    @property
    def at_home(self) -> bool:
        return len(self._scenes) == 1

    def handle(self, action: Action) -> None:
        if action.name in self.top.repeats and not (action.held or action.repeated):
            self._repeating = action.name
            self._repeat_at = _REPEAT_AFTER_MS
        self.follow(self.top.handle(action))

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

    def follow(self, outcome: Outcome) -> None:
        if outcome is None:
            return
        if isinstance(outcome, Scene):
            self._scenes.append(outcome)
        elif outcome == BACK:
            self._scenes.pop()
        else:
            self._scenes = self._scenes[:1]
        self._show_top()
        self._forget_scenes_if_short()
        if isinstance(outcome, Action):
            self.handle(outcome)

    def _show_top(self) -> None:
        self._repeating = ""
        self._repeat_at = _REPEAT_AFTER_MS
        self.top.enter()
        self._screen.show(self.top.group)

    def _forget_scenes_if_short(self) -> None:
        """The code of every scene does not fit at once. An open scene holds on to its own."""
        gc.collect()
        if gc.mem_free() >= _ENOUGH_BYTES:  # type: ignore[attr-defined]
            return
        for name in set(sys.modules) - self._modules_of_the_game:
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if package in self._modules_of_the_game:
                delattr(sys.modules[package], module)
