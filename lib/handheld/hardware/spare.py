"""A second place in an RP2040's or RP2350's flash, to hold the save while nvm is erased.

The place is one flash sector in the middle of spare.txt. An ordinary write would erase the
drive's directory too, and a cut then would lose the owner's files. So the file is opened to
read, and FatFs's private record of it is made writable for a single write. FatFs never learns
that the file has changed, and that one sector is all that is erased. See docs/saving.md.

Each function takes a buffer the size of a sector, and gives up if anything is in doubt.
"""

import os
import sys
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
_FILE_CRC = 0x43D1FA90

# The releases whose FIL, in lib/oofatfs/ff.h, has been read; and where a file object has its
# objsize, flag and sect.
_KNOWN_VERSIONS = const((((9, 2, 0), (9, 2, 9)), ((10, 0, 0), (10, 2, 1))))
_SIZE_AT = const(24)
_FLAG_AT = const(56)
_BLOCK_AT = const(76)
_READ_ONLY = const(b"\x01\x00\x00\x00")
_WRITABLE = const(b"\x03\x00\x00\x00")
# Where the drive begins, on boards without a radio and with one.
_DRIVE_ADDRESSES = const((0x10100000, 0x10181000))

_IN_DOUBT = (ImportError, OSError, RuntimeError, ValueError)
# The CRC of any bytes that end in their own CRC.
_SEALED = const(0x2144DF1C)
# Buttons are not scanned during an erase. This is long enough between two to notice a press.
# `release` takes as long to find its sector.
_SCANNING_SECONDS = const(0.012)


def hold(image: bytearray) -> bool:
    """Keeps a copy of all but the last four bytes, which are replaced by a CRC."""
    image[-4:] = crc32(memoryview(image)[:-4]).to_bytes(4, "little")
    try:
        with open(_PATH, "rb") as file:
            _write(file, _own_sector(file), image)
    except _IN_DOUBT as doubt:
        print("Saving with no spare copy:", doubt)
        return False
    time.sleep(_SCANNING_SECONDS)
    return True


def release(image: bytearray) -> None:
    """Puts the file's text back."""
    try:
        with open(_PATH, "rb") as file:
            first = _own_sector(file)
            for at in range(0, len(image), _PIECE):
                image[at : at + _PIECE] = _piece_of_text(first + at // _BLOCK)
            _write(file, first, image)
    except _IN_DOUBT:
        pass


def fetch(image: bytearray) -> bool:
    """Reads the copy that a power cut has left, if there is a whole one. Half of one is cleared."""
    try:
        with open(_PATH, "rb") as file:
            # This is all that a usual start costs.
            crc = 0
            while file.readinto(image):
                crc = crc32(image, crc)
            if crc == _FILE_CRC:
                return False
            first = _own_sector(file)
            if _holds_text(file, first):
                return False
            file.seek(first * _BLOCK)
            file.readinto(image)
    except _IN_DOUBT:
        return False
    if crc32(image) == _SEALED:
        return True
    release(image)
    return False


def _own_sector(file: "BufferedReader") -> int:
    """The first of eight blocks of the file that are proved to make up one sector of the flash."""
    version = sys.implementation.version[:3]
    if not any(oldest <= version <= newest for oldest, newest in _KNOWN_VERSIONS):
        raise ValueError("this CircuitPython is not known to allow it")
    from memorymap import AddressRange

    record = AddressRange(start=id(file), length=_BLOCK_AT + 4)
    size = int.from_bytes(record[_SIZE_AT : _SIZE_AT + 4], "little")
    if size != _FILE_BLOCKS * _BLOCK or record[_FLAG_AT : _FLAG_AT + 4] != _READ_ONLY:
        raise ValueError("spare.txt has changed")

    def place_of(block: int) -> int:
        """Counted in blocks from the start of the drive, which FatFs calls block 1."""
        # FatFs notes the place only when the position is inside a block.
        file.seek(block * _BLOCK + 1)
        return int.from_bytes(record[_BLOCK_AT : _BLOCK_AT + 4], "little") - 1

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
    if _is_text(file, witness):
        for drive in _DRIVE_ADDRESSES:
            if all(is_in_flash(block, drive) for block in blocks):
                return first
    raise ValueError("spare.txt has changed, or was not found in the flash")


def _write(file: "BufferedReader", first: int, image: bytearray) -> None:
    from memorymap import AddressRange

    # A computer may have given the sector to another file, and not yet said so in the FAT.
    if _computer_may_have_written() and not (_holds_text(file, first) or _holds_copy(file, first)):
        raise ValueError("a computer may be using its place")
    flag = AddressRange(start=id(file) + _FLAG_AT, length=4)
    file.seek(first * _BLOCK)
    try:
        flag[:4] = _WRITABLE
        file.write(image)
    finally:
        # This clears FatFs's "modified" bit too, so closing the file leaves the directory alone.
        flag[:4] = _READ_ONLY
    os.sync()


def _computer_may_have_written() -> bool:
    """With auto-reload on, a computer's first write changes the reason for the run."""
    runtime = supervisor.runtime
    is_untouched = runtime.autoreload and runtime.run_reason == supervisor.RunReason.STARTUP
    return runtime.usb_connected and not is_untouched


def _holds_text(file: "BufferedReader", first: int) -> bool:
    return all(_is_text(file, block) for block in range(first, first + _SECTOR_BLOCKS))


def _holds_copy(file: "BufferedReader", first: int) -> bool:
    file.seek(first * _BLOCK)
    crc = 0
    for _ in range(_SECTOR_BLOCKS * _BLOCK // _PIECE):
        crc = crc32(file.read(_PIECE), crc)
    return crc == _SEALED


def _is_text(file: "BufferedReader", block: int) -> bool:
    file.seek(block * _BLOCK)
    text = _piece_of_text(block)
    return all(file.read(_PIECE) == text for _ in range(_BLOCK // _PIECE))


def _piece_of_text(block: int) -> bytes:
    return (_LINE % block) * 2
