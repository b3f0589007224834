"""`pocket2048 flash`: copies the game onto a CIRCUITPY drive, losing nothing."""

import os
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import Files, read_if_there
from pocket2048.drive.game import twin_of
from pocket2048.install import check, volume
from pocket2048.install.manifest import MANIFEST
from pocket2048.install.plan import Plan, plan_for
from pocket2048.paths import new_backup_folder

EJECT = "Eject the drive before you unplug it."


def flash(drive: Path, game: Files, dry_run: bool) -> None:
    volume.require_inside(drive, [MANIFEST, "code.txt", *game, *filter(None, map(twin_of, game))])
    plan = plan_for(drive, game)
    is_listed = all(plan.before.owns(name, data) for name, data in game.items())
    has_work = (
        plan.write
        or plan.remove
        or not is_listed
        or plan.before.hashes.keys() != plan.after.hashes.keys()
    )
    writes = {MANIFEST: plan.meanwhile().encode()} | plan.write if has_work else {}
    volume.require_inside(drive, plan.remove)
    volume.require_writable(drive, [*writes, *plan.remove])
    volume.require_room(drive, writes, plan.remove, [MANIFEST, *game])
    if dry_run:
        for verb, names in (("back up", plan.back_up), ("remove", plan.remove), ("write", writes)):
            for name in names:
                print(f"Would {verb} {name}")
    elif has_work:
        _back_up(drive, plan)
        try:
            _carry_out(drive, plan)
        except OSError as error:
            raise UserError(
                f"The copy stopped: {error}. Plug the board in again and rerun the command."
            ) from None

    outcome = "Nothing was changed on" if dry_run else "Pocket 2048 is on"
    written = f"{len(plan.write)} files {'to write' if dry_run else 'written'}"
    print(f"{outcome} {drive}: {written}, {len(game) - len(plan.write)} unchanged.")
    if has_work and not dry_run:
        print(EJECT)
    for name in ("main.py", "main.txt"):
        if (drive / name).is_file():
            print(f"Note: {name} is left in place, but code.py runs instead.")
    for warning in check.warnings(drive, game):
        print(f"Warning: {warning}")


def _back_up(drive: Path, plan: Plan) -> None:
    if plan.back_up:
        folder = new_backup_folder()
        for name in plan.back_up:
            volume.write_through(folder / name, read_if_there(drive / name))
            print(f"Backed up {name} to {folder / name}")
        plan.after.displaced |= dict.fromkeys(plan.displace, folder.name)


def _carry_out(drive: Path, plan: Plan) -> None:
    # The game's old files go first, to make room. The owner's go once the manifest says where to.
    _remove(drive, [name for name in plan.remove if name not in plan.displace])
    volume.write_through(drive / MANIFEST, plan.meanwhile().encode())
    _remove(drive, [name for name in plan.remove if name in plan.displace])
    for count, (name, data) in enumerate(plan.write.items(), 1):
        print(f"[{count:2}/{len(plan.write)}] {name}", flush=True)
        if name == "code.py":
            volume.write_through(drive / MANIFEST, plan.after.encode())
        volume.write_through(drive / name, data)
        for folder in Path(name).parents[:-1]:
            (drive / folder).with_name(f"._{folder.name}").unlink(missing_ok=True)
    if "code.py" not in plan.write:
        volume.write_through(drive / MANIFEST, plan.after.encode())
    if hasattr(os, "sync"):
        os.sync()


def _remove(drive: Path, names: list[str]) -> None:
    for name in names:
        (drive / name).unlink()
        print(f"Removed {name}")
