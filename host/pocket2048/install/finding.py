"""Finds the CIRCUITPY drive, or says why what is there will not do."""

from collections.abc import Iterable
from glob import glob
from os.path import isfile
from pathlib import Path

import psutil

from board_config.settings import OLDEST_CIRCUITPYTHON
from pocket2048 import UserError
from pocket2048.drive.files import BOOT_OUT, identify, read_if_there
from pocket2048.drive.settings_file import Version
from pocket2048.virtual.boards import board_for

OLDEST: Version = (9, 2, 1)
BOOTLOADER_INFO = "INFO_UF2.TXT"
# ChromeOS shares its drives as folders of one mount.
CHROMEOS_DRIVES = "/mnt/chromeos/removable/*"
_NO_DRIVE = """\
No CIRCUITPY drive was found. The likely causes:
  - The board has no CircuitPython yet. Hold BOOTSEL while you plug it in, or on a PyBadge or
    PyGamer press reset twice, and run `pocket2048 flash`.
  - The cable carries only power. Try another.
  - A Linux desktop may mount the drive only once you open it in the file manager. If you mount
    it yourself, you can name the folder.
  - The board's boot.py hides the drive. Start it in safe mode, which skips boot.py: press reset
    during the first second after power-on. On a Pico, reset is a brief touch of RUN to GND."""


def mounts() -> list[Path]:
    # Without `all`, it would leave out the drives that WSL and virtual machines share.
    places = [partition.mountpoint for partition in psutil.disk_partitions(all=True)]
    return sorted({Path(place) for place in [*places, *glob(CHROMEOS_DRIVES)]})


def drives_among(places: Iterable[Path]) -> list[Path]:
    return [place for place in places if isfile(place / BOOT_OUT)]


def is_bootloader(place: Path) -> bool:
    return isfile(place / BOOTLOADER_INFO)


def find_drive_or_bootloader(named: Path | None) -> Path:
    """A CIRCUITPY drive, or the drive of a board in its bootloader."""
    if named is not None:
        return _existing(named)
    places = mounts()
    return _the_one([*_circuitpython_among(places), *filter(is_bootloader, places)])


def find_drive(named: Path | None) -> Path:
    drives = [] if named else _circuitpython_among(mounts())
    drive = _the_one(drives) if drives else find_drive_or_bootloader(named)
    if is_bootloader(drive):
        raise UserError(
            f"{drive} is a board in its UF2 bootloader, not CircuitPython. Plug it in again "
            "without BOOTSEL, or run `pocket2048 flash` to install CircuitPython and the game."
        )
    return drive


def _existing(named: Path) -> Path:
    if not named.is_dir():
        raise UserError(f"There is no drive or folder {named}. Plug the board in, or fix the path.")
    return named


def _circuitpython_among(places: list[Path]) -> list[Path]:
    return drives_among(places) or [each for each in places if each.name.startswith("CIRCUITPY")]


def _the_one(found: list[Path]) -> Path:
    if not found:
        raise UserError(_NO_DRIVE)
    if len(found) > 1:
        names = ", ".join(map(str, found))
        raise UserError(f"Several boards are plugged in: {names}. Name the one to use.")
    return found[0]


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
    board_for(board_id).require_modules()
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
        return "Hold BOOTSEL while you plug the board in, and run `pocket2048 flash` again"
    if b"with samd51" in boot_out:
        return "Press the board's reset button twice, and run `pocket2048 flash` again"
    if b"with nrf" in boot_out or b"with samd" in boot_out:
        return (
            "Press the board's reset button twice, and copy its .uf2 from "
            "https://circuitpython.org/downloads onto it"
        )
    return "Your board's page at https://circuitpython.org/downloads says how to upgrade"
