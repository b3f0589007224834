"""The OLED, whichever it is: starting it, showing a picture, and switching it off."""

from __future__ import annotations

import displayio

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


class Screen:
    _display: BusDisplay

    def __init__(self, wiring: Wiring) -> None:
        self.connected = False
        self._wiring, self._bus = wiring, Bus(wiring)

    def connect(self) -> None:
        wiring = self._wiring
        if not self.connected:
            driver = __import__(
                "handheld.hardware.displays." + wiring["DISPLAY"], None, None, ("start",)
            )
            self._display = display = driver.start(wiring, self._bus)
            display.auto_refresh = False
            self.width, self.height = display.width, display.height
            self.connected = True
            self._brightness = -1
            display.rotation = wiring["ROTATION"]
        # A sleeping display stays off across a reload.
        self.switch(on=True)

    def check_connection(self) -> None:
        self.connected = False
        self._bus.require_answer()
        self.connected = True

    def show(self, group: displayio.Group) -> None:
        self._display.root_group = group

    def repaint(self) -> None:
        """Makes the next refresh send the whole screen, as one area."""
        group = self._display.root_group
        self._display.root_group = None  # type: ignore[assignment]
        self._display.root_group = group

    def refresh(self) -> None:
        self._display.refresh()

    def set_brightness(self, percent: int) -> None:
        if percent != self._brightness:
            self._brightness = percent
            self._display.brightness = percent / 100

    def switch(self, on: bool) -> None:
        self._display.bus.send(0xAF if on else 0xAE, b"")
