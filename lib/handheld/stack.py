"""The scenes that are open. The game is at the bottom, and the top one has the screen."""

import sys
from collections import namedtuple

from micropython import const

from handheld import memory
from handheld.common import Action
from handheld.hardware import Screen
from handheld.scenes import BACK, Outcome, Scene

_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(140)
# A button that is down for longer is being sat on, and must not keep the device awake.
_REPEAT_UNTIL_MS = const(15_000)

# What stands in the stack for a closed scene: its module and class, and where the player was in it.
_Bookmark = namedtuple("_Bookmark", ("module", "class_name", "place"))


class Stack:
    def __init__(self, screen: Screen, game: Scene) -> None:
        self.screen = screen
        self.game = game
        self.top = game
        # What going back leads to, from the game upwards.
        self.under: list[Scene | _Bookmark] = []
        self.show()

    @property
    def at_home(self) -> bool:
        return not self.under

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
            self.cover_top()
            self.top = outcome
        elif outcome == BACK:
            self.uncover()
        else:
            self.under.clear()
            self.top = self.game
        self.show()

    def cover_top(self) -> None:
        """Puts the top scene under the next. One that can be built again is closed meanwhile."""
        scene = self.top
        scene.leave()
        place = scene.place()
        if place is None:
            self.under.append(scene)
        else:
            self.under.append(_Bookmark(type(scene).__module__, type(scene).__name__, place))

    def uncover(self) -> None:
        """Closes the top scene, and brings back the one under it."""
        under = self.under.pop()
        if isinstance(under, Scene):
            self.top = under
            return
        # The closing scene's memory is freed first, for the one that comes back.
        self.top = self.game
        self.screen.show(self.game.group)
        memory.unload_scenes()
        __import__(under.module)
        self.top = getattr(sys.modules[under.module], under.class_name)(self.game.context)
        self.top.go_to(under.place)

    def show(self) -> None:
        # First, because the display keeps the last picture alive.
        self.screen.show(self.top.group)
        self._repeating = ""
        self._repeat_at = _REPEAT_AFTER_MS
        if self.top.group is not self.game.group:
            self.game.stage.put_away()
        memory.unload_scenes()
        self.top.enter()
