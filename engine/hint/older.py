"""Converts release 1.0's weights as they are read. It is loaded only when such a file is found."""

import struct

from engine.rules import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from io import BufferedIOBase

# With a unit this many times as large, one byte covers the range of that release's two.
UNIT_FACTOR = 33


class NarrowedWeights:
    """Reads like a file of today's one-byte weights. Converted whole, it would not fit the heap."""

    def __init__(self, file: "BufferedIOBase", header_size: int, unit_parts: int) -> None:
        self._file = file
        self._header_size = header_size
        self._unit_parts = unit_parts

    def seek(self, at: int) -> None:
        self._file.seek(2 * at - self._header_size)

    def readinto(self, byte: "array[int]") -> None:
        weight = struct.unpack("<h", self._file.read(2))[0]
        root = round((abs(weight) * self._unit_parts / UNIT_FACTOR) ** 0.5)
        byte[0] = root if weight > 0 else -root
