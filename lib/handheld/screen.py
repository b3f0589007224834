"""The OLED: finding it, and switching it on and off."""

from __future__ import annotations

import busio
import displayio
from i2cdisplaybus import I2CDisplayBus

from board_config import I2C_PINS, Wiring, WiringError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

PALETTE = displayio.Palette(2)
PALETTE[1] = 0xFFFFFF

_NO_DISPLAY = (
    "No display answers on I2C: check its four wires, and that SDA and SCL are not swapped."
)


class Screen:
    display: BusDisplay

    def __init__(self, wiring: Wiring) -> None:
        self.connected = False
        self._wiring = wiring
        self._i2c: busio.I2C | None = None
        self._address = 0

    def connect(self) -> None:
        if not self.connected:
            self.display = display = self._open()
            display.auto_refresh = False
            self.width, self.height = display.width, display.height
            self.connected = True
            display.rotation = 180 if self._wiring["ROTATION"] == "180" else 0
        # A sleeping display stays off across a reload.
        self.switch(on=True)

    def check_connection(self) -> None:
        """displayio ignores a display that has gone, so ask."""
        if self._i2c and not _answers(self._i2c, self._address):
            self.connected = False
            raise WiringError(_NO_DISPLAY)

    def show(self, group: displayio.Group) -> None:
        self.display.root_group = group

    def repaint(self) -> None:
        """Makes the next refresh send the whole screen, as one area."""
        group = self.display.root_group
        self.display.root_group = None  # type: ignore[assignment]
        self.display.root_group = group

    def refresh(self) -> None:
        self.display.refresh()

    def set_brightness(self, brightness: float) -> None:
        self.display.brightness = brightness

    def switch(self, on: bool) -> None:
        self.display.bus.send(0xAF if on else 0xAE, b"")

    def _open(self) -> BusDisplay:
        wiring = self._wiring
        pins = wiring.display_pins()
        if pins != I2C_PINS or wiring["DISPLAY"] == "sh1106":
            from handheld import other_displays
        if not pins:
            return other_displays.built_in(wiring)
        wiring.require(pins)
        from adafruit_displayio_ssd1306 import SSD1306

        driver = other_displays.SH1106 if wiring["DISPLAY"] == "sh1106" else SSD1306
        # A display, and so its bus, outlives the program that made it.
        displayio.release_displays()
        bus = self._open_i2c() if pins == I2C_PINS else other_displays.open_spi(wiring)
        return driver(bus, width=128, height=64, auto_refresh=False)

    def _open_i2c(self) -> I2CDisplayBus:
        wiring = self._wiring
        frequency = wiring["FREQUENCY"] or 400_000
        if self._i2c:
            self._i2c.deinit()
        try:
            self._i2c = i2c = busio.I2C(wiring["SCL"], wiring["SDA"], frequency=frequency)
        except RuntimeError:
            raise WiringError(
                "No pull-ups on SDA and SCL: plug in the display, or add 4.7k resistors to 3V3."
            ) from None
        except ValueError:
            raise WiringError(
                "These pins cannot do I2C: set POCKET2048_SDA and _SCL to a free I2C pair."
            ) from None
        address = wiring["ADDRESS"]
        for candidate in (address,) if address else (0x3C, 0x3D):
            if _answers(i2c, candidate):
                self._address = candidate
                return I2CDisplayBus(i2c, device_address=candidate)
        if address:
            raise WiringError(f"No display at {address:#x}: check it or remove POCKET2048_ADDRESS.")
        raise WiringError(_NO_DISPLAY)


def _answers(i2c: busio.I2C, address: int) -> bool:
    i2c.try_lock()
    try:
        i2c.writeto(address, b"")
    except OSError:
        return False
    finally:
        i2c.unlock()
    return True
