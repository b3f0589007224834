"""Finds the CIRCUITPY drive, or says why what is there will not do."""

import string
import sys
from glob import glob
from os.path import isfile
from pathlib import Path

from board_config.settings import OLDEST_CIRCUITPYTHON
from pocket2048 import UserError
from pocket2048.drive.files import BOOT_OUT, identify, read_if_there
from pocket2048.drive.settings_file import Version

OLDEST: Version = (9, 2, 1)
MOUNT_PATTERNS = (
    [f"{letter}:/" for letter in string.ascii_uppercase[2:]]
    if sys.platform == "win32"
    else [
        "/Volumes/*",
        "/media/*",
        "/media/*/*",
        "/run/media/*/*",
        "/mnt/*",
        "/mnt/chromeos/removable/*",
    ]
)
_GET_CIRCUITPYTHON = "Copy your board's .uf2 from https://circuitpython.org/downloads onto it"


def find_drive(named: Path | None) -> Path:
    if named is not None:
        if not named.is_dir():
            raise UserError(
                f"There is no drive or folder {named}. Plug the board in, or fix the path."
            )
        _refuse_bootloader(named)
        return named
    mounts = sorted({Path(path).resolve() for pattern in MOUNT_PATTERNS for path in glob(pattern)})
    drives = [mount for mount in mounts if isfile(mount / BOOT_OUT)]
    drives = drives or [mount for mount in mounts if mount.name.startswith("CIRCUITPY")]
    if len(drives) > 1:
        names = ", ".join(map(str, drives))
        raise UserError(
            f"Several CircuitPython drives are plugged in: {names}. Name the one to use."
        )
    if drives:
        return drives[0]
    for mount in mounts:
        _refuse_bootloader(mount)
    raise UserError(
        "No CIRCUITPY drive was found. Plug the board in with a cable that carries data, "
        "or name the folder where it is mounted. If the board's boot.py hides the drive, start "
        "it in safe mode, which skips boot.py: press reset during the first second after power-on. "
        "On a Pico, reset is a brief touch of RUN to GND."
    )


def require_circuitpython(drive: Path) -> Version:
    if not (drive / BOOT_OUT).is_file():
        raise UserError(
            f"{drive} has no {BOOT_OUT}, so it does not look like a CIRCUITPY drive. Reset the "
            "board if it is one. To write to an ordinary folder, use `pocket2048 bundle`."
        )
    boot_out = read_if_there(drive / BOOT_OUT)
    version, board_id = identify(boot_out)
    if version is None:
        raise UserError(
            f"{drive / BOOT_OUT} names no CircuitPython version. Reset the board to renew it."
        )
    if reason := too_old(version, board_id):
        raise UserError(f"{reason} {_upgrade_advice(boot_out.lower())}.")
    return version


def too_old(version: Version, board_id: str | None) -> str | None:
    """Why the game cannot run on this version of CircuitPython, if it cannot."""
    oldest = OLDEST_CIRCUITPYTHON.get(board_id or "", OLDEST)
    if version >= oldest:
        return None
    fault = "is too old" if oldest == OLDEST else "leaves this board too little memory"
    return f"CircuitPython {dotted(version)} {fault}: the game needs {dotted(oldest)} or later."


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _upgrade_advice(boot_out: bytes) -> str:
    """boot_out.txt names the chip."""
    if b"with rp2" in boot_out:
        return f"Start the board with BOOTSEL held. {_GET_CIRCUITPYTHON}"
    if b"with nrf" in boot_out or b"with samd" in boot_out:
        return f"Press the board's reset button twice. {_GET_CIRCUITPYTHON}"
    return "Your board's page at https://circuitpython.org/downloads says how to upgrade"


def _refuse_bootloader(mount: Path) -> None:
    if isfile(mount / "INFO_UF2.TXT"):
        raise UserError(
            f"{mount} is a board in its UF2 bootloader, not CircuitPython. "
            f"{_GET_CIRCUITPYTHON}, wait for CIRCUITPY to appear, and try again."
        )
