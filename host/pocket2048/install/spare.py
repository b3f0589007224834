"""The file that the firmware borrows while it rewrites the save. See hardware/spare.py there.

A power cut can leave one sector of it changed, and that may then be the only copy of the save.
"""

from binascii import crc32

from pocket2048.virtual.boards import SECTOR

SPARE = "lib/handheld/spare.txt"
SIZE = 16_384
_BLOCK = 512


def holds_save(data: bytes) -> bool:
    """A copy starts at a block, fills a sector, and ends in its own CRC."""
    sectors = (data[at : at + SECTOR] for at in range(0, len(data) - SECTOR + 1, _BLOCK))
    return len(data) == SIZE and any(
        crc32(sector[:-4]) == int.from_bytes(sector[-4:], "little") for sector in sectors
    )


def is_sound(data: bytes, original: bytes) -> bool:
    """Whether it differs in no more than a sector, which the firmware puts right by itself."""
    blocks = range(0, SIZE, _BLOCK)
    changed = [at for at in blocks if data[at : at + _BLOCK] != original[at : at + _BLOCK]]
    return len(data) == SIZE and (not changed or changed[-1] - changed[0] < SECTOR)
