"""What happens while nobody presses anything: chores, then dimming, then sleep."""

import time

import microcontroller
import supervisor
from micropython import const

from handheld import memory
from handheld.common import DIM_MS, ms_since, ticks_ms
from handheld.hardware import DIM_PERCENT, Hardware
from handheld.scenes import HOME, Context, Notice
from handheld.stack import Stack

_PAUSED_MS = const(500)
_CHECK_MS = const(2000)
_BUTTON_TEST_SECONDS = const(2)
# time.sleep spins through its last millisecond, so short naps cost power. They are for while
# someone is playing.
_PLAYING_MS = const(4000)
_SHORT_NAP_SECONDS = const(0.001)
_LONG_NAP_SECONDS = const(0.02)


class Idle:
    def __init__(self, context: Context, hardware: Hardware, stack: Stack) -> None:
        self.context = context
        self.session = context.session
        self.buttons = context.buttons
        self.hardware = hardware
        self.screen = stack.screen
        self.stack = stack
        self.has_screen = True
        self._checked_at = ticks_ms()
        # The trouble with the save that the player was last told of.
        self.problem: str | None = None
        run_reason = supervisor.runtime.run_reason
        reasons = microcontroller.ResetReason
        # A SAMD51 always says UNKNOWN.
        self._just_powered_on = (
            microcontroller.cpu.reset_reason in (reasons.POWER_ON, reasons.UNKNOWN)
            and run_reason == supervisor.RunReason.STARTUP
        )
        was_locked = self.session.preferences.remembered("locked")
        self.session.remember("locked", 0)
        # The lock outlasts a fault, but not switching off.
        if was_locked and run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
            self.lock()
        self.stay_awake()

    def stay_awake(self) -> None:
        self.started = ticks_ms()
        self._made_garbage = True
        self.dim = False
        self.screen.set_brightness(self.session.preferences["brightness"])

    def pass_time(self) -> None:
        if self._made_garbage and not self.buttons.waiting():
            self._made_garbage = False
            self.collect()
        quiet = ms_since(self.started)
        if quiet >= _PAUSED_MS and self._did_chore(quiet):
            return
        if quiet >= self.stack.top.awake_ms:
            self.sleep()
        elif quiet >= DIM_MS and not self.dim:
            self.dim = True
            self.screen.set_brightness(DIM_PERCENT)
            self.session.flush(is_quiet=True)
        elif quiet < _PLAYING_MS:
            self.buttons.nap(_SHORT_NAP_SECONDS, 100)
        else:
            self.buttons.nap(_LONG_NAP_SECONDS, 20)
        if battery := self.hardware.battery:
            self.context.stage.panel.mark_battery(battery.is_low())

    def collect(self) -> None:
        """Collected now, garbage cannot delay the next move."""
        memory.collect()

    def lock(self) -> None:
        from handheld.scenes.lock import Lock

        self.stack.follow(HOME)
        self.stack.follow(Lock(self.context))

    def sleep(self) -> None:
        self.screen.switch_off()
        self.hardware.switch_off()
        self.session.flush()
        speaker = self.hardware.speaker
        self.buttons.sleep_until_pressed(lightly=not speaker or speaker.survives_sleep)
        if self.stack.top.is_lock or self.session.preferences["auto_lock"]:
            self.lock()
        self.stay_awake()

    def _did_chore(self, quiet: int) -> bool:
        session = self.session
        self.screen.rest()
        is_held = self._just_powered_on and self.buttons.held_since_start
        if is_held and time.monotonic() >= _BUTTON_TEST_SECONDS:
            self._just_powered_on = False
            # The way back for a button that has broken: one that works is noted again when pressed.
            session.remember("has_a", 0)
            session.remember("has_b", 0)
            from handheld.scenes.button_test import ButtonTest

            self.stack.follow(ButtonTest(self.context))
        elif session.problem != self.problem and self.stack.at_home:
            self.problem = session.problem
            if self.problem:
                self.notice(self.problem)
        elif session.preferences.remembered("damaged") and self.stack.at_home:
            self.notice("Part of the save was damaged")
            session.remember("damaged", 0)
            session.flush()
        elif self.hardware.unused_settings and self.stack.at_home:
            self._tell_of_unused_settings()
        elif min(quiet, ms_since(self._checked_at)) >= _CHECK_MS:
            self._checked_at = ticks_ms()
            self.has_screen = self.screen.answers()
        else:
            return False
        return True

    def _tell_of_unused_settings(self) -> None:
        keys = self.hardware.unused_settings
        self.hardware.unused_settings = ()
        names = ", _".join(keys)
        print(f"POCKET2048_{names} does not apply to this display: remove it from settings.toml.")
        text = "Not for this display: " + keys[0].replace("_", " ")
        self.stack.follow(Notice(self.context, text))

    def notice(self, text: str) -> None:
        print(text)
        self.stack.follow(Notice(self.context, text))
