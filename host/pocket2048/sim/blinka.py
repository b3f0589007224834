"""Blinka's displayio, cut off from real hardware and corrected where the device differs.

Every use of Blinka's private parts is in this file.
"""

import importlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from typing import Any

from pocket2048.sim import clock

_MODULES = ("displayio", "busdisplay", "i2cdisplaybus", "fourwire", "bitmaptools", "terminalio")
_COMMAND = 0


@cache
def load() -> SimpleNamespace:
    # Blinka's own pin modules look for a board as they are imported.
    stand_ins = {
        "busio": SimpleNamespace(I2C=object, SPI=object),
        "digitalio": SimpleNamespace(),
        "microcontroller": SimpleNamespace(Pin=object),
    }
    sys.modules.update(stand_ins)  # type: ignore[arg-type]
    try:
        blinka = SimpleNamespace(**{name: importlib.import_module(name) for name in _MODULES})
    finally:
        for name in stand_ins:
            del sys.modules[name]
    # Importing it starts a thread that refreshes displays in real time.
    blinka.displayio._stop_background()
    # Each simulated device keeps its own displays.
    blinka.displayio.allocate_display = blinka.displayio.allocate_display_bus = lambda _: None
    # The drivers' pauses pass in virtual time.
    blinka.busdisplay.time = blinka.fourwire.time = SimpleNamespace(
        sleep=lambda seconds: clock.current().spend(seconds * 1000),
        monotonic=lambda: clock.current().now / 1000,
    )
    # Otherwise every display would claim the one splash screen.
    blinka.busdisplay.circuitpython_splash._in_group = True
    _repaint_moved_tiles(blinka.displayio.TileGrid)
    _address_sh1106_columns(sys.modules["displayio._displaycore"]._DisplayCore)
    _check_writes(blinka.displayio.Bitmap, blinka.displayio.TileGrid)
    blinka.bitmaptools = _checked_bitmaptools(blinka.bitmaptools)
    return blinka


def i2c_bus(i2c: Any, address: int) -> Any:
    """Blinka's fails on a command with data, and raises at a NACK, which the device ignores."""
    bus = load().i2cdisplaybus.I2CDisplayBus(i2c, device_address=address)

    def send(kind: int, _: int, data: bytes, command: int | None = None) -> None:
        data = bytes(data if command is None else [command, *data])
        commands = b"".join(bytes((0x80, byte)) for byte in data) if kind == _COMMAND else None
        with suppress(OSError):
            i2c.writeto(address, b"\x40" + data if commands is None else commands)

    bus._send = send
    return bus


def four_wire(
    spi: Any, command: Any, chip_select: Any, baudrate: int, mode: tuple[int, int]
) -> Any:
    """Its constructor would reach for Blinka's own digitalio."""
    bus = object.__new__(load().fourwire.FourWire)
    vars(bus).update(_spi=spi, _dc=command, _chip_select=chip_select, _reset=None)
    vars(bus).update(_frequency=baudrate, _polarity=mode[0], _phase=mode[1])
    return bus


def bus_display(take_backlight: Callable[[Any], Callable[[float], None]]) -> Any:
    """Blinka would drive the backlight with its own pwmio, and does not raise if there is none."""
    plain = load().busdisplay.BusDisplay

    def start(self: Any, *arguments: Any, backlight_pin: Any = None, **options: Any) -> None:
        self._light = lambda share: None
        plain.__init__(self, *arguments, **options)
        if backlight_pin is not None:
            self._light = take_backlight(backlight_pin)
            self._light(self.brightness)
        elif "brightness_command" not in options:
            self._light = _refuse_brightness

    def set_brightness(self: Any, share: float) -> None:
        plain.brightness.fset(self, share)
        self._light(share)

    members = {"__init__": start, "brightness": plain.brightness.setter(set_brightness)}
    return type("BusDisplay", (plain,), members)


def _refuse_brightness(share: float) -> None:
    raise RuntimeError("Brightness not adjustable")


def _repaint_moved_tiles(tile_grid: Any) -> None:
    """Blinka leaves a ghost of a tile that moves after `root_group` was set."""
    prepare = tile_grid._prepare_full_refresh

    def prepare_full_refresh(self: Any) -> None:
        prepare(self)
        self._needs_refresh = False

    tile_grid._prepare_full_refresh = prepare_full_refresh


def _address_sh1106_columns(core: Any) -> None:
    """Blinka drops the upper half of the column number."""
    set_region = core.set_region_to_update

    def set_region_to_update(self: Any, area: Any) -> None:
        set_region(self, area)
        if self.sh1107_addressing:
            self._bus.send(0x10 | (area.x1 + self.colstart) >> 4, b"")

    core.set_region_to_update = set_region_to_update


def _check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise ValueError(f"{name} must be {low}-{high}")


def _check_writes(bitmap: Any, tile_grid: Any) -> None:
    """Blinka accepts pixels and tiles that are out of range. The device raises."""
    set_pixel, set_tile = bitmap.__setitem__, tile_grid.__setitem__

    def checked_pixel(self: Any, index: int | tuple[int, int], value: int) -> None:
        x, y = index if isinstance(index, tuple) else divmod(index, self.width)[::-1]
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("pixel coordinates out of bounds")
        _check_range("value", value, 0, self._bitmask)
        set_pixel(self, index, value)

    def checked_tile(self: Any, index: int | tuple[int, int], value: int) -> None:
        _check_range("tile", value, 0, self._tiles_in_bitmap - 1)
        set_tile(self, index, value)

    bitmap.__setitem__, tile_grid.__setitem__ = checked_pixel, checked_tile


def _checked_bitmaptools(tools: Any) -> SimpleNamespace:
    """Blinka clips regions that are out of range. The device raises."""

    def check_region(bitmap: Any, x1: int, y1: int, x2: int | None, y2: int | None) -> None:
        for axis, first, last, limit in (("x", x1, x2, bitmap.width), ("y", y1, y2, bitmap.height)):
            _check_range(f"{axis}1", first, 0, limit)
            _check_range(f"{axis}2", limit if last is None else last, first, limit)

    def fill_region(bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        check_region(bitmap, x1, y1, x2, y2)
        _check_range("value", value, 0, bitmap._bitmask)
        tools.fill_region(bitmap, x1, y1, x2, y2, value)

    def blit(target: Any, source: Any, x: int, y: int, **options: Any) -> None:
        _check_range("x", x, 0, target.width)
        _check_range("y", y, 0, target.height)
        get = options.get
        check_region(source, get("x1", 0), get("y1", 0), get("x2"), get("y2"))
        tools.blit(target, source, x, y, **options)

    checked = {"fill_region": fill_region, "blit": blit}
    return SimpleNamespace(**vars(tools) | checked)
