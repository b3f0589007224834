"""A one-bit OLED, which is started again now and then in case a wire has been loose."""

from busdisplay import BusDisplay
from busio import I2C
from micropython import const

from handheld.common import ms_since, ticks_ms
from handheld.hardware import Screen

# A loose wire resets the panel, and neither bus reports that. So every press calls for a restart,
# which takes as long as drawing the whole screen. It is done in the next pause in play, at most
# this often:
_RESTART_GAP_MS = const(1300)
# If there is no pause, it is done this long after the press, between two slides:
_DUE_MS = const(1000)
# And if the tiles never rest, it is done in any frame:
_OVERDUE_MS = const(1700)


class Oled(Screen):
    """A one-bit screen. A wired one is set up again after each press, in case it lost power."""

    # Only a wired panel can come loose, and only on I2C can it be asked.
    is_wired = False
    i2c: I2C | None = None
    address = 0
    # The first press since the last restart.
    _first_press_at: int | None = None

    def __init__(self, display: BusDisplay, registers: bytes) -> None:
        """`registers` are the commands that set up all that the picture needs."""
        super().__init__(display)
        self._registers = registers
        self._restarted_at = ticks_ms()

    def refresh(self, landed: bool = False) -> None:
        patience = _DUE_MS if landed else _OVERDUE_MS
        if self._first_press_at is not None and ms_since(self._first_press_at) >= patience:
            self._is_running = False
        super().refresh()

    def restart(self) -> None:
        """Sends the set-up and the picture again, without flicker."""
        self.send(self._registers)
        self.display.brightness = self._percent / 100
        super().restart()
        self.send(b"\xaf")
        self._first_press_at = None
        self._restarted_at = ticks_ms()

    def set_brightness(self, percent: int) -> None:
        if percent != self._percent:
            self._percent = percent
            self.display.brightness = percent / 100

    def switch_off(self) -> None:
        self._is_running = False
        self.send(b"\xae")

    def on_press(self) -> None:
        if self._first_press_at is None and self.is_wired:
            self._first_press_at = ticks_ms()

    def rest(self) -> None:
        if self._first_press_at is not None and ms_since(self._restarted_at) >= _RESTART_GAP_MS:
            self.restart()

    def answers(self) -> bool:
        if not self.i2c:
            return True
        try:
            self.i2c.try_lock()
            return self.i2c.probe(self.address)
        finally:
            self.i2c.unlock()

    def send(self, commands: bytes) -> None:
        """Sends these bytes to the controller as commands."""
        if self.i2c:
            self.display.bus.send(commands[0], commands[1:])
        else:
            # On SPI, `send` would take all but the first byte for pixels.
            for command in commands:
                self.display.bus.send(command, b"")
