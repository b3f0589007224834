"""`pocket2048 uninstall`: takes the game off a drive, and puts back what it displaced."""

from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import Files, read_folder
from pocket2048.install import spare, volume
from pocket2048.install.manifest import MANIFEST, RECORD, Manifest, is_library, present
from pocket2048.paths import backups_folder


def uninstall(drive: Path, forms: list[Files], dry_run: bool, verbose: bool) -> bool:
    """Returns whether the owner has everything back."""
    known = Manifest.on(drive)
    backups = _owners_backups(known)
    names = {*known.hashes, *backups.values(), *(name for form in forms for name in form)}
    found = present(drive, names)
    volume.require_inside(drive, [MANIFEST, RECORD, *names, *found])
    owners = known.owners_among(found, forms)
    if owners == found and not present(drive, [MANIFEST, RECORD]):
        raise UserError(f"Pocket 2048 is not on {drive}. Nothing was changed.")
    due = _latest(backups, owners)
    restore = {name: path.read_bytes() for name, path in due.items() if path.is_file()}
    lost = [name for name in due if name not in restore]
    ours = found.keys() - owners.keys()
    if holds_save := spare.holds_save(found.get(spare.SPARE, b"")):
        ours.remove(spare.SPARE)
    # code.py goes first, so that no half of the game runs.
    remove = sorted(ours - _adopted(drive, ours, [*owners, *due]), key=lambda n: n != "code.py")
    volume.require_writable(drive, [MANIFEST, RECORD, *remove, *restore])
    volume.require_room(drive, restore, remove, {})

    if dry_run or verbose:
        volume.list_changes({"remove": remove, "put back": restore}, dry_run)
    if dry_run:
        print(f"Nothing was changed on {drive}.")
    else:
        with volume.changing():
            volume.remove(drive, remove)
            volume.tidy_around(drive, names)
            # x.py goes before the x.mpy that it hides.
            volume.copy(drive, dict(sorted(restore.items(), reverse=True)))
            volume.remove(drive, [] if lost else [MANIFEST, RECORD])
        print(f"Pocket 2048 is off {drive}. Its saved games are still on the board.")
        if restore:
            print(f"Put back {volume.in_brief(sorted(restore))}.")
        print(volume.EJECT)

    if holds_save:
        print(f"Note: {spare.SPARE} is left: a power cut has left your saved games in it.")
    for name in owners:
        if name in known.hashes and name not in backups.values():
            print(f"Note: {name} was edited, so it is left.")
    for top in sorted({name.split("/")[0] for name in owners | restore if "/" in name}):
        if (drive / f"{top}.py").is_file():
            print(f"Note: the folder {top} holds files of yours, and hides your {top}.py.")
    for path, name in backups.items():
        is_back = path.is_file() and path.read_bytes() == (owners | restore).get(name)
        if path != due.get(name) and not is_back:
            print(f"Note: an earlier {name} of yours is at {_place(path)}")
    for name in lost:
        print(f"{name} is not put back: it is at {_place(due[name])}")
    if lost:
        print("Run `pocket2048 uninstall` there to finish.")
        print(f"If those backups are gone, delete {RECORD} and {MANIFEST} from the drive.")
    if known.is_from_1_0():
        print("Release 1.0 did not record what it replaced, so copy that back yourself.")
        print(f"It is on the computer that ran flash, in {backups_folder()}")
        for path in sorted(backups_folder().glob("*/")):
            if files := [name for name in read_folder(path) if path / name not in backups]:
                print(f"  {path.name}: {', '.join(files)}")
    elif "code.py" not in {*owners, *due} and any(backups_folder().glob("*/code.py")):
        print(f"Note: this drive names no code.py of yours. Backups are in {backups_folder()}")
    return not lost and not known.is_from_1_0()


def _owners_backups(known: Manifest) -> dict[Path, str]:
    """Each backup, and the name that its file had. Copies of the game's own files are left out.

    Release 1.3 does not know a later release's hashes, and so backs up all of its files.
    """
    backups = {backups_folder() / path: path.partition("/")[2] for path in known.backups}
    installed = {
        path: name
        for path, name in backups.items()
        if path.is_file() and known.owns(name, path.read_bytes())
    }
    # The owner may have had the very same library. It is the game's only in the game's company.
    mistaken = {_folder_of(*each) for each in installed.items() if not is_library(each[1])}
    return {
        path: name
        for path, name in backups.items()
        if path not in installed or _folder_of(path, name) not in mistaken
    }


def _folder_of(backup: Path, name: str) -> Path:
    return backup.parents[name.count("/")]


def _latest(backups: dict[Path, str], on_drive: Files) -> dict[str, Path]:
    """The last backup of each module, in whichever form, unless the drive has a later one."""
    last = {_module(name): _folder_of(path, name) for path, name in backups.items()}
    for name in on_drive:
        last.pop(_module(name), None)
    return {name: path for path, name in backups.items() if last.get(_module(name)) in path.parents}


def _adopted(drive: Path, ours: set[str], owners: list[str]) -> set[str]:
    """Files that a library needs, since the owner has installed the rest of it around them."""
    return {
        name
        for name in ours
        if is_library(name) and _module(name) not in map(_module, owners)
        if (package := name.rpartition("/")[0]) != "lib"
        if any(f"{package}/{other}" not in ours for other in read_folder(drive / package))
    }


def _place(backup: Path) -> str:
    elsewhere = f"{backup.relative_to(backups_folder().parent)} on the computer that ran flash"
    return str(backup) if backup.is_file() else elsewhere


def _module(name: str) -> str:
    return name.replace(".mpy", ".py")
