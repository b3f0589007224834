"""Explains faults and crashes."""

from __future__ import annotations

import time
import traceback

from board_config.wiring import WiringError
from handheld.hardware.screen import Screen
from handheld.view.text import pages

_PAGE_SECONDS = 2.5
_CRASHES_IN_A_ROW = 3
_HEALTHY_SECONDS = 60


class Recovery:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._crashes = 0
        self._reported = ""
        self._failed_at = time.monotonic()

    def recover(self, error: Exception) -> bool:
        """Returns, when it is time, whether to start the game again."""
        if time.monotonic() - self._failed_at > _HEALTHY_SECONDS:
            self._crashes, self._reported = 0, ""
        self._failed_at = time.monotonic()
        if sentence := _describe(error):
            self._explain(sentence)
            return True
        self._crashes += 1
        if self._crashes == _CRASHES_IN_A_ROW:
            return False
        traceback.print_exception(error)
        if self._screen.connected:
            _show(self._screen, f"{type(error).__name__}! Back to your game...")
        return True

    def _explain(self, sentence: str) -> None:
        if sentence != self._reported:
            self._reported = sentence
            print(sentence)
        # Only a display can appear by itself. Editing a file reloads the program.
        while self._screen.connected:
            _show(self._screen, sentence)
        time.sleep(1)


def _describe(error: Exception) -> str | None:
    """The sentence for a fault that the owner can mend, or None for a bug."""
    if isinstance(error, WiringError):
        return str(error)
    if isinstance(error, ValueError) and ".mpy" in str(error):
        return "An .mpy file does not suit this CircuitPython: run pocket2048 flash --source."
    if not isinstance(error, ImportError) or "'" not in str(error):
        return None
    name = str(error).split("'")[1]
    if name.startswith("adafruit"):
        return f"{name} is missing: copy it to lib or run pocket2048 flash."
    if name.split(".")[0] in ("board_config", "engine", "handheld"):
        return f"{name} is missing: copy the game again."
    if name in ("bitmaptools", "keypad", "neopixel_write", "pwmio"):
        return f"This CircuitPython has no {name}: use a supported board, with 9.2.1 or later."
    return None


def _show(screen: Screen, sentence: str) -> None:
    """Shows each screenful once. The message may stay for hours, so it is dim."""
    screen.set_brightness(20)
    for page in pages(sentence, screen.width, screen.height):
        screen.show(page)
        screen.refresh()
        time.sleep(_PAGE_SECONDS)
