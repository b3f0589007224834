"""Explains faults and crashes."""

from __future__ import annotations

import os
import time
import traceback

from micropython import const

from board_config.settings import DPAD
from board_config.wiring import Wiring, WiringError
from handheld.base import DIM_MS, SLEEP_MS, ms_since, ticks_ms
from handheld.hardware.screen import DIM_PERCENT, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_PAGE_SECONDS = const(2.5)
_PAGE_PERCENT = const(20)
_CRASHES_IN_A_ROW = const(3)
_HEALTHY_SECONDS = const(60)
# What a build of CircuitPython may leave out.
_OPTIONAL_MODULES = const(
    (
        "analogio",
        "bitmaptools",
        "fourwire",
        "i2cdisplaybus",
        "keypad",
        "neopixel_write",
        "pwmio",
    )
)


class Recovery:
    def __init__(self, wiring: Wiring, screen: Screen) -> None:
        self.wiring = wiring
        self.screen = screen
        self._crashes = 0
        self._reported = ""
        self._failed_at = time.monotonic()

    def recover(self, error: Exception) -> bool:
        """Returns, when it is time, whether to start the game again."""
        if time.monotonic() - self._failed_at > _HEALTHY_SECONDS:
            self._crashes = 0
            self._reported = ""
        self._failed_at = time.monotonic()
        if sentence := _describe(error):
            self._explain(sentence)
            return True
        self._crashes += 1
        if self._crashes == _CRASHES_IN_A_ROW:
            return False
        traceback.print_exception(error)
        if self.screen.connected:
            _show(self.screen, f"{type(error).__name__}! Back to your game...", ticks_ms())
        return True

    def _explain(self, sentence: str) -> None:
        if sentence != self._reported:
            self._reported = sentence
            print(sentence)
        # Only a display can appear by itself. Editing a file reloads the program.
        while self.screen.connected:
            since = ticks_ms()
            while ms_since(since) < SLEEP_MS:
                _show(self.screen, sentence, since)
            self.screen.switch_off()
            _sleep_until_pressed(self.wiring)
        time.sleep(1)


class _WhatWorks(Wiring):
    """The wiring without its faulty settings."""

    def __getitem__(self, key: str) -> Any:
        try:
            return super().__getitem__(key)
        except WiringError:
            return None

    def require(self, keys: tuple[str, ...]) -> None:
        pass

    def direction_pins(self) -> tuple[str, ...]:
        return DPAD


def _sleep_until_pressed(wiring: Wiring) -> None:
    try:
        from handheld.hardware.buttons import Buttons

        buttons = Buttons(_WhatWorks(wiring.board, os.getenv))
    except Exception:  # the fault may be here too, and then only a reset or an edit wakes it
        while True:
            time.sleep(60)
    try:
        buttons.sleep_until_pressed()
    finally:
        buttons.stop()


def _describe(error: Exception) -> str | None:
    """The sentence for a fault that the owner can mend, or None for a bug."""
    if isinstance(error, WiringError):
        return str(error)
    if isinstance(error, MemoryError):
        return "Too little memory to start: run pocket2048 flash, without --source."
    if isinstance(error, ValueError) and ".mpy" in str(error):
        return "An .mpy file does not suit this CircuitPython: run pocket2048 flash --source."
    if not isinstance(error, ImportError) or "'" not in str(error):
        return None
    name = str(error).split("'")[1]
    if name.startswith("adafruit"):
        return f"{name} is missing: copy it to lib or run pocket2048 flash."
    if name.split(".")[0] in ("board_config", "engine", "handheld"):
        return f"{name} is missing: copy the game again."
    if name == "terminalio":
        # Some translations have no room for it.
        return "This CircuitPython has no terminalio: install your board's English build."
    if name in _OPTIONAL_MODULES:
        return f"This CircuitPython has no {name}: use a supported board, with 9.2.1 or later."
    return None


def _show(screen: Screen, sentence: str, since: int) -> None:
    """Shows each screenful once."""
    try:
        from handheld.view.layout import layout_for
        from handheld.view.text import pages
    except ImportError:
        # What is missing may be what draws this page. The console has the sentence.
        time.sleep(_PAGE_SECONDS)
        return
    layout = layout_for(screen.width, screen.height, screen.is_colour)
    for page in pages(layout, "Problem", sentence):
        screen.set_brightness(_PAGE_PERCENT if ms_since(since) < DIM_MS else DIM_PERCENT)
        screen.show(page)
        screen.restart()
        time.sleep(_PAGE_SECONDS)
