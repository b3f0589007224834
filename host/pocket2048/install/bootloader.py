"""Puts CircuitPython on a board that is in its UF2 bootloader."""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from pocket2048 import UserError, ask, require_yes
from pocket2048.drive.files import BOOT_OUT, identify, read_if_there
from pocket2048.install import official, volume
from pocket2048.install.finding import (
    BOOTLOADER_INFO,
    dotted,
    drives_among,
    is_bootloader,
    mounts,
    too_old,
)
from pocket2048.virtual import uf2
from pocket2048.virtual.boards import BOARDS, SOLD, TABLE, board_for, id_of, platform_in

# Formatting a large flash chip takes a while, and so may opening the drive by hand.
PATIENCE_SECONDS = 90.0
_POLL_SECONDS = 0.25
_BY_HAND = (
    "Copy your board's .uf2 from https://circuitpython.org/downloads onto it, wait for CIRCUITPY "
    "to appear, and run `pocket2048 flash` again."
)


def install(
    bootloader: Path, board: str | None, file: Path | None, agreed: bool, dry_run: bool
) -> Path | None:
    """Returns the CIRCUITPY drive that appears, or None after a dry run."""
    chip = _chip_of(bootloader)
    print(f"{bootloader} is a board in its bootloader.")
    if not (agreed or dry_run or sys.stdin.isatty()):
        raise UserError(
            "Installing CircuitPython replaces any other firmware and its files. There is no "
            f"terminal to ask in, so add --yes{'' if board or file else ' and --board NAME'}."
        )
    if file:
        image = _checked(uf2.read(file), chip, board_id_of(board) if board else None)
        what = f"CircuitPython {dotted(image.version or ())} for {image.name}"
    else:
        board_id = board_id_of(board or _ask_which(chip))
        if board_id in TABLE:
            known = board_for(board_id)
            known.require_modules()
            _require_chip(board_id, known.platform, chip)
        what = f"CircuitPython {official.VERSION} for {board_id}"
    print(f"This {'would install' if dry_run else 'installs'} {what}, and then the game.")
    print("It REPLACES ANY OTHER FIRMWARE AND ITS FILES, such as MicroPython or the maker's games.")
    print("They are not backed up. Only a CIRCUITPY drive that was made for this board is kept.")
    if dry_run:
        return None
    if not agreed:
        require_yes()
    if not file:
        image = _checked(uf2.read(official.image_for(board_id)), chip, board_id)
    return _copy_and_wait(image, bootloader)


def board_id_of(name: str) -> str:
    """A short name, or the id of any board that CircuitPython has."""
    if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII):
        raise UserError(f"There is no board {name!r}. Choose from {', '.join(SOLD)}.")
    return id_of(name)


def _chip_of(bootloader: Path) -> str:
    chip = platform_in(read_if_there(bootloader / BOOTLOADER_INFO).decode(errors="replace"))
    if chip == "unknown":
        raise UserError(
            f"{bootloader} is a board in its UF2 bootloader, with a chip whose images cannot be "
            f"checked here. {_BY_HAND}"
        )
    return chip


def _ask_which(chip: str) -> str:
    names = [name for name, board in SOLD.items() if board.platform == chip]
    if not sys.stdin.isatty():
        raise UserError(f"Say which board it is, with --board: {', '.join(names)}, or a board id.")
    for number, name in enumerate(names, 1):
        print(f"{number:4}  {name:14}{SOLD[name].id}")
    print("For another, give its id: the last part of its address at circuitpython.org/downloads.")
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    while True:
        answer = ask("Which board is it? ")
        if answer in numbered or (answer and not answer.isdigit()):
            return numbered.get(answer, answer)


def _checked(image: uf2.Uf2, chip: str, board_id: str | None) -> uf2.Uf2:
    _require_chip(f"That image, for {image.name},", image.chip, chip)
    if board_id:
        official.require_board(image, board_id)
    if image.has_drive:
        raise UserError(
            "That image holds a drive, which would replace the board's files with no backup. "
            "Give CircuitPython's own image, or drag this one onto the board yourself."
        )
    named = next((board.id for board in BOARDS.values() if image.is_for(board.id)), None)
    if image.version and (reason := too_old(image.version, named)):
        raise UserError(f"{reason} Nothing was changed.")
    return image


def _require_chip(what: str, needed: str, chip: str) -> None:
    if not chip.startswith(needed):
        raise UserError(f"{what} does not suit this board's chip, {chip}. Nothing was changed.")


def _copy_and_wait(image: uf2.Uf2, bootloader: Path) -> Path:
    # In a container or a virtual machine, the drives may be folders of one shared mount.
    beside = bootloader.resolve().parent / "CIRCUITPY"
    others = drives_among([*mounts(), beside])
    print("Copying CircuitPython...")
    with volume.changing(), (bootloader / "circuitpython.uf2").open("wb") as file:
        volume.send(file, image.data[: -uf2.BLOCK_SIZE])
        # The board restarts at the last block, which the laptop may take for a failed write.
        with suppress(OSError), file:
            volume.send(file, image.data[-uf2.BLOCK_SIZE :])
    print("Waiting for CIRCUITPY. If your file manager lists it and nothing happens, open it.")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        for drive in drives_among([*mounts(), beside]):
            board_id = identify(read_if_there(drive / BOOT_OUT))[1]
            is_new = drive not in others and not is_bootloader(bootloader)
            if is_new and board_id and image.is_for(board_id):
                return drive
        time.sleep(_POLL_SECONDS)
    if is_bootloader(bootloader):
        raise UserError(
            "The board is still in its bootloader, so the copy did not take. Plug it in again, "
            "with BOOTSEL held, and rerun the command."
        )
    raise UserError(
        "CircuitPython was copied, but its drive has not appeared. Plug the board in again, "
        "without BOOTSEL, open or mount the drive, and run `pocket2048 flash` for the game."
    )
