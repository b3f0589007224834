"""The main loop: actions go to the top scene, everything draws itself, then one refresh."""

from __future__ import annotations

import gc
import sys
import time

import microcontroller
from micropython import const

from board_config.wiring import Wiring
from engine.session import Session
from handheld.base import ms_since, ticks_ms
from handheld.hardware.buttons import Buttons
from handheld.hardware.screen import Screen
from handheld.idle import Idle
from handheld.scenes import Context
from handheld.scenes.play import Play
from handheld.stack import Stack
from handheld.view.layout import Grid, Layout
from handheld.view.stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.hardware.battery import Battery
    from handheld.hardware.extras import Extras

# The panel itself scans about a hundred times a second.
_FRAME_MS = const(10)


class App:
    def __init__(self, wiring: Wiring, screen: Screen, layout: Layout, locked: bool) -> None:
        """Returns with the game on the screen."""
        self.screen = screen
        self.extras: Extras | None = None
        self.battery: Battery | None = None
        self.buttons = Buttons(wiring)
        try:
            self._start_optional_parts(wiring)
            self.session = _open_session(wiring, layout)
            # Made among the garbage of the save's replay, what lasts would cut the heap in pieces.
            gc.collect()
            self.stage = Stage(layout, self.session.preferences)
            context = Context(self.session, self.stage, self.buttons, self.extras)
            self.stack = Stack(screen, Play(context))
            self.idle = Idle(context, screen, self.stack)
            self.stack.show_top()
            if locked:
                self.idle.lock()
            self._step()
        except Exception:
            self._free_the_pins()
            raise

    def run(self) -> None:
        try:
            while True:
                if not self._step():
                    self.idle.pass_time()
                    if self.battery:
                        self.stage.panel.mark_battery(self.battery.is_low())
        finally:
            self._free_the_pins()
            self.session.flush()

    def _start_optional_parts(self, wiring: Wiring) -> None:
        if wiring["SPEAKER"] or wiring["NEOPIXEL"]:
            from handheld.hardware import extras

            self.extras = extras.Extras(wiring)
        if wiring["BATTERY"]:
            from handheld.hardware import battery

            self.battery = battery.Battery(wiring)

    def _free_the_pins(self) -> None:
        for part in (self.buttons, self.extras, self.battery):
            if part:
                part.stop()

    def _step(self) -> bool:
        """One frame. Returns whether another is wanted at once."""
        started = ticks_ms()
        session = self.session
        stage = self.stage
        stack = self.stack
        while action := self.buttons.next_action() or stack.next_repeat():
            # A press lands the tiles of the move before it.
            session.commit()
            if action.name in ("a", "b"):
                session.note("has_" + action.name, 1)
            stack.handle(action)
            self.idle.stay_awake()
            self.screen.schedule_restart()
        # Saving allocates and stalls the processor, so it waits for the tiles to arrive.
        if not stage.sliding:
            session.commit()
        landed = stage.moving and not stage.sliding
        stage.update()
        stack.update()
        stage.panel.mark_unsaved(session.has_unsaved_play)
        self.screen.refresh(landed)
        if stack.top.busy:
            self.idle.stay_awake()
        sounding = self.extras is not None and self.extras.update(stage.slot.game.cells)
        busy = sounding or stage.moving or stack.top.busy
        if busy:
            time.sleep(max(0, _FRAME_MS - ms_since(started)) / 1000)
        return busy


def _open_session(wiring: Wiring, layout: Layout) -> Session:
    nvm: bytearray | None = microcontroller.nvm  # type: ignore[assignment]
    # Only the RP2040 and RP2350 can add to nvm without erasing it, and have a spare sector.
    if sys.platform.upper().startswith("RP2"):
        from handheld.hardware import spare

        session = Session(nvm, appends=True, spare=spare)
    else:
        session = Session(nvm, appends=False)
    session.repair()
    if not Grid(layout, session.slot.game.size).readable:
        # A save from a larger screen.
        session.switch_size(4)
    if wiring["DISPLAY"] != "builtin":
        # Whoever wired a piezo wants to hear it. A ready-made handheld starts silent.
        session.preferences.defaults["sound"] = 1
    return session
