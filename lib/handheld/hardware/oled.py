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
    # Only a wired panel can come loose, and only on I2C can it be asked.
    is_wired = False
    i2c: I2C | None = None
    address = 0
    # The first press since the last restart.
    pressed_at: int | None = None

    def __init__(self, display: BusDisplay, registers: bytes) -> None:
        """`registers` are the commands that set up all that the picture needs."""
        super().__init__(display)
        self.registers = registers
        self.started = ticks_ms()

    def refresh(self, landed: bool = False) -> None:
        patience = _DUE_MS if landed else _OVERDUE_MS
        if self.pressed_at is not None and ms_since(self.pressed_at) >= patience:
            self.running = False
        super().refresh()

    def restart(self) -> None:
        """It causes no flicker."""
        self.send(self.registers)
        self.display.brightness = self.brightness / 100
        super().restart()
        self.send(b"\xaf")
        self.pressed_at = None
        self.started = ticks_ms()

    def set_brightness(self, percent: int) -> None:
        if percent != self.brightness:
            self.brightness = percent
            self.display.brightness = percent / 100

    def switch_off(self) -> None:
        self.running = False
        self.send(b"\xae")

    def note_press(self) -> None:
        if self.pressed_at is None and self.is_wired:
            self.pressed_at = ticks_ms()

    def rest(self) -> None:
        if self.pressed_at is not None and ms_since(self.started) >= _RESTART_GAP_MS:
            self.restart()

    def answers(self) -> bool:
        if not self.i2c:
            return True
        self.i2c.try_lock()
        try:
            return self.i2c.probe(self.address)
        finally:
            self.i2c.unlock()

    def send(self, commands: bytes) -> None:
        if self.i2c:
            self.display.bus.send(commands[0], commands[1:])
        else:
            # On SPI, `send` would take all but the first byte for pixels.
            for command in commands:
                self.display.bus.send(command, b"")
