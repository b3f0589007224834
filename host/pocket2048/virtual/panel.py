"""An OLED module, decoding the bytes on its bus. Simulator and emulator share it."""

import random
from dataclasses import dataclass

from PIL import Image, ImageChops

from pocket2048.virtual.boards import Display

_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDB), 1)
_WINDOWED = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0xDA: 1}
# How many arguments each command takes. Those of a command that a chip lacks become commands.
_ARGUMENTS = {
    "ssd1306": _WINDOWED | {0x8D: 1, 0xAD: 1},
    "ssd1305": _WINDOWED | {0x82: 1, 0x91: 4, 0xAD: 1, 0xD8: 1},
    "ssd1309": _WINDOWED | {0xFD: 1},
    "sh1106": _SHARED | {0xAD: 1, 0xDA: 1},
    "sh1107": _SHARED | {0xAD: 1, 0xDC: 1},
}
_FLIP_X, _FLIP_Y = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM


@dataclass
class Registers:
    """As after a reset. They outlive a reload of the program."""

    # The chip scans `rows` common lines. On the SH1107 they are columns of its memory.
    rows: int
    pump: bool
    on: bool = False
    contrast: int = 0x7F
    start_line: int = 0
    offset: int = 0
    segments_reversed: bool = False
    commons_reversed: bool = False
    commons_alternate: bool = True
    inverted: bool = False
    all_lit: bool = False
    internal_reference: bool = False
    pump_voltage: int = 2
    page_mode: bool = True


class Panel:
    def __init__(self, display: Display) -> None:
        self.display = display
        # When each visible change arrived, in milliseconds.
        self.changes: list[float] = []
        self.data_bytes = 0
        # Whether memory that was never written has been lit.
        self.showed_snow = False
        # The SH1106's datasheet allows its DC-DC command only while the panel is off.
        self.set_converter_while_lit = False
        self._columns = 132 if display.chip in ("sh1106", "ssd1305") else 128
        self._pages = 16 if display.chip == "sh1107" else 8
        usual = display.chip != "ssd1306" or display.height > 32 or display.width <= 64
        self._rows_alternate = usual if display.rows_alternate is None else display.rows_alternate
        self._noise = random.Random(0)
        self.power_up()

    def power_up(self) -> None:
        self._memory = bytearray(self._noise.randbytes(self._columns * self._pages))
        self._unwritten = bytearray(b"\xff" * len(self._memory))
        self.registers = Registers(self._pages * 8, pump=self.display.chip != "ssd1306")
        self._column = self._page = 0
        self._column_range, self._page_range = (0, self._columns - 1), (0, self._pages - 1)
        self._command: list[int] = []

    @property
    def on(self) -> bool:
        return self.registers.on and self.registers.pump

    @property
    def contrast(self) -> int:
        """As seen: a 72x40 panel has no resistor to set its current, and needs the internal one."""
        starved = self.display.width == 72 and not self.registers.internal_reference
        return self.registers.contrast // (4 if starved else 1)

    def receive_i2c(self, message: bytes, at: float, byte_ms: float = 0) -> None:
        """A control byte says command or data, and whether it covers one byte or the rest."""
        while message:
            end = 2 if message[0] & 0x80 else len(message)
            self.receive(message[1:end], bool(message[0] & 0x40), at, byte_ms)
            message = message[end:]

    def receive(self, payload: bytes, is_data: bool, at: float, byte_ms: float = 0) -> None:
        """`at` is when the last byte arrived."""
        if is_data:
            changed = self._store(payload)
            if self.on and changed:
                self.changes += [
                    at - (len(payload) - 1 - i) * byte_ms for i in (changed[0], changed[-1])
                ]
            return
        was_on = self.on
        for byte in payload:
            self._take_command_byte(byte)
        if self.on != was_on:
            self.changes.append(at)
            self.showed_snow |= self.on and bool(self._visible_part(self._unwritten).getbbox())

    def image(self) -> Image.Image:
        """What the panel shows, in one bit per pixel. Contrast 0 is black, as on some modules."""
        image = self._visible_part(self._memory)
        if not (self.on and self.contrast):
            return Image.new("1", image.size)
        if self.registers.all_lit:
            return Image.new("1", image.size, 255)
        return ImageChops.invert(image) if self.registers.inverted else image

    def _visible_part(self, memory: bytearray) -> Image.Image:
        registers, display = self.registers, self.display
        columns = b"".join(memory[x :: self._columns] for x in range(self._columns))
        # From here on, each row of the image is one common line.
        image = Image.frombytes("1", (self._pages * 8, self._columns), columns, "raw", "1;R")
        if display.chip != "sh1107":
            image = image.transpose(Image.Transpose.TRANSPOSE)
        image = ImageChops.offset(image, 0, -registers.start_line)
        scanned = image.crop((0, 0, image.width, registers.rows))
        image = Image.new("1", image.size)
        image.paste(scanned.transpose(_FLIP_Y) if registers.commons_reversed else scanned)
        image = ImageChops.offset(image, 0, -registers.offset)
        if registers.segments_reversed != display.mirrored:
            image = image.transpose(_FLIP_X)
        if display.chip == "sh1107":
            image = ImageChops.offset(image, 0, display.first_column)
            return image.crop((0, 0, display.width, display.height)).transpose(_FLIP_Y)
        # The panel is on the first common lines, and is upright when both are reversed.
        image = image.crop((0, 0, image.width, display.height)).rotate(180)
        left = display.first_column
        image = image.crop((left, 0, left + display.width, display.height))
        if registers.commons_alternate != self._rows_alternate:
            # The wrong order of common lines shows every other row.
            return image.transform(image.size, Image.Transform.AFFINE, (1, 0, 0, 0, 2, 0))
        return image

    def _store(self, data: bytes) -> list[int]:
        """Returns the indexes of the bytes that changed a pixel."""
        self.data_bytes += len(data)
        changed = []
        for index, byte in enumerate(data):
            if self._column < self._columns:
                place = self._page * self._columns + self._column
                self._unwritten[place] = 0
                if self._memory[place] != byte:
                    self._memory[place] = byte
                    changed.append(index)
            if self.registers.page_mode:
                self._column += 1
            elif self.display.chip == "sh1107":
                self._page = (self._page + 1) % self._pages
            elif self._column < self._column_range[1]:
                self._column += 1
            else:
                self._column = self._column_range[0]
                first, last = self._page_range
                self._page = self._page + 1 if self._page < last else first
        return changed

    def _take_command_byte(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > _ARGUMENTS[self.display.chip].get(self._command[0], 0):
            command, self._command = self._command, []
            if not self._address(command):
                self._set_register(command)

    def _address(self, command: list[int]) -> bool:
        paged = self.registers.page_mode or self.display.chip == "sh1107"
        match command:
            case [0x21, first, last]:
                mask = 127 if self._columns == 128 else 255
                self._column_range, self._column = (first & mask, last & mask), first & mask
            case [0x22, first, last]:
                self._page_range, self._page = (first & 7, last & 7), first & 7
            case [byte] if byte < 0x10 and paged:
                self._column = self._column & 0xF0 | byte
            case [byte] if byte < 0x20 and paged:
                self._column = self._column & 0x0F | (byte & 0x0F) << 4
            case [byte] if 0xB0 <= byte < 0xB0 + self._pages and paged:
                self._page = byte & 0x0F
            case _:
                return False
        return True

    def _set_register(self, command: list[int]) -> None:
        registers, chip, last = self.registers, self.display.chip, command[-1]
        mask = self._pages * 8 - 1
        match command:
            case [0x20, mode]:
                registers.page_mode = mode == 2
            case [0x20 | 0x21] if chip == "sh1107":
                registers.page_mode = last == 0x20
            case [0x30 | 0x31 | 0x32 | 0x33] if chip == "sh1106":
                registers.pump_voltage = last & 3
            case [byte] if 0x40 <= byte < 0x80 and chip != "sh1107":
                registers.start_line = byte & mask
            case [0xDC, line]:
                registers.start_line = line & mask
            case [0x81, contrast]:
                registers.contrast = contrast
            case [0x8D, _]:
                registers.pump = bool(last & 4)
            case [0xAD, _] if chip == "ssd1306":
                registers.internal_reference = bool(last & 0x10)
            case [0xAD, _] if chip == "sh1106":
                self.set_converter_while_lit |= registers.on
                registers.pump = bool(last & 1)
            case [0xA0 | 0xA1]:
                registers.segments_reversed = last == 0xA1
            case [0xA4 | 0xA5]:
                registers.all_lit = last == 0xA5
            case [0xA6 | 0xA7]:
                registers.inverted = last == 0xA7
            case [0xA8, _]:
                registers.rows = (last & mask) + 1
            case [0xAE | 0xAF]:
                registers.on = last == 0xAF
            case [0xC0 | 0xC8]:
                registers.commons_reversed = last == 0xC8
            case [0xD3, offset]:
                registers.offset = offset & mask
            case [0xDA, _]:
                registers.commons_alternate = bool(last & 0x10)
