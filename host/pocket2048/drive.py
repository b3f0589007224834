"""The contents of a CIRCUITPY drive, as a mapping from path to bytes."""

import re
from importlib.metadata import distribution
from pathlib import Path

from pocket2048 import FIRMWARE, UserError
from pocket2048.settings_file import Version

Files = dict[str, bytes]

SETTINGS = "settings.toml"
BOOT_OUT = "boot_out.txt"
ENTRY_POINTS = ("code.txt", "code.py", "main.py", "main.txt")
_LIBRARIES = {
    "adafruit-circuitpython-displayio-ssd1306": ["adafruit_displayio_ssd1306.py"],
    "adafruit-circuitpython-display-text": [
        "adafruit_display_text/__init__.py",
        "adafruit_display_text/label.py",
    ],
}


def game_files() -> Files:
    """Everything that goes onto the device, with code.py last."""
    files = {
        f"lib/{name}": Path(str(distribution(package).locate_file(name))).read_bytes()
        for package, names in _LIBRARIES.items()
        for name in names
    }
    for folder in ("engine", "board_config", "lib/handheld"):
        files |= {f"{folder}/{name}": data for name, data in read_folder(FIRMWARE / folder).items()}
    return files | {"code.py": (FIRMWARE / "code.py").read_bytes()}


def read_folder(folder: Path) -> Files:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder.")
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            files[name.as_posix()] = path.read_bytes()
    return files


def identify(boot_out: bytes) -> tuple[Version | None, str | None]:
    """The CircuitPython version and the board id that boot_out.txt names."""
    text = boot_out.decode(errors="replace")
    version = re.search(r"CircuitPython (\d+)\.(\d+)\.(\d+)", text)
    board_id = re.search(r"Board ID:\s*(\S+)", text)
    return (
        tuple(map(int, version.groups())) if version else None,
        board_id[1] if board_id else None,
    )
