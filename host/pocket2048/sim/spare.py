"""As much of FatFs and `memorymap` as lib/handheld/hardware/spare.py leans on.

The file's own bytes never change. What is written to its sector is kept with the `Nvm`, so that
it outlasts a power cut.
"""

import errno
import io
import struct
from typing import Any

from pocket2048.drive.files import Files
from pocket2048.sim.circuit import Circuit
from pocket2048.virtual.boards import SECTOR
from pocket2048.virtual.nvm import Nvm, PowerCut

PATH = "lib/handheld/spare.txt"
_ERASE_MS = 51
_BLOCK = 512
_FLASH = 0x10000000
# The file lies in one piece, and its fourth block is the first of a sector.
_FILE_AT = 40 * SECTOR + 5 * _BLOCK
_SECTOR_AT = 3 * _BLOCK
# Where the open file is in RAM.
_RECORD = 0x20020000
_RECORD_SIZE = 128
_READ = 0x01
_WRITE = 0x02


class SpareSector:
    def __init__(self, files: Files, nvm: Nvm, circuit: Circuit) -> None:
        self.record = bytearray(_RECORD_SIZE)
        # Where it has FatFs's fields, and the bit that marks a change. Another release may differ.
        self.layout = {"objsize": 24, "flag": 56, "fptr": 64, "sect": 76}
        self.modified = 0x40
        # Whether the flash takes what is written.
        self.works = True
        self._files = files
        self._nvm = nvm
        self._circuit = circuit

    def open(self) -> io.IOBase:
        self.set("objsize", len(self._files[PATH]))
        self.set("flag", _READ)
        return _OpenFile(self)

    def set(self, field: str, value: int) -> None:
        struct.pack_into("<I", self.record, self.layout[field], value)

    @property
    def flag(self) -> int:
        return self.record[self.layout["flag"]]

    def address_of(self, thing: object) -> int:
        """Stands for `id`."""
        return _RECORD if isinstance(thing, _OpenFile) else id(thing)

    def address_range(self, *, start: int, length: int) -> memoryview:
        """The open file's record, or flash. All flash outside the file reads as blank."""
        if _RECORD <= start <= _RECORD + _RECORD_SIZE - length:
            return memoryview(self.record)[start - _RECORD :][:length]
        at = start - _FLASH - self._circuit.rig.board.drive_offset - _FILE_AT
        found = self.contents()[at : at + length] if at >= 0 else b""
        return memoryview(found.ljust(length, b"\xff"))

    def contents(self) -> bytes:
        text = self._files.get(PATH, b"")
        if self._nvm.spare is None:
            return text
        return text[:_SECTOR_AT] + self._nvm.spare + text[_SECTOR_AT + SECTOR :]

    def write(self, at: int, data: bytes) -> None:
        if (at, len(data)) != (_SECTOR_AT, SECTOR):
            raise AssertionError("a write that would erase more than the file's own sector")
        clock = self._circuit.clock
        clock.wait()
        try:
            self._nvm.write_spare(
                self.contents()[at : at + SECTOR], data if self.works else bytes(SECTOR)
            )
        except PowerCut:
            clock.lose_power()
            raise
        self._circuit.masked.append((clock.now, clock.now + _ERASE_MS))
        clock.spend(_ERASE_MS)


class _OpenFile(io.RawIOBase):
    def __init__(self, sector: SpareSector) -> None:
        self._sector = sector
        self._at = 0

    def seek(self, at: int, whence: int = 0) -> int:
        self._at = at
        if at % _BLOCK:
            self._sector.set("sect", 1 + (_FILE_AT + at) // _BLOCK)
        self._sector.set("fptr", at)
        return at

    def readinto(self, buffer: Any) -> int:
        data = self._sector.contents()[self._at : self._at + len(buffer)]
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def write(self, data: Any) -> int:
        if not self._sector.flag & _WRITE:
            raise OSError(errno.EACCES, "Permission denied")
        self._sector.set("flag", self._sector.flag | self._sector.modified)
        self._sector.write(self._at, bytes(data))
        return len(data)

    def __exit__(self, *exception: object) -> None:
        if self._sector.flag & self._sector.modified:
            raise AssertionError("closing this file would rewrite its directory")
