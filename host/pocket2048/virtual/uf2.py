"""UF2 files: CircuitPython for any board, and for the RP2040 and RP2350 perhaps a drive too."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import identify
from pocket2048.drive.settings_file import Version
from pocket2048.paths import read_limited
from pocket2048.virtual.boards import BOARDS, SECTOR, Board, platform_in

_ADVICE = "Download your board's .uf2 from https://circuitpython.org/downloads."
_FLASH_START, _LARGEST_FLASH = 0x10000000, 16 << 20
# Magic, flags, address, length, number, count, family, payload, magic.
_BLOCK = struct.Struct("<8sIIIIII476s4s")
BLOCK_SIZE = _BLOCK.size
_MAGIC, _END = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_HAS_FAMILY = 0x2000
_FAMILIES = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59}
_PAGE = 256


@dataclass(frozen=True)
class Uf2:
    """A whole image of CircuitPython, for any chip."""

    data: bytes
    # Each block's address and bytes.
    pages: list[tuple[int, bytes]]
    # As `sys.platform` has it.
    chip: str
    # As it calls itself: "Raspberry Pi Pico with rp2040".
    name: str
    version: Version | None
    # Everything before the drive, whose files name every board.
    program: bytes
    has_drive: bool

    def is_for(self, board_id: str) -> bool:
        return bool(re.search(rb"(?<!\w)%b\b" % re.escape(board_id.encode()), self.program))


@dataclass(frozen=True)
class Firmware:
    """An image for an RP2040 or RP2350, laid out as in its flash."""

    binary: bytes
    board: Board
    # The image's own word for it, since the board may be unknown.
    chip: str
    name: str
    version: Version | None
    drive: bytes


def parse(data: bytes, origin: object) -> Uf2:
    """`origin` is the file or address to name if it will not do."""
    is_whole = data.startswith(_MAGIC) and len(data) % _BLOCK.size == 0
    blocks = list(_BLOCK.iter_unpack(data)) if is_whole else []
    pages = [
        (address, payload[:length])
        for magic, _, address, length, _, count, _, payload, _ in blocks
        if magic == _MAGIC and count <= len(blocks) and length <= len(payload)
    ]
    if not pages or len(pages) < len(blocks):
        raise UserError(f"{origin} is not a whole UF2 file. {_ADVICE}")
    drive_at = next((n for n, (_, page) in enumerate(pages) if _is_boot_sector(page)), len(pages))
    program = b"".join(page for _, page in pages[:drive_at])
    if b"CircuitPython" not in program:
        raise UserError(f"{origin} is not CircuitPython. {_ADVICE}")
    banner = re.search(rb"Adafruit CircuitPython \d\S* on [^;]*; ([ -~]+)", program)
    name = banner[1].decode() if banner else "another board"
    version = identify(banner[0])[0] if banner else None
    # A SAMD51's image has no family, and only its name tells the chip.
    families = {block[6] for block in blocks}
    chips = (chip for chip, family in _FAMILIES.items() if families == {family})
    chip = next(chips, None) or platform_in(name)
    return Uf2(data, pages, chip, name, version, program, drive_at < len(pages))


def read(path: Path) -> Uf2:
    if not path.is_file():
        raise UserError(f"There is no file {path}. {_ADVICE}")
    return parse(read_limited(path, "a UF2 file"), path)


def read_uf2(path: Path | None) -> Firmware:
    if path is None:
        raise UserError(
            f"That needs CircuitPython. {_ADVICE} Pass it with --uf2 or CIRCUITPYTHON_UF2."
        )
    image = read(path)
    flash = bytearray()
    for address, page in image.pages:
        offset = address - _FLASH_START
        if image.chip not in _FAMILIES or not 0 <= offset < _LARGEST_FLASH:
            raise UserError(
                f"{path} is for {image.name}, which cannot be emulated or bundled: "
                "it has no RP2040 or RP2350. Use `pocket2048 flash` for that board."
            )
        flash += b"\xff" * (offset - len(flash))
        flash[offset : offset + len(page)] = page
    known = (each for each in BOARDS.values() if each.platform == image.chip)
    board = next((each for each in known if image.is_for(each.id)), BOARDS["generic"])
    if flash[board.nvm_offset : board.drive_offset].strip(b"\xff"):
        raise UserError(
            f"{path} is for {image.name}, whose flash is laid out in a way that is not known."
        )
    binary, drive = bytes(flash[: board.nvm_offset]), bytes(flash[board.drive_offset :])
    return Firmware(binary, board, image.chip, image.name, image.version, drive)


def joined(firmware: Firmware, drive: bytes) -> bytes:
    """One UF2 of both, which leaves the nvm sector between them alone."""
    pages = []
    for offset, data in (
        (0, firmware.binary.rstrip(b"\xff")),
        (firmware.board.drive_offset, drive),
    ):
        # The boot ROM may miswrite a sector that is only partly there: erratum RP2040-E14.
        data += b"\xff" * (-len(data) % SECTOR)
        pages += [(offset + at, data[at : at + _PAGE]) for at in range(0, len(data), _PAGE)]
    family = _FAMILIES[firmware.chip]
    return b"".join(
        _BLOCK.pack(
            _MAGIC, _HAS_FAMILY, _FLASH_START + at, _PAGE, n, len(pages), family, page, _END
        )
        for n, (at, page) in enumerate(pages)
    )


def _is_boot_sector(page: bytes) -> bool:
    """It starts with a jump, and names its file system at a fixed place."""
    return page.startswith(b"\xeb") and page[54:57] == b"FAT"
