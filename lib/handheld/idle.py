"""What happens while nobody presses anything: chores, then dimming, then sleep."""

from __future__ import annotations

import gc
import time

import microcontroller
import supervisor

from engine.journal import NEWER
from handheld import ticks
from handheld.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App

_PAUSED_MS = 500
_CHORES_MS = 2000
_DIM_MS = 30_000
_SLEEP_MS = 120_000
_BUTTON_TEST_SECONDS = 2
# time.sleep spins through its last millisecond, so shorter naps cost more power.
_NAP_SECONDS = 0.017
# Loaded one at a time, so that a press never waits for all of them.
_PRELOAD = (
    "engine.packing",
    "handheld.overlay",
    "handheld.badges",
    "handheld.ending",
    "adafruit_display_text",
    "adafruit_display_text.label",
    "handheld.words",
    "handheld.lists",
    "handheld.menus",
)


class Idle:
    def __init__(self, app: App) -> None:
        self._app = app
        self._chores_at = ticks.now()
        self._preloaded = 0
        self._save_problem: str | None = None
        self._just_powered_on = (
            microcontroller.cpu.reset_reason == microcontroller.ResetReason.POWER_ON
            and supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        )

    def pass_time(self) -> None:
        app = self._app
        if app.made_garbage:
            # Collected now, it cannot delay the next move.
            app.made_garbage = False
            gc.collect()
        quiet = ticks.since(app.active_at)
        if quiet >= _PAUSED_MS and self._did_chore(quiet):
            return
        if quiet >= _SLEEP_MS:
            from handheld.sleep import sleep_until_pressed

            sleep_until_pressed(app)
        elif quiet >= _DIM_MS and not app.dimmed:
            app.dimmed = True
            app.screen.set_brightness(0)
            app.session.journal.rewrite_if_worn()
        else:
            events = app.buttons.events
            for _ in range(2 if app.buttons.held else 24):
                if events:
                    return
                time.sleep(_NAP_SECONDS)

    def _did_chore(self, quiet: int) -> bool:
        app = self._app
        journal = app.session.journal
        if self._wants_button_test():
            from handheld.button_test import ButtonTest

            self._just_powered_on = False
            app.show(ButtonTest(app))
        elif journal.problem != self._save_problem and isinstance(app.scene, Play):
            self._save_problem = problem = journal.problem
            if problem:
                notice = "Save is newer: not saving" if problem == NEWER else "Cannot save games"
                print(notice)
                app.scene.notify(notice)
        elif self._preloaded < len(_PRELOAD) and not app.buttons.held:
            __import__(_PRELOAD[self._preloaded])
            self._preloaded += 1
            app.made_garbage = True
        elif min(quiet, ticks.since(self._chores_at)) >= _CHORES_MS:
            self._chores_at = ticks.now()
            journal.flush()
            app.screen.check_connection()
        else:
            return False
        return True

    def _wants_button_test(self) -> bool:
        return (
            self._just_powered_on
            and self._app.buttons.held_from_start is not None
            and time.monotonic() >= _BUTTON_TEST_SECONDS
        )
