"""A colour LCD, and its backlight."""

import time

from micropython import const

from handheld.hardware import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pwmio import PWMOut

# The MIPI commands, which the ST7735, ST7789, ILI9341 and GC9107 share.
_SLEEP_IN = const(0x10)
_SLEEP_OUT = const(0x11)
_DISPLAY_OFF = const(0x28)
_DISPLAY_ON = const(0x29)
# What the boards' own start-up sequences allow at least, for the panel's voltages to rise.
_WAKE_SECONDS = const(0.12)
# Light sleep stops the PWM where it is, and a new duty cycle waits for the next period.
_SETTLE_SECONDS = const(0.01)
# Unlike an OLED, an LCD cannot be read at a hundredth of its light.
_FAINTEST = const(0.05)


class Lcd(Screen):
    """A colour screen. It is dimmed by its backlight, and sleeps by its controller."""

    is_colour = True
    dimmable = True
    # That of a wired panel. A built-in display drives its own.
    backlight: "PWMOut | None" = None
    _is_asleep = False

    def restart(self) -> None:
        super().restart()
        self._wake()

    def set_brightness(self, percent: int) -> None:
        if percent != self._percent:
            self._percent = percent
            if self._is_running:
                self._wake()

    def switch_off(self) -> None:
        self._is_running = False
        self._is_asleep = True
        self._set_backlight(0)
        self.display.bus.send(_DISPLAY_OFF, b"")
        self.display.bus.send(_SLEEP_IN, b"")
        time.sleep(_SETTLE_SECONDS)

    def leave(self) -> None:
        """Lights it fully, so that the next program does not find it dark."""
        super().leave()
        self._percent = 100
        self._wake()

    def _wake(self) -> None:
        if self._is_asleep:
            self.display.bus.send(_SLEEP_OUT, b"")
            time.sleep(_WAKE_SECONDS)
            self.display.bus.send(_DISPLAY_ON, b"")
            self._is_asleep = False
        self._set_backlight(max(self._percent / 100, _FAINTEST) if self.dimmable else 1)

    def _set_backlight(self, brightness: float) -> None:
        if self.backlight:
            self.backlight.duty_cycle = int(brightness * 0xFFFF)
            return
        try:
            self.display.brightness = brightness
        except RuntimeError:  # the backlight has no pin, as on the uGame22
            pass
