"""The wires to the display. A build may lack any bus, so each is imported only where it is used."""

from __future__ import annotations

import displayio
from micropython import const

from board_config.settings import I2C_PINS
from board_config.wiring import Wiring

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    import busio
    from fourwire import FourWire
    from i2cdisplaybus import I2CDisplayBus

    from handheld.hardware.reset import ResetPin

_BLANK_PAGE = b"\x80\x10\x80\x00\x40"  # from column 0, data follows


class Bus:
    link: I2CDisplayBus | FourWire

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.i2c: busio.I2C | None = None
        self._reset: ResetPin | None = None
        self.address = 0

    def open(self) -> I2CDisplayBus | FourWire:
        pins = self.wiring.display_pins()
        self.wiring.require(pins)
        # A display, and so its bus, outlives the program that made it.
        displayio.release_displays()
        if pins == I2C_PINS:
            self.link = self._open_i2c()
        else:
            from handheld.hardware.spi import open_spi

            self.link = open_spi(self.wiring)
        return self.link

    def blank(self, pages: int, page_mode: bytes) -> None:
        """Memory is random at power-on, and Adafruit's drivers light it before any frame."""
        link = self.link
        i2c = self.i2c
        self.send(link, b"\xae" + page_mode)
        for page in range(pages):
            if i2c:
                # Here `send` cannot carry data. Each control byte 80 marks one command.
                _write(i2c, self.address, bytes((0x80, 0xB0 | page)) + _BLANK_PAGE + bytes(128))
            else:
                self.send(link, bytes((0xB0 | page, 0x10)))
                link.send(0x00, bytes(128))

    def send(self, link: I2CDisplayBus | FourWire, commands: bytes) -> None:
        if self.i2c:
            link.send(commands[0], commands[1:])
        else:
            # On SPI, `send` would take all but the first byte for pixels.
            for byte in commands:
                link.send(byte, b"")

    def require_answer(self) -> None:
        """displayio ignores a display that has gone, so ask. Only I2C can tell."""
        if not self.i2c:
            return
        self.i2c.try_lock()
        try:
            answers = self.i2c.probe(self.address)
        finally:
            self.i2c.unlock()
        if not answers:
            raise self.wiring.fault("no answer", ())

    def _open_i2c(self) -> I2CDisplayBus:
        import busio
        from i2cdisplaybus import I2CDisplayBus

        wiring = self.wiring
        frequency = wiring["FREQUENCY"]
        if self.i2c:
            self.i2c.deinit()
        try:
            self.i2c = i2c = busio.I2C(wiring["SCL"], wiring["SDA"], frequency=frequency)
        except RuntimeError:
            raise wiring.fault("pull-ups", ()) from None
        except ValueError:
            raise wiring.fault("not i2c", I2C_PINS) from None
        if wiring["RESET"]:
            from handheld.hardware.reset import ResetPin

            self._reset = self._reset or ResetPin(wiring)
            self._reset.pulse()
        address = wiring["ADDRESS"]
        for candidate in (address,) if address else (0x3C, 0x3D):
            self.address = candidate
            try:
                return I2CDisplayBus(i2c, device_address=candidate)
            except ValueError:
                pass
        if address:
            raise wiring.fault("address", ("ADDRESS",), address)
        raise wiring.fault("no answer", ())


def _write(i2c: busio.I2C, address: int, data: bytes) -> None:
    i2c.try_lock()
    try:
        i2c.writeto(address, data)
    except OSError:  # a display that has gone is noticed by `require_answer`
        pass
    finally:
        i2c.unlock()
