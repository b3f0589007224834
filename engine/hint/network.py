"""An n-tuple network: a position is worth the sum of a few learned weights.

The weights are larger than the heap, so they stay in their file. See docs/hint.md.
"""

import struct
from array import array
from binascii import crc32

from engine.hint.places import places_for
from engine.rules import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from io import BufferedIOBase

    from engine.hint.older import NarrowedWeights

# A file holds one signed byte b for each weight, which is worth b * abs(b) sixteenths of a unit.
MAGIC = b"P2048NT2"
UNIT_PARTS = 16
# Release 1.0 wrote two bytes for each weight, in whole units.
_WIDE_MAGIC = const(b"P2048NT1")
HEADER = "<8sII"  # magic, unit in points, CRC-32 of all the rest
_HEADER_SIZE = const(16)
# Each file of weights: its board's size, how many ranks of tile it knows, and how many weights.
FILES = ((3, 10, 4 * 10**4), (4, 13, 5 * 13**4), (5, 15, 6 * 15**3))
# How many recent weights are kept. A prime number spreads the tables best.
_SLOTS = const(601)


def weights_path(size: int) -> str:
    """Where the weights for this size are, beside the engine. 6x6 uses the file of 5x5."""
    name = "weights.bin" if size == 4 else f"weights{min(size, 5)}.bin"
    return __file__[: __file__.rindex("hint")] + name


class Network:
    """Estimates what a board is worth, from weights that it reads from a file as it needs them."""

    def __init__(self, file: "BufferedIOBase", size: int = 0) -> None:
        """Checks the file, and raises ValueError if it is damaged.

        The file's length says which board it is for. `size` asks for another board, and is followed
        only if the file can serve it, so callers check `self.size`.
        """
        # Positions in one search are much alike, so most reads repeat a recent one.
        # An index is split into its slot and its round, which is how often it has gone round the
        # slots. Indexes begin at the second round, so each slot's first use is a miss.
        # These large buffers come first, before small objects have cut up the heap's gaps.
        self._cached_weights = array("h", range(_SLOTS))
        self._cached_rounds = bytearray(_SLOTS)
        header = file.read(_HEADER_SIZE)
        if len(header) < _HEADER_SIZE:
            raise ValueError("the weights are damaged")
        magic, self.unit, checksum = struct.unpack(HEADER, header)
        crc = crc32(header[:-4])
        length = 0
        block = bytearray(512)
        while count := file.readinto(block):
            crc = crc32(memoryview(block)[:count], crc)
            length += count
        self._file: BufferedIOBase | NarrowedWeights = file
        if magic == _WIDE_MAGIC:
            from engine.hint import older

            self._file = older.NarrowedWeights(file, _HEADER_SIZE, UNIT_PARTS)
            self.unit *= older.UNIT_FACTOR
            length //= 2
        known = {count: (size, ranks) for size, ranks, count in FILES}
        if checksum != crc or magic not in (MAGIC, _WIDE_MAGIC) or length not in known:
            raise ValueError("the weights are damaged")
        self.size, self.ranks = known[length]
        if self.size == 5 and size == 6:
            self.size = 6
        self._one_byte = array("b", [0])
        # One loop reads every place as four cells. A place of three cells is given its first
        # cell twice, and the extra one is multiplied by 0.
        self._first_digit = self.ranks**3 if self.size < 5 else 0
        self._places = [
            (_SLOTS + table * self.ranks ** len(cells), cells[0], cells[-3], cells[-2], cells[-1])
            for table, cells in places_for(self.size)
        ]

    def value(self, cells: "list[int] | bytearray") -> int:
        """The points still expected from a board that has just been slid."""
        # Local names are quicker, and this is where a hint spends its time.
        radix = self.ranks
        first_digit = self._first_digit
        if max(cells) >= radix:
            cells = [min(rank, radix - 1) for rank in cells]
        rounds = self._cached_rounds
        weights = self._cached_weights
        file = self._file
        byte = self._one_byte
        total = 0
        for table, a, b, c, d in self._places:
            index = (
                table + cells[a] * first_digit + (cells[b] * radix + cells[c]) * radix + cells[d]
            )
            slot = index % _SLOTS
            if rounds[slot] != index // _SLOTS:
                file.seek(_HEADER_SIZE - _SLOTS + index)
                file.readinto(byte)
                rounds[slot] = index // _SLOTS
                weights[slot] = byte[0] * abs(byte[0])
            total += weights[slot]
        return int(total * self.unit // UNIT_PARTS)
