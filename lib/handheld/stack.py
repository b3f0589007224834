"""The scenes that are open. The game is at the bottom, and the top one has the screen."""

from __future__ import annotations

import gc
import sys

from micropython import const

from handheld.base import Action
from handheld.scenes import BACK, Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.hardware.screen import Screen
    from handheld.scenes import Outcome

_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(140)
# A button that is down for longer is being sat on, and must not keep the device awake.
_REPEAT_UNTIL_MS = const(15_000)
# Enough to load the largest scene, with room to spare.
_ENOUGH_BYTES = const(38_000)
_ONLY_FOR_STARTING = const(
    (
        "board_config.settings",
        "engine.save.mend",
        "engine.save.older",
    )
)


class Stack:
    def __init__(self, screen: Screen, game: Scene) -> None:
        self.screen = screen
        self._scenes = [game]
        self._repeating = ""
        self._repeat_at = _REPEAT_AFTER_MS
        # For each open scene, the modules that were loaded for it.
        self.modules = [[name for name in sys.modules if name not in _ONLY_FOR_STARTING]]
        self._forget_other_modules()

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    @property
    def at_home(self) -> bool:
        return len(self._scenes) == 1

    def handle(self, action: Action) -> None:
        self.follow(self._ask_top(action))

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
        while outcome := self._ask_top(None):
            self.follow(outcome)

    def follow(self, outcome: Outcome) -> None:
        while outcome is not None:
            if isinstance(outcome, Scene):
                self._open(outcome)
            else:
                self._close(staying=len(self._scenes) - 1 if outcome == BACK else 1)
            self.show_top()
            outcome = self._ask_top(outcome) if isinstance(outcome, Action) else None

    def show_top(self) -> None:
        self._repeating = ""
        stage = self.top.context.stage
        if self.top.group is not stage.group:
            stage.put_away()
        self.top.enter()
        self.screen.show(self.top.group)

    def _ask_top(self, action: Action | None) -> Outcome:
        """A call of its own, as CircuitPython keeps alive whatever a running call has touched."""
        if action is None:
            return self.top.update()
        if action.name in self.top.repeats and not (action.held or action.repeated):
            self._repeating = action.name
            self._repeat_at = _REPEAT_AFTER_MS
        return self.top.handle(action)

    def _open(self, scene: Scene) -> None:
        self.top.leave()
        self._scenes.append(scene)
        self.modules.append(self._other_modules())

    def _close(self, staying: int) -> None:
        while len(self._scenes) > staying:
            self._scenes.pop()
            self.modules.pop()
        gc.collect()
        if gc.mem_free() < _ENOUGH_BYTES:  # type: ignore[attr-defined]
            self._forget_other_modules()
            gc.collect()

    def _other_modules(self) -> list[str]:
        """Those that are loaded, and that no open scene has claimed."""
        claimed = [name for names in self.modules for name in names]
        return [name for name in sys.modules if name not in claimed]

    def _forget_other_modules(self) -> None:
        """The code of every scene does not fit at once."""
        for name in self._other_modules():
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if package in sys.modules:
                delattr(sys.modules[package], module)
