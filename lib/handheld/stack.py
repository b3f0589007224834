"""The scenes that are open, and the one place that decides which of them a press is for."""

import sys
from collections import namedtuple

from micropython import const

from engine.rules import DIRECTIONS
from handheld import memory
from handheld.common import Action, ms_between, ticks_ms
from handheld.hardware import Screen
from handheld.scenes import BACK, Link, Outcome, Scene

_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(140)
# A button that is down for longer is being sat on, and must not keep the device awake.
_REPEAT_UNTIL_MS = const(15_000)
# A press that comes sooner than this after the last is part of the same run of presses.
_PAUSE_BEFORE_DIRECTION_MS = const(350)
_PAUSE_BEFORE_A_OR_B_MS = const(200)

# What stands in the stack for a closed scene: its module and class, and where the player was in it.
_Bookmark = namedtuple("_Bookmark", ("module", "class_name", "place"))


class Stack:
    """The game is at the bottom. The scene on top has the screen, and gets the presses.

    A tap goes to the top scene, unless that is settling or wants it only on release. The hold
    and the repeats of a tap go only to the scene that took it.
    """

    def __init__(self, screen: Screen, game: Scene) -> None:
        self.screen = screen
        self.top = game
        # What going back leads to, from the game upwards.
        self.under: list[Scene | _Bookmark] = []
        self._game = game
        self._buttons = game.context.buttons
        self._last_press_at = ticks_ms()
        # The latest tap that was for the top scene, and whether it still waits for its release.
        self._tap: Action | None = None
        self._awaits_release = False
        self._repeat_at = _REPEAT_AFTER_MS
        self._next: Scene | Link | _Bookmark | None = None
        self._show(game)

    @property
    def at_home(self) -> bool:
        """Whether the game is on top."""
        return not self.under

    def handle(self, action: Action) -> None:
        """Gives a press to the top scene, if it was meant for that."""
        if action.is_direction_held():
            if self._tap and self._tap.name == action.name:
                self._awaits_release = False
                self._deliver(action)
            return
        self._deliver_awaited_tap()
        self._open_next()
        if self._is_stray(action):
            self._tap = None
        elif action.name in self.top.acts_on_release and self._buttons.is_down(action.name):
            self._tap = action
            self._awaits_release = True
        else:
            self._deliver(action)

    def next_repeat(self) -> Action | None:
        """The latest tap again, if it is time to repeat it."""
        if not self._tap or self._tap.name not in self.top.repeats:
            return None
        ms_down = self._buttons.ms_down(self._tap.name)
        if not self._repeat_at <= ms_down < _REPEAT_UNTIL_MS:
            return None
        self._repeat_at = ms_down + _REPEAT_EVERY_MS
        action = Action(self._tap.name, self._tap.at)
        action.repeated = True
        return action

    def update(self) -> None:
        """Lets the top scene draw. It may open or close scenes meanwhile."""
        if self._tap and not self._buttons.is_down(self._tap.name):
            self._deliver_awaited_tap()
        self._open_next()
        while outcome := self.top.update():
            self.follow(outcome)
            if isinstance(outcome, Action):
                self._deliver(outcome)
            self._open_next()

    def follow(self, outcome: Outcome) -> None:
        """Opens a scene, or closes one or all, as a scene has asked."""
        if outcome is None:
            return
        if isinstance(outcome, Scene):
            self._cover_top()
            self._show(outcome)
        elif isinstance(outcome, Link):
            self._cover_top()
            self._close_for(outcome)
        elif outcome == BACK:
            self._close_for(self.under.pop())
        else:
            self.under.clear()
            self._next = None
            self._show(self._game)

    def _is_stray(self, action: Action) -> bool:
        """Whether a settling scene should miss this press, as one that was already under way."""
        pause = ms_between(self._last_press_at, action.at)
        self._last_press_at = action.at
        scene = self.top
        if not scene.settling_ms:
            return False
        if action.name not in DIRECTIONS:
            is_stray = pause < _PAUSE_BEFORE_A_OR_B_MS
        else:
            is_early = ms_between(scene.settling_since, action.at) < scene.settling_ms
            is_stray = is_early or pause < _PAUSE_BEFORE_DIRECTION_MS
        if not is_stray:
            scene.settling_ms = 0
        return is_stray

    def _deliver_awaited_tap(self) -> None:
        if self._tap and self._awaits_release:
            self._awaits_release = False
            self._deliver(self._tap)

    def _deliver(self, action: Action) -> None:
        """Gives the action to the top scene. If that hands one back, the game gets it."""
        outcome: Outcome = action
        while isinstance(outcome, Action):
            outcome = self._ask_top(outcome)
            self.follow(outcome)

    def _ask_top(self, action: Action) -> Outcome:
        # This is a call of its own, because a running call keeps alive any scene it has touched.
        if action.is_direction_held():
            return self.top.hold(action)
        if not action.repeated:
            self._tap = action
            self._repeat_at = _REPEAT_AFTER_MS
        return self.top.handle(action)

    def _cover_top(self) -> None:
        """Puts the top scene under the next. One that can be built again is closed meanwhile."""
        scene = self.top
        scene.leave()
        place = scene.place()
        if place is None:
            self.under.append(scene)
        else:
            self.under.append(_Bookmark(type(scene).__module__, type(scene).__name__, place))

    def _close_for(self, following: Scene | Link | _Bookmark) -> None:
        """Lets go of the top scene. The following one opens when the stack is next called.

        Until this call has returned, the collector would find the old scene among the stale words
        of the processor's stack, and keep it.
        """
        self.top = self._game
        self.screen.show(self._game.group)
        self._tap = None
        self._next = following

    def _open_next(self) -> None:
        """Opens the scene that `_close_for` has left waiting, if there is one."""
        following = self._next
        self._next = None
        if isinstance(following, Link):
            self._show(self._build(*following))
        elif isinstance(following, _Bookmark):
            scene = self._build(following.module, following.class_name, ())
            scene.go_to(following.place)
            self._show(scene)
        elif following:
            self._show(following)

    def _build(self, module: str, class_name: str, arguments: tuple[object, ...]) -> Scene:
        self._game.stage.put_away()
        memory.unload_scenes()
        __import__(module)
        scene: Scene = getattr(sys.modules[module], class_name)(self._game.context, *arguments)
        return scene

    def _show(self, scene: Scene) -> None:
        """Makes this the top scene."""
        self.top = scene
        # This comes first, because the display keeps the last picture alive.
        self.screen.show(scene.group)
        self._tap = None
        self._awaits_release = False
        if scene.group is not self._game.group:
            self._game.stage.put_away()
        memory.unload_scenes()
        scene.enter()
