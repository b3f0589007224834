"""Explains faults and crashes."""

import os
import time
import traceback

import board
from micropython import const

from board_config.settings import DPAD
from board_config.wiring import Wiring, WiringError
from handheld.common import DIM_MS, SLEEP_MS, ms_since, ticks_ms
from handheld.hardware import DIM_PERCENT, Hardware, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_PAGE_SECONDS = const(2.5)
_PAGE_PERCENT = const(20)
# What a build of CircuitPython may leave out.
_OPTIONAL_MODULES = const(
    (
        "analogio",
        "audiobusio",
        "audiocore",
        "audioio",
        "bitmaptools",
        "fourwire",
        "i2cdisplaybus",
        "keypad",
        "neopixel_write",
        "pwmio",
        "rp2pio",
    )
)


def recover(hardware: Hardware, error: Exception) -> None:
    """Explains an error on the screen and the console, and returns when it is time to reload.

    A crash that a reload has not cured ends the program.
    """
    hardware.switch_off()
    screen = hardware.screen
    sentence = _describe(error)
    if not sentence:
        if not hardware.may_reload():
            raise error
        traceback.print_exception(error)
        if screen:
            _show(screen, f"{type(error).__name__}! Back to your game...", ticks_ms())
        return
    print(sentence)
    if not screen:
        screen = _start_display()
        if not screen:
            # Only a display can appear by itself. Editing a file reloads the program.
            while not _start_display():
                time.sleep(1)
            return
        if hardware.may_reload():
            # It may have been plugged in just now.
            return
    while True:
        since = ticks_ms()
        while ms_since(since) < SLEEP_MS:
            _show(screen, sentence, since)
        screen.switch_off()
        _sleep_until_pressed(hardware)


def _start_display() -> Screen | None:
    try:
        from handheld.hardware.display import start_display

        return start_display(Wiring(board, os.getenv))
    except (ImportError, ValueError, WiringError):
        return None


class _WhatWorks(Wiring):
    """The wiring without its faulty settings, so that the good buttons can be used."""

    def __getitem__(self, key: str) -> "Any":
        try:
            return super().__getitem__(key)
        except WiringError:
            return None

    def require(self, keys: tuple[str, ...]) -> None:
        pass

    def direction_pins(self) -> tuple[str, ...]:
        return DPAD


def _sleep_until_pressed(hardware: Hardware) -> None:
    try:
        from handheld.hardware.connect import start_buttons

        hardware.buttons = hardware.buttons or start_buttons(_WhatWorks(board, os.getenv))
    except Exception:  # the fault may be here too, and then only a reset or an edit wakes it
        while True:
            time.sleep(60)
    hardware.buttons.sleep_until_pressed()


def _describe(error: Exception) -> str | None:
    """The sentence for a fault that the owner can mend, or None for a bug."""
    if isinstance(error, WiringError):
        return str(error)
    if isinstance(error, MemoryError):
        return "Too little memory to start: install the compiled game."
    if isinstance(error, OSError) and ".bin" in str(error):
        return "The game's fonts are missing: copy the game again."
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
    """Shows each screenful of the sentence once."""
    try:
        from handheld.view import Theme
        from handheld.view.measure import layout_for
        from handheld.view.text import pages

        # With a bare theme, since the game's own fonts may be what is missing.
        layout = layout_for(screen.display.width, screen.display.height, screen.is_colour, Theme())
        for page in pages(layout, "Problem", sentence):
            screen.set_brightness(_PAGE_PERCENT if ms_since(since) < DIM_MS else DIM_PERCENT)
            screen.show(page)
            screen.restart()
            time.sleep(_PAGE_SECONDS)
    except (ImportError, MemoryError):
        # What is missing may be what draws this page. The console has the sentence.
        time.sleep(_PAGE_SECONDS)
