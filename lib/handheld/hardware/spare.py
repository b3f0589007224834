"""A second place in an RP2040's or RP2350's flash, to hold the save while nvm is erased.

The place is one flash sector in the middle of spare.txt. An ordinary write would erase the
drive's directory too, and a cut then would lose the owner's files. So the file is opened to
read, and FatFs's private record of it is made writable for a single write. FatFs never learns
that the file has changed, and that one sector is all that is erased. See docs/saving.md.

Each function takes a buffer the size of a sector, and gives up if anything is in doubt.
"""

import os
import time
from binascii import crc32

import supervisor
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from io import BufferedReader

_PATH = const("/lib/handheld/spare.txt")
_BLOCK = const(512)
_SECTOR_BLOCKS = const(8)
# Two lines. With a menu open, the heap may have no room for a whole block.
_PIECE = const(128)
_FILE_BLOCKS = const(32)
# Eight of these fill a block. They are numbered, so no block can be mistaken for another.
_LINE = const(b"Leave this file: Pocket 2048 borrows it while it saves. Part %02d\n")
_FILE_CRC = const(0x43D1FA90)

# Where a file object has the objsize, flag, fptr and sect of FatFs's FIL, in lib/oofatfs/ff.h.
_SIZE_AT = const(24)
_FLAG_AT = const(56)
_POSITION_AT = const(64)
_BLOCK_AT = const(76)
_READ_ONLY = const(b"\x01\x00\x00\x00")
_WRITABLE = const(b"\x03\x00\x00\x00")
_WRITTEN = const(b"\x43\x00\x00\x00")
# Where the drive begins, on boards without a radio and with one.
_DRIVE_ADDRESSES = const((0x10100000, 0x10181000))

_IN_DOUBT = (ImportError, MemoryError, OSError, RuntimeError, ValueError)
# The CRC of any bytes that end in their own CRC.
_SEALED = const(0x2144DF1C)
# Buttons are not scanned during an erase. This is long enough between two to notice a press.
# `release` takes as long to find its sector.
_SCANNING_SECONDS = const(0.012)

# A write that has not gone as it should is never tried again.
_is_trusted = True


def hold(image: bytearray) -> bool:
    """Keeps a copy of the image, and returns whether it could. A CRC replaces its last bytes."""
    try:
        image[-4:] = crc32(memoryview(image)[:-4]).to_bytes(4, "little")
        with open(_PATH, "rb") as file:
            _write_sector(file, image)
    except _IN_DOUBT as doubt:
        print("Saving with no spare copy:", doubt)
        return False
    time.sleep(_SCANNING_SECONDS)
    return True


def release(image: bytearray) -> None:
    """Puts the file's text back."""
    try:
        with open(_PATH, "rb") as file:
            _write_sector(file, image, text=True)
    except _IN_DOUBT:
        pass


def fetch(image: bytearray) -> bool:
    """Reads the copy that a power cut has left, if there is a whole one."""
    try:
        with open(_PATH, "rb") as file:
            # This is all that a usual start costs.
            crc = 0
            while file.readinto(image):
                crc = crc32(image, crc)
            if crc == _FILE_CRC:
                return False
            first = _own_sector(file)
            file.seek(first * _BLOCK)
            file.readinto(image)
            if crc32(image) == _SEALED:
                return True
            # Half a copy. Later than at power-on, it could be a file that a computer is writing.
            is_power_on = supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
            if is_power_on and not _holds_text(file, first, _SECTOR_BLOCKS):
                _write_sector(file, image, text=True, force=True)
    except _IN_DOUBT:
        pass
    return False


def _own_sector(file: "BufferedReader") -> int:
    """The first of eight blocks of the file that are proved to make up one sector of the flash."""
    from memorymap import AddressRange

    record = AddressRange(start=id(file), length=_BLOCK_AT + 4)

    def word(at: int) -> int:
        return int.from_bytes(record[at : at + 4], "little")

    def place_of(block: int) -> int:
        """Counted in blocks from the start of the drive, which FatFs calls block 1."""
        # FatFs notes the place only when the position is inside a block.
        position = file.seek(block * _BLOCK + 1)
        if word(_POSITION_AT) != position or record[_FLAG_AT : _FLAG_AT + 4] != _READ_ONLY:
            raise ValueError("this CircuitPython keeps its files in another way")
        return word(_BLOCK_AT) - 1

    place_of(1)
    if word(_SIZE_AT) != _FILE_BLOCKS * _BLOCK:
        raise ValueError("spare.txt has changed")

    def is_in_flash(block: int, drive: int) -> bool:
        flash = AddressRange(start=drive + place_of(block) * _BLOCK, length=_BLOCK)
        file.seek(block * _BLOCK)
        return all(flash[at : at + _PIECE] == file.read(_PIECE) for at in range(0, _BLOCK, _PIECE))

    for first in range(_FILE_BLOCKS - _SECTOR_BLOCKS + 1):
        start = place_of(first)
        if start % _SECTOR_BLOCKS == 0 and all(
            place_of(first + index) == start + index for index in range(_SECTOR_BLOCKS)
        ):
            break
    else:
        raise ValueError("spare.txt is in too many pieces")
    # The sector may be blank, as much of the flash is. So a block of text is compared as well.
    witness = (first + _SECTOR_BLOCKS) % _FILE_BLOCKS
    blocks = list(range(first, first + _SECTOR_BLOCKS)) + [witness]
    if _holds_text(file, witness, 1):
        for drive in _DRIVE_ADDRESSES:
            if all(is_in_flash(block, drive) for block in blocks):
                return first
    raise ValueError("spare.txt has changed, or was not found in the flash")


def _write_sector(
    file: "BufferedReader", image: bytearray, text: bool = False, force: bool = False
) -> None:
    """Writes the image, or with `text` the file's own text, and reads it back."""
    global _is_trusted
    from memorymap import AddressRange

    if not _is_trusted:
        raise ValueError("an earlier write went wrong")
    first = _own_sector(file)
    # A computer may have given the sector to another file, and not yet said so in the FAT.
    if not (force or _crc(file, first) == _SEALED or _holds_text(file, first, _SECTOR_BLOCKS)):
        raise ValueError("something else is in its place")
    if text:
        for at in range(0, len(image), _PIECE):
            image[at : at + _PIECE] = (_LINE % (first + at // _BLOCK)) * 2
    flag = AddressRange(start=id(file) + _FLAG_AT, length=4)
    file.seek(first * _BLOCK)
    _is_trusted = False
    try:
        flag[:4] = _WRITABLE
        file.write(image)
        was_written = flag[:4] == _WRITTEN
    finally:
        # This clears FatFs's "modified" bit too, so closing the file leaves the directory alone.
        flag[:4] = _READ_ONLY
    os.sync()
    if not was_written or _crc(file, first) != crc32(image):
        raise ValueError("the write went wrong")
    _is_trusted = True


def _crc(file: "BufferedReader", first: int) -> int:
    """The CRC of the sector that begins at this block."""
    file.seek(first * _BLOCK)
    crc = 0
    for _ in range(_SECTOR_BLOCKS * _BLOCK // _PIECE):
        crc = crc32(file.read(_PIECE), crc)
    return crc


def _holds_text(file: "BufferedReader", first: int, count: int) -> bool:
    """Whether these blocks have the file's own text."""
    file.seek(first * _BLOCK)
    for at in range(0, count * _BLOCK, _PIECE):
        if file.read(_PIECE) != (_LINE % (first + at // _BLOCK)) * 2:
            return False
    return True
