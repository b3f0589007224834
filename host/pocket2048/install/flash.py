"""`pocket2048 flash`: copies the game onto a CIRCUITPY drive, losing nothing."""

from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import Files, read_if_there
from pocket2048.drive.game import HOW_TO_COMPILE, is_for_editing, is_source
from pocket2048.install import check, spare, volume
from pocket2048.install.manifest import MANIFEST, RECORD, Manifest, present
from pocket2048.paths import new_backup_folder


def flash(drive: Path, game: Files, forms: list[Files], dry_run: bool, verbose: bool) -> None:
    if is_source(game) and (problem := check.source_problem(drive)):
        raise UserError(f"{problem} Nothing was changed. {HOW_TO_COMPILE}")
    known = Manifest.on(drive)
    # A bundle's read-me, at the top of the drive, stays until the game is uninstalled.
    names = {*game, "code.txt", *(name for name in known.hashes if "/" in name)}
    found = present(drive, names)
    volume.require_inside(drive, [MANIFEST, RECORD, *names, *found])
    owners = known.owners_among(found, forms)
    kept = list(filter(is_for_editing, owners))
    back_up = [name for name in owners if name not in kept]
    if spare.holds_save(found.get(spare.SPARE, b"")):
        kept.append(spare.SPARE)
    remove = [n for n in found if n in back_up or (n not in kept and found[n] != game.get(n))]
    write = {name: data for name, data in game.items() if name in remove or name not in found}
    summary = f"{len(write)} files {'to write' if dry_run else 'written'}, "
    summary += f"{len(game) - len(write)} unchanged."
    manifest = Manifest.of(game)
    if write or remove or read_if_there(drive / MANIFEST) != manifest.encode():
        remove, write = [*remove, MANIFEST], {MANIFEST: manifest.encode()} | write
    known.add(manifest)
    if not (drive / "lib").is_dir():
        known.hashes["lib"] = ["a folder that flash made"]
    news = Manifest.on(drive, [RECORD]).add(known)
    volume.require_writable(drive, [RECORD, *write, *remove] if write else [])
    volume.require_room(drive, write, remove, game, len(news.encode()) if write else 0)

    litter = volume.attributes_of(drive, {*game, *remove, *known.hashes})
    if dry_run or verbose:
        gone = litter + [name for name in remove if name not in write]
        volume.list_changes({"back up": back_up, "remove": gone, "write": write}, dry_run)
    if not dry_run:
        if back_up:
            folder = new_backup_folder()
            for name in back_up:
                volume.write_through(folder / name, owners[name])
            news.backups += [f"{folder.name}/{name}" for name in back_up]
            print(f"Backed up {volume.in_brief(back_up)} to {folder}")
        with volume.changing():
            # They may have filled the drive, so they go first.
            volume.remove(drive, litter)
            if write and news != Manifest():
                volume.write_through(drive / RECORD, b"\n" + news.encode(), append=True)
            volume.remove(drive, remove)
            volume.tidy_around(drive, names)
            volume.copy(drive, write)

    print(f"{'Nothing was changed on' if dry_run else 'Pocket 2048 is on'} {drive}: {summary}")
    if litter and not dry_run:
        print(f"Removed {len(litter)} ._ files, which macOS had put beside the game's.")
    if (write or litter) and not dry_run:
        print(volume.EJECT)
    for name in ("main.py", "main.txt"):
        if (drive / name).is_file():
            print(f"Note: {name} is left in place, but code.py runs instead.")
    for name in filter(is_for_editing, owners):
        print(f"Note: your edited {name} is kept.")
    for warning in check.warnings(drive, game):
        print(f"Warning: {warning}")
