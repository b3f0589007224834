"""The emulated flash chip: CircuitPython from a UF2, then nvm, then a FAT drive."""

import re
import struct
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pocket2048 import UserError
from pocket2048.drive.files import Files
from pocket2048.virtual.boards import BOARDS, Board
from pocket2048.virtual.nvm import SIZE as NVM_SIZE

with warnings.catch_warnings(action="ignore"):  # it warns of its own use of pkg_resources
    from pyfatfs.PyFat import PyFat
    from pyfatfs.PyFatFS import PyFatFS

DOWNLOAD = "https://circuitpython.org/board/raspberry_pi_pico/"
DRIVE_OFFSET = DRIVE_SIZE = 1 << 20
NVM_OFFSET = DRIVE_OFFSET - NVM_SIZE
_FLASH_START = 0x10000000
_UF2_BLOCK = struct.Struct("<8sIIIIII476s4x")
_UF2_MAGIC = b"UF2\nWQ]\x9e"
_RP2040_FAMILY = 0xE48BFF56


@dataclass(frozen=True)
class Firmware:
    binary: bytes
    board: Board


def read_uf2(path: Path | None) -> Firmware:
    advice = (
        f"Download the Pico's .uf2 from {DOWNLOAD} and pass it with --uf2 or CIRCUITPYTHON_UF2."
    )
    if path is None:
        raise UserError(f"The emulator needs CircuitPython. {advice}")
    if not path.is_file():
        raise UserError(f"There is no file {path}. {advice}")
    data = path.read_bytes()
    if not data.startswith(_UF2_MAGIC) or len(data) % _UF2_BLOCK.size:
        raise UserError(f"{path} is not a whole UF2 file. {advice}")
    binary = bytearray(b"\xff" * NVM_OFFSET)
    for _, _, address, length, _, total, family, payload in _UF2_BLOCK.iter_unpack(data):
        offset = address - _FLASH_START
        if family != _RP2040_FAMILY or not 0 <= offset <= NVM_OFFSET - length:
            raise UserError(f"{path} is for a board that cannot be emulated. {advice}")
        if total * _UF2_BLOCK.size > len(data):
            raise UserError(f"{path} is not a whole UF2 file. {advice}")
        binary[offset : offset + length] = payload[:length]
    if b"CircuitPython" not in binary:
        raise UserError(f"{path} is not CircuitPython. {advice}")
    boards = (b for b in BOARDS.values() if re.search(b.id.encode() + rb"\b", binary))
    return Firmware(bytes(binary), next(boards, BOARDS["generic"]))


def fat_drive(files: Files) -> bytes:
    if sum(len(data) + 1024 for data in files.values()) > DRIVE_SIZE * 0.97:
        raise UserError("Those files do not fit on the emulated board's 1 MB drive.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "drive")
        path.touch()
        volume = PyFat()
        volume.mkfs(path, PyFat.FAT_TYPE_FAT12, DRIVE_SIZE, number_of_fats=1, label="CIRCUITPY")
        volume.close()
        with PyFatFS(str(path)) as drive:
            for name, data in files.items():
                drive.makedirs(str(PurePosixPath("/", name).parent), recreate=True)
                drive.writebytes(name, data)
        return path.read_bytes()
