"""Starts the display that the wiring names. A build may lack a bus, so each is imported late."""

import time

import displayio
from busdisplay import BusDisplay
from micropython import const

from board_config.panels import LCD_CHIPS, OLEDS
from board_config.settings import I2C_PINS
from board_config.wiring import Wiring
from handheld.hardware import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# A 72x40 panel is dim without it, and CircuitPython leaves it off on the Thumby.
_INTERNAL_REFERENCE = const(b"\xad\x30")
# As long as u8g2 waits after a reset. I2CDisplayBus would probe at once, before some answer.
_START_UP_SECONDS = const(0.1)


def start_display(wiring: Wiring) -> Screen:
    """Starts the screen, or raises the WiringError that says why it cannot."""
    if wiring["DISPLAY"] == "builtin":
        return _start_built_in(wiring)
    wiring.require(wiring.display_pins())
    # A display, and so its bus, outlives the program that made it.
    displayio.release_displays()
    if wiring["DISPLAY"] not in LCD_CHIPS:
        return _start_oled(wiring)
    from handheld.hardware import wired_lcd

    screen = wired_lcd.start(wiring, _open_spi)
    screen.dimmable = wiring["DIMMABLE"]
    return screen


def _start_built_in(wiring: Wiring) -> Screen:
    """Takes over the display that CircuitPython has started, and turns it upright."""
    display = getattr(wiring.board, "DISPLAY", None)
    if not display:
        raise wiring.fault("no built-in", ("DISPLAY",))
    if not isinstance(display, BusDisplay):
        raise wiring.fault("odd built-in", ())
    is_colour = True
    try:
        # A display does not tell its depth, but only a 16-bit one will hand over a row of pixels.
        display.fill_row(0, bytearray(2 * display.width + 2))
    except ValueError:
        is_colour = False
    # An earlier program may have turned it. The game lies along the longer side.
    if display.height > display.width:
        # The Sprig's screen is upright at 270.
        quarter_turn = 270 if is_colour else 90
        display.rotation = 0 if display.rotation % 180 else quarter_turn
    elif display.rotation == 180 and not is_colour:
        display.rotation = 0
    if is_colour:
        from handheld.hardware.lcd import Lcd

        screen = Lcd(display)
        screen.dimmable = wiring["DIMMABLE"]
        return screen
    from handheld.hardware.oled import Oled

    is_small = (display.width, display.height) == (72, 40)
    return Oled(display, _INTERNAL_REFERENCE if is_small else b"")


def _start_oled(wiring: Wiring) -> Screen:
    from handheld.hardware.oled import Oled

    chip = wiring["DISPLAY"]
    width = wiring["WIDTH"]
    height = wiring["HEIGHT"]
    controller = next(each for each in OLEDS if each.name == chip)
    offset = _column_offset(wiring, chip, width, height, controller.columns)
    registers = controller.set_up + _panel_registers(wiring, chip, width, height, offset)
    i2c = None
    address = 0
    if wiring.display_pins() == I2C_PINS:
        bus, i2c, address, wires = _open_i2c(wiring)
    else:
        bus, wires = _open_spi(wiring, 8_000_000)
    # The SSD1306's driver chooses the offset itself, and places only these sizes properly.
    has_driver = (width, offset) == (128, 0) or (width, height, offset) in (
        (72, 40, 28),
        (64, 48, 32),
    )
    display: BusDisplay
    if chip == "ssd1306" and has_driver:
        from adafruit_displayio_ssd1306 import SSD1306

        _clear_memory(bus, i2c, address, b"\x20\x02", 8)
        display = SSD1306(bus, width=width, height=height, auto_refresh=False)
    elif chip == "sh1107":
        from adafruit_displayio_sh1107 import SH1107

        _clear_memory(bus, i2c, address, b"\x20", 16)
        display = SH1107(bus, offset, rotation=90, width=width, height=height, auto_refresh=False)
    else:
        # It is sent no start-up sequence, and stays off.
        display = BusDisplay(
            bus,
            b"\xae\x00",
            width=width,
            height=height,
            colstart=offset,
            color_depth=1,
            grayscale=True,
            pixels_in_byte_share_row=False,
            set_column_command=0x21,
            set_row_command=0x22,
            data_as_commands=True,
            single_byte_bounds=True,
            brightness_command=0x81,
            SH1107_addressing=chip == "sh1106",
            auto_refresh=False,
        )
    screen = Oled(display, registers)
    screen.is_wired = True
    screen.i2c = i2c
    screen.address = address
    screen.wires = wires
    if chip == "sh1106":
        # Its converter may be started only while the panel is off. A reset leaves it on too.
        screen.send(b"\xad\x8b")
    return screen


def _column_offset(wiring: Wiring, chip: str, width: int, height: int, columns: int) -> int:
    """Where the panel begins in the chip's memory."""
    unused = columns - width
    fits = height <= 64 and height % 8 == 0
    usual = unused // 2
    if chip == "sh1107":
        fits = width == 128 and height in (64, 128)
        usual = 96 if height == 64 else 0
    elif chip == "ssd1305":
        usual = 4 if height == 32 else 0
    if not fits:
        raise wiring.fault("impossible size", ("WIDTH", "HEIGHT", "DISPLAY"), chip, width, height)
    offset: int | None = wiring["COLUMN_OFFSET"]
    if offset and chip != "sh1107" and offset > unused:
        fault = "offset too large" if unused else "no room for an offset"
        raise wiring.fault(fault, ("COLUMN_OFFSET",), unused)
    return usual if offset is None else offset


def _panel_registers(wiring: Wiring, chip: str, width: int, height: int, offset: int) -> bytes:
    """How the panel is bonded to the chip: its rows, their order, and its first column."""
    if chip == "sh1107":
        return bytes((0xA8, height - 1, 0xD3, offset, 0xA1 if wiring["MIRROR"] else 0xA0))
    alternate = wiring["COM_PINS"] == "alternate"
    if wiring["COM_PINS"] == "auto":
        alternate = chip != "ssd1306" or height > 32 or width <= 64
    rows = 0x12 if alternate else 0x02
    registers = bytes((0xA8, height - 1, 0xDA, rows, 0xA0 if wiring["MIRROR"] else 0xA1))
    if chip == "ssd1306" and width == 72:
        registers += _INTERNAL_REFERENCE
    return registers


def _clear_memory(bus: "Any", i2c: "Any", address: int, mode: bytes, pages: int) -> None:
    """Blanks an OLED's memory, which is random at power-on and which Adafruit's drivers light.

    `mode` is the commands that make the chip take a page at a time.
    """
    for command in b"\xae" + mode:
        bus.send(command, b"")
    for page in range(pages):
        if i2c:
            # Here `send` cannot carry data. Each 80 marks one command, and 40 the data.
            try:
                i2c.try_lock()
                i2c.writeto(
                    address, bytes((0x80, 0xB0 | page, 0x80, 0x10, 0x80, 0, 0x40)) + bytes(128)
                )
            except OSError:  # a display that has gone is noticed at the first pause
                pass
            finally:
                i2c.unlock()
        else:
            bus.send(0xB0 | page, b"")
            bus.send(0x10, b"")
            bus.send(0x00, bytes(128))


def _open_i2c(wiring: Wiring) -> "tuple[Any, Any, int, object]":
    """Opens I2C. Returns the display's bus, the I2C under it, its address, and its reset pin."""
    import busio
    import digitalio
    from i2cdisplaybus import I2CDisplayBus

    address = wiring["ADDRESS"]
    frequency = wiring["FREQUENCY"]
    pin = wiring["RESET"]
    try:
        i2c = busio.I2C(wiring["SCL"], wiring["SDA"], frequency=frequency)
    except RuntimeError:
        raise wiring.fault("no pull-ups", ()) from None
    except ValueError:
        raise wiring.fault("pins are not I2C", I2C_PINS) from None
    reset = None
    if pin:
        try:
            reset = digitalio.DigitalInOut(pin)
        except ValueError as error:
            raise wiring.fault("reset pin in use", ("RESET",), error) from None
        reset.switch_to_output(False)
        time.sleep(0.001)
        reset.switch_to_output(True)
        time.sleep(_START_UP_SECONDS)
    for candidate in (address,) if address else (0x3C, 0x3D):
        try:
            return I2CDisplayBus(i2c, device_address=candidate), i2c, candidate, reset
        except ValueError:
            pass
    # The display may yet be plugged in, and then these are opened again.
    i2c.deinit()
    if reset:
        reset.deinit()
    if address:
        raise wiring.fault("wrong address", ("ADDRESS",), address)
    raise wiring.fault("nothing answers", ())


def _open_spi(wiring: Wiring, baudrate: int) -> "tuple[Any, object]":
    """Opens SPI. Returns the display's bus, and the SPI under it, which FourWire does not keep."""
    import busio
    from fourwire import FourWire

    reset = wiring["RESET"]
    baudrate = wiring["FREQUENCY"] or baudrate
    try:
        spi = busio.SPI(wiring["SCK"], wiring["MOSI"])
    except ValueError:
        raise wiring.fault("pins are not SPI", ("SCK", "MOSI")) from None
    # An LCD with no CS pin keeps in step only if the clock rests high: SPI mode 3. FourWire would
    # raise the clock only after the reset, and the panel would count that edge as a bit.
    rests_high = 1 if wiring["DISPLAY"] in LCD_CHIPS and not wiring["CS"] else 0
    spi.try_lock()
    spi.configure(baudrate=baudrate, polarity=rests_high, phase=rests_high)
    spi.unlock()
    bus = FourWire(
        spi,
        command=wiring["DC"],
        chip_select=wiring["CS"],
        reset=reset,
        baudrate=baudrate,
        polarity=rests_high,
        phase=rests_high,
    )
    return bus, spi
