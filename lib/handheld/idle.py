"""What happens while nobody presses anything: chores, then dimming, then sleep."""

from __future__ import annotations

import gc
import time

import microcontroller
import supervisor
from micropython import const

from handheld.base import DIM_MS, ms_since, ticks_ms
from handheld.hardware.screen import DIM_PERCENT, Screen
from handheld.scenes import HOME, Context
from handheld.stack import Stack

_PAUSED_MS = const(500)
_CHORES_MS = const(2000)
_BUTTON_TEST_SECONDS = const(2)
# time.sleep spins through its last millisecond, so short naps cost power. They are for while
# someone is playing.
_PLAYING_MS = const(4000)
_SHORT_NAP_SECONDS = const(0.001)
_LONG_NAP_SECONDS = const(0.02)


class Idle:
    def __init__(self, context: Context, screen: Screen, stack: Stack) -> None:
        self.context = context
        self.session = context.session
        self.buttons = context.buttons
        self.screen = screen
        self.stack = stack
        self._chores_at = ticks_ms()
        self._save_problem: str | None = None
        reasons = microcontroller.ResetReason
        # A SAMD51 always says UNKNOWN.
        self._just_powered_on = (
            microcontroller.cpu.reset_reason in (reasons.POWER_ON, reasons.UNKNOWN)
            and supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        )
        self.stay_awake()

    def stay_awake(self) -> None:
        self._active_at = ticks_ms()
        self._made_garbage = True
        self._dimmed = False
        self.screen.set_brightness(self.session.preferences["brightness"])

    def pass_time(self) -> None:
        if self._made_garbage and not self.buttons.waiting():
            self._made_garbage = False
            self.collect()
        quiet = ms_since(self._active_at)
        if quiet >= _PAUSED_MS and self._did_chore(quiet):
            return
        if quiet >= self.stack.top.awake_ms:
            self._sleep()
        elif quiet >= DIM_MS and not self._dimmed:
            self._dimmed = True
            self.screen.set_brightness(DIM_PERCENT)
            self.session.flush(is_quiet=True)
        elif quiet < _PLAYING_MS:
            self.buttons.nap(_SHORT_NAP_SECONDS, 100)
        else:
            self.buttons.nap(_LONG_NAP_SECONDS, 20)

    def collect(self) -> None:
        """Collected now, garbage cannot delay the next move."""
        gc.collect()

    def lock(self) -> None:
        from handheld.scenes.lock import Lock

        self.stack.follow(HOME)
        self.stack.follow(Lock(self.context))

    def _sleep(self) -> None:
        self.screen.switch_off()
        self.session.flush()
        if extras := self.context.extras:
            extras.go_dark()
        self.buttons.sleep_until_pressed(lightly=not extras or extras.survive_sleep)
        if self.stack.top.is_lock or self.session.preferences["auto_lock"]:
            self.lock()
        self.stay_awake()

    def _did_chore(self, quiet: int) -> bool:
        self.screen.restart_if_scheduled()
        if self._wants_button_test():
            self._just_powered_on = False
            # The way back for a button that has broken: one that works is noted again when pressed.
            self.session.note("has_a", 0)
            self.session.note("has_b", 0)
            from handheld.scenes.posters import ButtonTest

            self.stack.follow(ButtonTest(self.context))
        elif self.session.problem != self._save_problem and self.stack.at_home:
            self._save_problem = self.session.problem
            if self._save_problem:
                self._say(self._save_problem)
        elif self.session.preferences.noted("damaged") and self.stack.at_home:
            self._say("Part of the save was damaged")
            self.session.note("damaged", 0)
            self.session.flush()
        elif min(quiet, ms_since(self._chores_at)) >= _CHORES_MS:
            self._chores_at = ticks_ms()
            self.screen.check_connection()
        else:
            return False
        return True

    def _say(self, notice: str) -> None:
        from handheld.scenes.notice import Notice

        print(notice)
        self.stack.follow(Notice(self.context, notice))

    def _wants_button_test(self) -> bool:
        return (
            self._just_powered_on
            and self.buttons.held_since_start()
            and time.monotonic() >= _BUTTON_TEST_SECONDS
        )
