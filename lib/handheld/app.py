"""The main loop: actions go to the current scene, which draws itself, then one refresh."""

from __future__ import annotations

import sys
import time

import microcontroller

from board_config import Wiring
from engine.session import BRIGHTNESS, HAS_AB, Session
from engine.slot import Slot
from handheld import ticks
from handheld.buttons import HOLD_B, HOLD_DIRECTION, Buttons
from handheld.layout import Layout
from handheld.play import Play
from handheld.screen import Screen
from handheld.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.network import Network
    from handheld.scene import Animate, Scene

# The panel itself scans about a hundred times a second.
_FRAME_MS = 10
_BRIGHTNESS = (0.1, 0.4, 1.0)


class App:
    scene: Scene

    def __init__(self, wiring: Wiring, screen: Screen) -> None:
        self.screen = screen
        # Only the RP2040 and RP2350 can add to nvm without erasing it.
        appends = sys.platform.upper().startswith("RP2")
        self.session = Session(microcontroller.nvm, appends)  # type: ignore[arg-type]
        self.stage = self._new_stage(self.session.slot)
        if not self.stage.layout.readable:
            # A save from a larger screen.
            self.session.switch_size(4)
        self.network: Network | None = None
        self.animate: Animate = lambda app, direction, turn: app.stage.show()
        self.extras = None
        if wiring["SPEAKER"] or wiring["NEOPIXEL"]:
            from handheld.extras import Extras

            self.extras = Extras(wiring, self.session)
        self.buttons = Buttons(wiring)
        self.dimmed = self.made_garbage = True
        self.stay_awake()

    def run(self) -> None:
        try:
            self.play()
            # The game can be played from here on. The rest loads between frames.
            self.step()
            self.stage.add_panel()
            self.step()
            from handheld.motion import animate

            self.animate = animate
            while self.step():
                pass
            from handheld.idle import Idle

            idle = Idle(self)
            while True:
                if not self.step():
                    idle.pass_time()
        finally:
            self.buttons.stop()
            if self.extras:
                self.extras.stop()
            self.session.save_move()
            self.session.journal.flush()

    def step(self) -> bool:
        """One frame. Returns whether another is wanted at once."""
        started = ticks.now()
        while action := self.buttons.next_action():
            self.session.save_move()
            self.stay_awake()
            if action in ("a", "b", HOLD_B):
                self.session.prefer(HAS_AB, 1)
            if action != HOLD_DIRECTION or not self.session.preferences[HAS_AB]:
                self.scene.handle(action)
        # Saving allocates and stalls the processor, so it waits for the tiles to arrive.
        if not (self.stage.motion and self.stage.motion.sliding):
            self.session.save_move()
        busy = self.scene.update()
        self.screen.refresh()
        if self.extras and self.extras.update(self.stage.slot.game.cells):
            busy = True
        if busy:
            time.sleep(max(0, _FRAME_MS - ticks.since(started)) / 1000)
        return busy

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.screen.show(scene.group)

    def play(self) -> Play:
        scene = Play(self)
        self.show(scene)
        if self.session.slot.game.over:
            scene.end(won=False)
        return scene

    def set_stage(self, slot: Slot) -> Stage:
        if self.stage.layout.size != slot.game.size:
            self.stage = self._new_stage(slot)
            self.stage.add_panel()
        self.stage.slot = slot
        self.stage.cover(None)
        self.stage.show()
        return self.stage

    def stay_awake(self) -> None:
        self.active_at = ticks.now()
        self.made_garbage = True
        if self.dimmed:
            self.brighten()

    def brighten(self) -> None:
        self.dimmed = False
        self.screen.set_brightness(_BRIGHTNESS[self.session.preferences[BRIGHTNESS]])

    def _new_stage(self, slot: Slot) -> Stage:
        return Stage(Layout(self.screen.width, self.screen.height, slot.game.size), slot)
