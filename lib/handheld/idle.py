"""What happens while nobody presses anything: chores, then dimming, then sleep."""

import time

import microcontroller
import supervisor
from micropython import const

from handheld import memory
from handheld.common import DIM_MS, ms_since, ticks_ms
from handheld.hardware import DIM_PERCENT, Hardware
from handheld.scenes import HOME, Context, Notice, link
from handheld.stack import Stack

_PAUSED_MS = const(500)
_CHECK_MS = const(2000)
_BUTTON_TEST_SECONDS = const(2)
# time.sleep spins through its last millisecond, so short naps cost power. They are for while
# someone is playing.
_PLAYING_MS = const(4000)
_SHORT_NAP_SECONDS = const(0.001)
_LONG_NAP_SECONDS = const(0.02)
# What the save remembers until the player has been told of it.
_NEWS = {
    "damaged": "Part of the save was damaged",
    "unreplayed": "Your last moves could not be replayed",
}


class Idle:
    """Uses the time between presses, and saves power once they stop."""

    def __init__(self, context: Context, hardware: Hardware, stack: Stack) -> None:
        self._context = context
        self._session = context.session
        self._buttons = context.buttons
        self._hardware = hardware
        self._screen = stack.screen
        self._stack = stack
        self.has_screen = True
        self._checked_at = ticks_ms()
        # The trouble with the save that the player was last told of.
        self._told_problem: str | None = None
        run_reason = supervisor.runtime.run_reason
        reasons = microcontroller.ResetReason
        # A SAMD51 always says UNKNOWN.
        self._just_powered_on = (
            microcontroller.cpu.reset_reason in (reasons.POWER_ON, reasons.UNKNOWN)
            and run_reason == supervisor.RunReason.STARTUP
        )
        was_locked = self._session.preferences.remembered("locked")
        self._session.remember("locked", 0)
        # The lock outlasts a fault, but not switching off.
        if was_locked and run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
            self.lock()
        self.stay_awake()

    def stay_awake(self) -> None:
        """Starts the wait for dimming and sleep afresh."""
        self._last_press_at = ticks_ms()
        self._made_garbage = True
        self._is_dim = False
        self._screen.set_brightness(self._session.preferences["brightness"])

    def pass_time(self) -> None:
        """Does one chore, or dims, or sleeps, or else naps until there may be a press."""
        if self._made_garbage and not self._buttons.waiting():
            self._made_garbage = False
            self._collect_garbage()
        quiet = ms_since(self._last_press_at)
        if quiet >= _PAUSED_MS and self._did_chore(quiet):
            return
        if quiet >= self._stack.top.awake_ms:
            self._sleep()
        elif quiet >= DIM_MS and not self._is_dim:
            self._is_dim = True
            self._screen.set_brightness(DIM_PERCENT)
            self._session.flush(is_quiet=True)
        elif quiet < _PLAYING_MS:
            self._buttons.nap(_SHORT_NAP_SECONDS, 100)
        else:
            self._buttons.nap(_LONG_NAP_SECONDS, 20)
        if battery := self._hardware.battery:
            self._context.stage.panel.mark_battery(battery.is_low())

    def _collect_garbage(self) -> None:
        """Collects garbage now, so that it cannot delay the next move."""
        memory.tidy()

    def lock(self) -> None:
        """Closes any scene, and locks the buttons."""
        self._stack.follow(HOME)
        self._stack.follow(link("lock", "Lock"))

    def _sleep(self) -> None:
        """Saves, switches everything off, and returns after a press."""
        self._screen.switch_off()
        self._hardware.switch_off()
        self._session.flush()
        speaker = self._hardware.speaker
        self._buttons.sleep_until_pressed(lightly=not speaker or speaker.survives_sleep)
        if self._stack.top.is_lock or self._session.preferences["auto_lock"]:
            self.lock()
        self.stay_awake()

    def _did_chore(self, quiet: int) -> bool:
        """Does one thing that was waiting for a pause in play. Returns whether there was any."""
        session = self._session
        self._screen.rest()
        is_held = self._just_powered_on and self._buttons.held_since_start
        if is_held and time.monotonic() >= _BUTTON_TEST_SECONDS:
            self._just_powered_on = False
            # The way back for a broken button. One that works is known again once it is pressed.
            session.remember("has_a", 0)
            session.remember("has_b", 0)
            from handheld.scenes.button_test import ButtonTest

            self._stack.follow(ButtonTest(self._context))
        elif session.problem != self._told_problem and self._stack.at_home:
            self._told_problem = session.problem
            if self._told_problem:
                self.notice(self._told_problem)
        elif (news := self._untold_news()) and self._stack.at_home:
            self.notice(_NEWS[news])
            session.remember(news, 0)
            session.flush()
        elif (key := self._hardware.unused_setting) and self._stack.at_home:
            self._hardware.unused_setting = ""
            text = "Not for this display: " + key.replace("_", " ")
            self._stack.follow(Notice(self._context, text))
        elif min(quiet, ms_since(self._checked_at)) >= _CHECK_MS:
            self._checked_at = ticks_ms()
            self.has_screen = self._screen.answers()
        else:
            return False
        return True

    def _untold_news(self) -> str | None:
        for key in _NEWS:
            if self._session.preferences.remembered(key):
                return key
        return None

    def notice(self, text: str) -> None:
        """Tells the player something, on the screen and on the console."""
        print(text)
        self._stack.follow(Notice(self._context, text))
