"""An SSD1306 or SH1106, decoding the bytes on its bus. Simulator and emulator share it."""

from PIL import Image

from pocket2048.virtual.boards import Display

_SHARED_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_ARGUMENTS = {
    "sh1106": _SHARED_ARGUMENTS,
    "ssd1306": _SHARED_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
}
_PAGES = 8


class Panel:
    def __init__(self, display: Display) -> None:
        self.display = display
        # When each visible change arrived, in milliseconds.
        self.changes: list[float] = []
        self.data_bytes = 0
        self.power_up()

    def power_up(self) -> None:
        self._columns = 132 if self.display.chip == "sh1106" else 128
        self._memory = bytearray(self._columns * _PAGES)
        self.on = False
        self.contrast = 0x7F
        self._mirrored_x = self._mirrored_y = True
        self._page_mode = True
        self._column = self._page = 0
        self._column_range, self._page_range = (0, self._columns - 1), (0, _PAGES - 1)
        self._command: list[int] = []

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

    def image(self) -> Image.Image:
        """What the glass shows, in one bit per pixel."""
        memory = self._memory if self.on else bytes(len(self._memory))
        columns = b"".join(memory[x :: self._columns] for x in range(self._columns))
        image = Image.frombytes("1", (_PAGES * 8, self._columns), columns, "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        # Modules are built so that the picture is upright once both mirrorings are undone.
        if self._mirrored_x:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._mirrored_y:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        left, top = self.display.first_column, self.display.first_page * 8
        return image.crop((left, top, left + self.display.width, top + self.display.height))

    def _store(self, data: bytes) -> list[int]:
        """Returns the indexes of the bytes that changed a pixel."""
        self.data_bytes += len(data)
        changed = []
        for index, byte in enumerate(data):
            place = self._page * self._columns + self._column
            if self._column < self._columns and self._memory[place] != byte:
                self._memory[place] = byte
                changed.append(index)
            self._column += 1
            if not self._page_mode and self._column > self._column_range[1]:
                self._column = self._column_range[0]
                first, last = self._page_range
                self._page = self._page + 1 if self._page < last else first
        return changed

    def _take_command_byte(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) <= _ARGUMENTS[self.display.chip].get(self._command[0], 0):
            return
        command, self._command = self._command, []
        match command:
            case [0x20, mode]:
                self._page_mode = mode == 2
            case [0x21, first, last]:
                self._column_range, self._column = (first & 127, last & 127), first & 127
            case [0x22, first, last]:
                self._page_range, self._page = (first & 7, last & 7), first & 7
            case [0x81, contrast]:
                self.contrast = contrast
            case [0xA0 | 0xA1]:
                self._mirrored_x = byte == 0xA0
            case [0xC0 | 0xC8]:
                self._mirrored_y = byte == 0xC0
            case [0xAE | 0xAF]:
                self.on = byte == 0xAF
            case [_] if byte < 0x10:
                self._column = self._column & 0xF0 | byte
            case [_] if byte < 0x20:
                self._column = self._column & 0x0F | (byte & 0x0F) << 4
            case [_] if 0xB0 <= byte <= 0xB7:
                self._page = byte & 7
