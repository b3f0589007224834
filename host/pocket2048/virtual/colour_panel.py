"""A colour LCD, decoding the MIPI commands on its bus. Simulator and emulator share it.

The ST7735, ST7789, ILI9341 and GC9107 agree on these commands. Scan order, inversion and gamma are
taken to be right for a board's own panel, where CircuitPython sets them. They can be wrong
on a `WiredPanel`.
"""

import random
from array import array

from PIL import Image, ImageChops

from pocket2048.virtual.boards import Display

RESET, SLEEP_IN, SLEEP_OUT, DISPLAY_OFF, DISPLAY_ON = 0x01, 0x10, 0x11, 0x28, 0x29
COLUMNS, ROWS, WRITE = 0x2A, 0x2B, 0x2C
SCAN_ORDER, INVERSION_OFF, INVERSION_ON = 0x36, 0x20, 0x21
_PIXEL_BYTES = 2


class ColourPanel:
    def __init__(self, display: Display) -> None:
        self.display = display
        # When each visible change arrived, in milliseconds.
        self.changes: list[float] = []
        self.data_bytes = 0
        # Whether memory that was never written has been lit.
        self.showed_snow = False
        # From 0 to 1. It is lit unless a pin darkens it: a wired module pulls that pin high.
        self.backlight = 0.0 if display.chip == "mipi" and "BACKLIGHT" in display.pins else 1.0
        self._width, self._height = self._memory_size()
        self.power_up()

    def power_up(self) -> None:
        length = self._width * self._height * _PIXEL_BYTES
        self._memory = bytearray(random.Random(0).randbytes(length))
        self._unwritten = bytearray(b"\x01" * length)
        self._picture: Image.Image | None = None
        self._reset()

    @property
    def on(self) -> bool:
        return self.awake and self._showing and self.backlight > 0

    @property
    def contrast(self) -> int:
        """The backlight, on the scale of an OLED's contrast."""
        return round(self.backlight * 255)

    def set_backlight(self, share: float, at: float) -> None:
        was_on, self.backlight = self.on, share
        self._note_switch(was_on, at)

    def receive(self, payload: bytes, is_data: bool, at: float, byte_ms: float = 0) -> None:
        """`at` is when the last byte arrived."""
        if not is_data:
            was_on = self.on
            for command in payload:
                self._obey(command)
            self._note_switch(was_on, at)
        elif self._command == WRITE:
            changed = self._store(payload)
            if self.on:
                self.changes += [at - (len(payload) - 1 - index) * byte_ms for index in changed]
        else:
            self._arguments += payload
            if self._command in self._window and len(self._arguments) == 4:
                first, last = self._arguments[:2], self._arguments[2:]
                self._window[self._command] = range(int.from_bytes(first), int.from_bytes(last) + 1)

    def image(self) -> Image.Image:
        """What the panel shows as it sits in its case, in RGB, however dim the backlight is."""
        if not self.on:
            return Image.new("RGB", (self.display.width, self.display.height))
        if self._picture is None:
            # The bus sends each pixel's high byte first, and Pillow wants it last.
            pixels = array("H", self._memory)
            pixels.byteswap()
            size = self._width, self._height
            picture = Image.frombytes("RGB", size, pixels.tobytes(), "raw", "BGR;16")
            self._picture = self._as_seen(picture)
        return self._picture.copy()

    def _memory_size(self) -> tuple[int, int]:
        size = self.display.width, self.display.height
        return size[::-1] if self.display.upright_at % 180 else size

    def _as_seen(self, memory: Image.Image) -> Image.Image:
        return memory.rotate(self.display.upright_at, expand=True)

    def _has_snow(self) -> bool:
        return 1 in self._unwritten

    def _reset(self) -> None:
        self.awake = self._showing = False
        self._window = {COLUMNS: range(self._width), ROWS: range(self._height)}
        self._command, self._arguments, self._written = 0, b"", 0

    def _obey(self, command: int) -> None:
        self._command, self._arguments, self._written = command, b"", 0
        if command == RESET:
            self._reset()
        elif command in (SLEEP_IN, SLEEP_OUT):
            self.awake = command == SLEEP_OUT
        elif command in (DISPLAY_OFF, DISPLAY_ON):
            self._showing = command == DISPLAY_ON

    def _note_switch(self, was_on: bool, at: float) -> None:
        if self.on != was_on:
            self.changes.append(at)
            self.showed_snow |= self.on and self._has_snow()

    def _store(self, data: bytes) -> list[int]:
        """Returns where in the data the first changed row starts and the last one ends, if any."""
        self.data_bytes += len(data)
        columns, rows = self._window[COLUMNS], self._window[ROWS]
        row_bytes = len(columns) * _PIXEL_BYTES
        changed: list[int] = []
        done = 0
        while done < len(data) and columns and rows:
            row, within = divmod(self._written + done, row_bytes)
            piece = data[done : done + row_bytes - within]
            y, x = rows[row % len(rows)], columns.start * _PIXEL_BYTES + within
            # What falls outside the panel is lost.
            visible = piece[: max(0, self._width * _PIXEL_BYTES - x)] if y < self._height else b""
            start = y * self._width * _PIXEL_BYTES + x
            place = slice(start, start + len(visible))
            self._unwritten[place] = bytes(len(visible))
            if self._memory[place] != visible:
                self._memory[place], self._picture = visible, None
                changed += [done, done + len(piece) - 1]
            done += len(piece)
        self._written += len(data)
        return changed[:1] + changed[-1:]


def memory_of(display: Display) -> tuple[int, int]:
    """The chip's columns and rows. An ST7735R is strapped for a size that suits its glass."""
    if display.chip != "st7735r":
        return 240, 320
    if display.width == display.height:
        return 132, 132
    return (132, 162) if display.first_column or display.first_row else (128, 160)


class WiredPanel(ColourPanel):
    """A module that the game starts itself, so its offsets, scan order and colours can be wrong.

    An ST7789 lies as in Waveshare's Pico-LCD-1.3, whose own demo is upright with the scan order
    0x70 and no offset. An ILI9341's glass has its columns reversed, as on Adafruit's.
    """

    _FLIP_ROWS, _FLIP_COLUMNS, _EXCHANGE, _BLUE_FIRST = 0x80, 0x40, 0x20, 0x08

    def receive(self, payload: bytes, is_data: bool, at: float, byte_ms: float = 0) -> None:
        super().receive(payload, is_data, at, byte_ms)
        if self._command == SCAN_ORDER and self._arguments:
            self._scan_order, self._picture = self._arguments[0], None

    def _memory_size(self) -> tuple[int, int]:
        """As it is addressed, where either axis may be the long one."""
        return memory_of(self.display)[1], memory_of(self.display)[1]

    def _reset(self) -> None:
        super()._reset()
        self._scan_order = 0
        self._inverted = False

    def _obey(self, command: int) -> None:
        super()._obey(command)
        if command in (INVERSION_OFF, INVERSION_ON):
            self._inverted, self._picture = command == INVERSION_ON, None

    def _as_seen(self, memory: Image.Image) -> Image.Image:
        glass = self._on_glass(memory)
        if bool(self._scan_order & self._BLUE_FIRST) != self.display.blue_first:
            glass = Image.merge("RGB", glass.split()[::-1])
        return glass if self._inverted == self.display.negative else ImageChops.invert(glass)

    def _has_snow(self) -> bool:
        unwritten = Image.frombytes("L", self._memory_size(), self._unwritten[::_PIXEL_BYTES])
        return self._on_glass(unwritten).getbbox() is not None

    def _on_glass(self, memory: Image.Image) -> Image.Image:
        if self._scan_order & self._EXCHANGE:
            memory = memory.transpose(Image.Transpose.TRANSPOSE)
        memory = memory.crop((0, 0, *memory_of(self.display)))
        if self._scan_order & self._FLIP_COLUMNS:
            memory = memory.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._scan_order & self._FLIP_ROWS:
            memory = memory.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        display = self.display
        x, y = display.first_column, display.first_row
        glass = memory.crop((x, y, x + display.height, y + display.width))
        if display.chip == "ili9341":
            glass = glass.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if display.mirrored:
            glass = glass.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return glass.rotate(270 if display.chip == "st7735r" else 90, expand=True)
