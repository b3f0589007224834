"""Changing files on a mounted drive: whether it can be done, and doing it for certain."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from tqdm import tqdm

from pocket2048 import UserError, in_words
from pocket2048.drive import compiler
from pocket2048.drive.files import Files
from pocket2048.drive.game import is_source

EJECT = "Eject the drive before you unplug it."
# macOS briefly adds a ._ file beside each new one, and CircuitPython rewrites boot_out.txt.
_HEADROOM = 8192
# What a file manager leaves in a folder that it has shown.
_LITTER = (".DS_Store", "._", "Thumbs.db", "desktop.ini")
# A file is written under this name and then renamed, so half of one never passes for an edit.
_DRAFT = ".pocket2048.part"


def require_inside(drive: Path, names: Iterable[str]) -> None:
    # Many files share each folder.
    paths = dict.fromkeys(path for name in names for path in _route(drive, name)[:-1])
    inside = drive.resolve()
    for path in paths:
        if path.is_symlink() or not path.resolve().is_relative_to(inside):
            raise UserError(f"{path} is a link, which may lead off the drive. Remove it.")


def require_writable(drive: Path, names: Iterable[str]) -> None:
    for name in names:
        for path in filter(Path.exists, _route(drive, name)):
            if path.is_dir() == (path == drive / name):
                raise UserError(f"{path} is in the way of {name}. Rename it.")
            if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
                raise UserError(
                    f"{path} is read-only. Unplug the board and plug it in again. If it stays so, "
                    "look for storage.remount in its boot.py, or repair the drive."
                )


def room_for(files: Files, cluster: int, existing: Iterable[str] = ()) -> int:
    """In bytes, with the folders that these files need, unless they are `existing`."""
    entries: dict[str, set[str]] = {}
    for name in map(PurePosixPath, files):
        for path in (name, *name.parents[:-1]):
            entries.setdefault(str(path.parent), set()).add(path.name)
    new = entries.keys() - {".", *existing}
    sizes = [*map(len, files.values()), *(_folder_bytes(entries[name]) for name in new)]
    return sum(-(-size // cluster) * cluster for size in sizes)


def _folder_bytes(names: set[str]) -> int:
    """FAT gives 32 bytes to each name, to each 13 characters of it, and to . and .. as well."""
    return 32 * (2 + sum(1 + -(-len(name) // 13) for name in names))


def require_room(drive: Path, write: Files, remove: list[str], game: Files, first: int = 0) -> None:
    """`first` is how many bytes are written before anything but a ._ file is removed."""
    cluster, usage = cluster_size(drive), shutil.disk_usage(drive)
    paths = {path.relative_to(drive).as_posix().lower(): path for path in drive.rglob("*")}
    sizes = {name: path.stat().st_size for name, path in paths.items() if path.is_file()}
    freed = sum(-(-sizes.get(name, 0) // cluster) * cluster for name in {*write, *remove})
    growth = room_for(write, cluster, paths) - freed
    litter = [name.lower() for name in attributes_of(drive, {*game, *remove})]
    free = usage.free + sum(-(-sizes.get(name, 0) // cluster) * cluster for name in litter)
    lacking = first + (growth + _HEADROOM if growth > 0 else 0) - free
    if lacking <= 0:
        return
    others: dict[str, int] = {}
    for name in sizes.keys() - {*game, *remove, *litter, "boot_out.txt", "settings.toml"}:
        top = "/".join(name.split("/")[: 2 if name.startswith("lib/") else 1])
        others[top] = others.get(top, 0) + sizes[name]
    largest = sorted((n for n in others if n[0] != "."), key=lambda name: -others[name])[:3]
    ways = [f"move off {name} ({-(-others[name] // 1024)} KB)" for name in largest]
    advice = f"To make room: {'; '.join([*ways, 'empty the trash'])}."
    if room_for(game | write, cluster) + first + _HEADROOM > usage.total:
        advice = "This form of the game would not fit even if the drive were empty."
    if is_source(game):
        advice += " The compiled game is smaller: run `pocket2048 flash` without --source"
        if compiler.obstacle():
            advice += ", from a computer that can install mpy-cross"
        advice += ", with CircuitPython 9 or 10 on the board."
    raise UserError(
        f"{drive} has too little space, by {-(-lacking // 1024)} KB. Nothing was written. {advice}"
    )


def cluster_size(drive: Path) -> int:
    if sys.platform == "win32":
        sectors, sector_size, free, total = (ctypes.c_ulong() for _ in range(4))
        answers = map(ctypes.byref, (sectors, sector_size, free, total))
        if not ctypes.windll.kernel32.GetDiskFreeSpaceW(drive.resolve().anchor, *answers):
            raise ctypes.WinError()
        return sectors.value * sector_size.value
    return os.statvfs(drive).f_frsize


def list_changes(changes: dict[str, Iterable[str]], dry_run: bool) -> None:
    for verb, names in changes.items():
        for name in names:
            print("Would" if dry_run else "Will", verb, name)


def in_brief(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")


@contextmanager
def changing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Plug the board in again and rerun the command."
        raise UserError(f"That stopped. {in_words(error, advice)}") from None
    if hasattr(os, "sync"):
        os.sync()


def remove(drive: Path, names: Iterable[str]) -> None:
    for name in names:
        (drive / name).unlink(missing_ok=True)
        _remove_attributes(drive / name)


def tidy_around(drive: Path, names: Iterable[str]) -> None:
    """Removes drafts, and emptied folders: on CircuitPython one hides a module of its name."""
    folders = {up for name in map(Path, names) for up in (name.with_suffix(""), *name.parents)}
    for path in sorted((drive / folder for folder in folders), reverse=True):
        if path.is_dir() and not path.is_symlink():
            (path / _DRAFT).unlink(missing_ok=True)
            is_emptied = all(inner.name.startswith(_LITTER) for inner in path.iterdir())
            # An empty lib is CircuitPython's own, unless `flash` has recorded that it made it.
            if is_emptied and path != drive and (path != drive / "lib" or "lib" in names):
                shutil.rmtree(path)
                _remove_attributes(path)


def copy(drive: Path, files: Files) -> None:
    # The bar shows only on a terminal.
    for name in tqdm(files, "Copying", unit="file", leave=False, disable=None):
        draft = (drive / name).with_name(_DRAFT)
        write_through(draft, files[name])
        draft.replace(drive / name)
        for part in (Path(name), *Path(name).parents[:-1]):
            _remove_attributes(drive / part)


def write_through(path: Path, data: bytes, append: bool = False) -> None:
    """Flushes to the device, and reads back past the laptop's cache where the system allows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab" if append else "wb") as file:
        start = file.tell()
        send(file, data)
    if path.read_bytes()[start:] != data:
        raise OSError(f"{path} does not read back as it was written")
    _remove_attributes(path)


def attributes_of(drive: Path, names: Iterable[str]) -> list[str]:
    """The ._ files that macOS has put beside these files and their folders."""
    paths = {part for name in map(Path, names) for part in (name, *name.parents[:-1])}
    beside = (path.with_name(f"._{path.name}").as_posix() for path in paths)
    return sorted(name for name in beside if (drive / name).is_file())


def _remove_attributes(path: Path) -> None:
    """macOS stores them in a ._ file beside each new file and folder."""
    path.with_name(f"._{path.name}").unlink(missing_ok=True)


def send(file: BinaryIO, data: bytes) -> None:
    """Returns once the device has it."""
    file.write(data)
    file.flush()
    descriptor = file.fileno()
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync does not wait for the device. Some external drives refuse this, too.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    elif sys.platform == "linux":
        os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)


def _route(drive: Path, name: str) -> list[Path]:
    """The file, then each folder above it, up to the drive."""
    return [drive / part for part in (Path(name), *Path(name).parents)]
