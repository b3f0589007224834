"""An n-tuple network: a position is worth the sum of 17 learned weights.

The weights are larger than the heap, so they stay in their file. See docs/hint.md.
"""

import struct
from array import array
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedIOBase

# Found from this module, whether it is source or compiled.
WEIGHTS = __file__[: __file__.rindex("hint")] + "weights.bin"
RANKS = 13
TABLE_LENGTH = RANKS**4
# The places that share each table, with cells ordered so that symmetry maps one onto another.
TUPLES = (
    ((0, 1, 2, 3), (12, 13, 14, 15), (0, 4, 8, 12), (3, 7, 11, 15)),  # outer lines
    ((4, 5, 6, 7), (8, 9, 10, 11), (1, 5, 9, 13), (2, 6, 10, 14)),  # inner lines
    ((0, 1, 4, 5), (3, 2, 7, 6), (12, 13, 8, 9), (15, 14, 11, 10)),  # corner squares
    ((1, 2, 5, 6), (13, 14, 9, 10), (4, 8, 5, 9), (7, 11, 6, 10)),  # edge squares
    ((5, 6, 9, 10),),  # centre square
)
MAGIC = b"P2048NT1"
HEADER = "<8sII"  # magic, points per unit of weight, CRC-32 of all the rest
_HEADER_SIZE = struct.calcsize(HEADER)
_CACHE_SLOTS = 1021


class Network:
    def __init__(self, file: "BufferedIOBase") -> None:
        """Raises ValueError if the file is damaged."""
        header = file.read(_HEADER_SIZE)
        if len(header) < _HEADER_SIZE:
            raise ValueError("the weights are damaged")
        magic, self._unit, checksum = struct.unpack(HEADER, header)
        block = bytearray(1024)
        crc = crc32(header[:-4])
        length = 0
        while count := file.readinto(block):
            crc = crc32(memoryview(block)[:count], crc)
            length += count
        if (magic, checksum, length) != (MAGIC, crc, 2 * len(TUPLES) * TABLE_LENGTH):
            raise ValueError("the weights are damaged")
        self._file = file
        self._word = array("h", [0])
        self._lookups = [
            (table * TABLE_LENGTH,) + cells
            for table, places in enumerate(TUPLES)
            for cells in places
        ]
        # Positions in one search are much alike, so most reads repeat a recent one.
        # Each slot starts out with an index that belongs to another slot, so it is a miss.
        self._cached_index = array("i", range(1, _CACHE_SLOTS + 1))
        self._cached_weight = array("h", range(_CACHE_SLOTS))

    def value(self, cells: list[int]) -> int:
        """The points still expected from a 4x4 board that has just been slid."""
        if max(cells) >= RANKS:
            cells = [min(rank, RANKS - 1) for rank in cells]
        indexes, weights = self._cached_index, self._cached_weight
        radix, slots = RANKS, _CACHE_SLOTS
        total = 0
        for table, a, b, c, d in self._lookups:
            index = table + ((cells[a] * radix + cells[b]) * radix + cells[c]) * radix + cells[d]
            slot = index % slots
            if indexes[slot] != index:
                self._file.seek(_HEADER_SIZE + 2 * index)
                self._file.readinto(self._word)
                indexes[slot] = index
                weights[slot] = self._word[0]
            total += weights[slot]
        return int(total * self._unit)
