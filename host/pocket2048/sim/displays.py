"""The display modules of one simulated device: Blinka's drawing on our virtual buses."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from pocket2048.sim import blinka
from pocket2048.sim.circuit import Circuit
from pocket2048.sim.peripherals import I2C, SPI, DigitalInOut, Part
from pocket2048.virtual.boards import Display
from pocket2048.virtual.colour_panel import DISPLAY_ON, SLEEP_OUT, ColourPanel
from pocket2048.virtual.rig import Pin


class Displays:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        # The display's bus and pins stay claimed until release_displays, even across a reload.
        self.parts: list[Part] = []
        self._inherited = False
        self.built_in: Any = None
        self._bus_display = blinka.bus_display(self._take_backlight)

    def modules(self) -> dict[str, Any]:
        real = blinka.load()
        names = ("Bitmap", "ColorConverter", "Group", "Palette", "TileGrid")
        drawing = {name: getattr(real.displayio, name) for name in names}
        return {
            "displayio": SimpleNamespace(**drawing, release_displays=self._release),
            "i2cdisplaybus": SimpleNamespace(I2CDisplayBus=self._i2c_bus),
            "fourwire": SimpleNamespace(FourWire=self._four_wire),
            "busdisplay": SimpleNamespace(BusDisplay=self._bus_display),
            "bitmaptools": real.bitmaptools,
            "terminalio": real.terminalio,
        }

    def start_built_in(self, display: Display) -> None:
        pins = {name: Pin(gpio, f"DISPLAY_{name}") for name, gpio in display.pins.items()}
        bus = self._four_wire(
            SPI(self._circuit, pins["SCK"], pins["MOSI"]),
            command=pins["DC"],
            chip_select=pins["CS"],
            reset=pins["RESET"],
            baudrate=display.frequency,
        )
        start = self._start_lcd if display.is_colour else self._start_oled
        self.built_in = start(display, bus)
        # That was CircuitPython's doing, before any program could act.
        self._circuit.panel.showed_snow = False
        self._inherited = True

    def _start_lcd(self, display: Display, bus: Any) -> Any:
        gpio = display.pins.get("BACKLIGHT")
        size = display.width, display.height
        width, height = size[::-1] if (display.rotation - display.upright_at) % 180 else size
        lcd = self._bus_display(
            bus,
            bytes((SLEEP_OUT, 0, DISPLAY_ON, 0)),
            width=width,
            height=height,
            rotation=display.rotation,
            backlight_pin=None if gpio is None else Pin(gpio, "BACKLIGHT"),
        )
        # In place of the console, which CircuitPython would draw.
        lcd.root_group = blinka.load().displayio.Group()
        lcd.refresh()
        return lcd

    def _take_backlight(self, pin: Pin) -> Callable[[float], None]:
        circuit, panel = self._circuit, self._circuit.panel
        self.parts.append(Part(circuit, pin))

        def light(share: float) -> None:
            if isinstance(panel, ColourPanel) and circuit.is_wired(BACKLIGHT=pin):
                panel.set_backlight(share, circuit.clock.now)

        return light

    def _start_oled(self, display: Display, bus: Any) -> Any:
        paged = display.chip == "sh1106"
        return self._bus_display(
            bus,
            (b"" if paged else b"\x20\x01\x00\x8d\x01\x14") + b"\xa1\x00\xc8\x00\xaf\x00",
            width=display.height if display.rotation % 180 else display.width,
            height=display.width if display.rotation % 180 else display.height,
            rotation=display.rotation,
            colstart=display.first_column,
            rowstart=64 - display.height,
            color_depth=1,
            grayscale=True,
            pixels_in_byte_share_row=False,
            set_column_command=0x21,
            set_row_command=0x22,
            brightness_command=0x81,
            single_byte_bounds=True,
            data_as_commands=True,
            SH1107_addressing=paged,
        )

    def survive_reload(self) -> None:
        self._inherited = True
        self._circuit.claimed = {pin.gpio for part in self.parts for pin in part.pins}

    def _release(self) -> None:
        # A bus made by the running program stays that program's to release.
        for part in self.parts[0 if self._inherited else 1 :]:
            part.deinit()
        self.parts = []
        self._inherited = False

    def _adopt(self, *parts: Part) -> None:
        if self.parts:
            raise RuntimeError("Too many display busses; forgot displayio.release_displays() ?")
        self.parts = list(parts)

    def _i2c_bus(self, i2c: I2C, *, device_address: int, reset: Pin | None = None) -> Any:
        outputs = self._pulse(reset)
        i2c.try_lock()
        answers = i2c.probe(device_address)
        i2c.unlock()
        if not answers:
            for output in outputs:
                output.value = False
                output.deinit()
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        self._adopt(i2c, *outputs)
        return blinka.i2c_bus(i2c, device_address)

    def _four_wire(
        self,
        spi: SPI,
        *,
        command: Pin,
        chip_select: Pin | None,
        reset: Pin | None = None,
        baudrate: int = 10_000_000,
        polarity: int = 0,
        phase: int = 0,
    ) -> Any:
        outputs = [DigitalInOut(self._circuit, pin) for pin in (command, chip_select) if pin]
        self._adopt(spi, *outputs, *self._pulse(reset))
        select = outputs[1] if chip_select else SimpleNamespace()
        return blinka.four_wire(spi, outputs[0], select, baudrate, (polarity, phase))

    def _pulse(self, reset: Pin | None) -> list[DigitalInOut]:
        if reset is None:
            return []
        output = DigitalInOut(self._circuit, reset)
        for level in (False, True):
            output.value = level
        return [output]
