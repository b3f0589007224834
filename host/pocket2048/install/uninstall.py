"""`pocket2048 uninstall`: takes the game off a drive, and puts back what it displaced."""

import os
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import ENTRY_POINTS, Files, read_if_there
from pocket2048.install import volume
from pocket2048.install.flash import EJECT
from pocket2048.install.manifest import MANIFEST, Manifest
from pocket2048.install.plan import is_library
from pocket2048.paths import data_folder


def uninstall(drive: Path, forms: list[Files], dry_run: bool) -> None:
    """`forms` is the game as source and compiled, to know it by when it was copied by hand."""
    volume.require_inside(drive, [MANIFEST])
    manifest = Manifest.on(drive)
    names = {*manifest.hashes, *(n for game in forms for n in game if not is_library(n))}
    volume.require_inside(drive, [*names, *manifest.displaced])
    found = {n: read_if_there(drive / n) for n in sorted(names) if (drive / n).is_file()}
    ours = [
        name
        for name, data in found.items()
        if manifest.owns(name, data) or any(game.get(name) == data for game in forms)
    ]
    if not ours and not manifest.hashes:
        raise UserError(f"Pocket 2048 is not on {drive}. Nothing was changed.")
    # code.py goes first, so that no half of the game runs.
    remove = sorted(set(ours) - set(manifest.shared), key=lambda name: name != "code.py")
    restore, notes = _what_comes_back(drive, manifest, remove)
    edited = found.keys() - {*ours, *manifest.displaced}
    notes += [f"{name} was edited, so it is left." for name in sorted(edited)]
    volume.require_writable(drive, [MANIFEST, *remove, *restore])
    volume.require_room(drive, restore, remove, [])
    for verb, done, each in (("remove", "Removed", remove), ("put back", "Put back", restore)):
        for name in each:
            if not dry_run:
                _change(drive, name, restore[name] if each is restore else None)
            print(f"Would {verb} {name}" if dry_run else f"{done} {name}")
    if dry_run:
        print(f"Nothing was changed on {drive}.")
    else:
        _change(drive, MANIFEST, None)
        if hasattr(os, "sync"):
            os.sync()
        print(f"Pocket 2048 is off {drive}. Its saved games are still in the board's nvm. {EJECT}")
    for note in notes:
        print(f"Note: {note}")


def _what_comes_back(drive: Path, manifest: Manifest, remove: list[str]) -> tuple[Files, list[str]]:
    backups, restore, notes = data_folder() / "backups", {}, []
    for name in sorted(manifest.displaced, key=ENTRY_POINTS.__contains__):
        backup = backups / manifest.displaced[name] / name
        if not backup.is_file():
            notes.append(f"Your {name} is not at {backup}. Look on the computer that ran flash.")
        elif name in remove or not (drive / name).exists():
            restore[name] = backup.read_bytes()
        elif read_if_there(drive / name) != backup.read_bytes():
            notes.append(f"{name} has changed, so it is left. Your earlier one is at {backup}.")
    if not manifest.displaced and (programs := sorted(backups.glob("*/code.*"))):
        # Release 1.0's backup cannot be told if it flashed this drive more than once.
        notes.append(f"This drive names no backup. The latest of any program is {programs[-1]}.")
    return restore, notes


def _change(drive: Path, name: str, data: bytes | None) -> None:
    try:
        if data is not None:
            volume.write_through(drive / name, data)
            return
        (drive / name).unlink(missing_ok=True)
        (drive / name).with_name(f"._{Path(name).name}").unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            if folder != Path("lib") and not any((drive / folder).iterdir()):
                (drive / folder).rmdir()
    except OSError as error:
        raise UserError(
            f"That stopped: {error}. Plug the board in again and rerun the command."
        ) from None
