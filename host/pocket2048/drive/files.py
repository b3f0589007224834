"""The contents of a CIRCUITPY drive, as a mapping from path to bytes."""

import re
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.settings_file import Version
from pocket2048.paths import LARGEST_FILE, read_limited

Files = dict[str, bytes]

SETTINGS = "settings.toml"
BOOT_OUT = "boot_out.txt"
ENTRY_POINTS = ("code.txt", "code.py", "main.py", "main.txt")


def read_if_there(path: Path) -> bytes:
    return read_limited(path, "a file for a CIRCUITPY drive") if path.is_file() else b""


def read_folder(folder: Path) -> Files:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder.")
    files, total = {}, 0
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            total += path.stat().st_size
            if total > LARGEST_FILE:
                raise UserError(
                    f"{folder} holds more than any drive: with {name} it is over "
                    f"{LARGEST_FILE:,} bytes. Move that out, or name another folder."
                )
            files[name.as_posix()] = path.read_bytes()
    return files


def read_drive(folder: Path) -> Files:
    """FAT ignores case, so the names are in small letters."""
    return {name.lower(): data for name, data in read_folder(folder).items()}


def boot_out(version: Version, board_id: str) -> bytes:
    """As much of that file as `identify` reads."""
    return f"Adafruit CircuitPython {'.'.join(map(str, version))}\nBoard ID:{board_id}\n".encode()


def identify(data: bytes) -> tuple[Version | None, str | None]:
    """The CircuitPython version and the board id that boot_out.txt names."""
    text = data.decode(errors="replace")
    version = re.search(r"CircuitPython (\d+)\.(\d+)\.(\d+)", text)
    board_id = re.search(r"Board ID:\s*(\S+)", text)
    return (
        tuple(map(int, version.groups())) if version else None,
        board_id[1] if board_id else None,
    )
