"""Changing files on a mounted drive: whether it can be done, and doing it for certain."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from pocket2048 import UserError
from pocket2048.drive.files import Files

# A file with a long name takes about three entries of 32 bytes in its folder.
_ENTRY_BYTES = 96
# macOS briefly adds a ._ file beside each new one, and CircuitPython rewrites boot_out.txt.
_SPARE = 8192


def require_inside(drive: Path, names: Iterable[str]) -> None:
    for name in names:
        for path in _route(drive, name)[:-1]:
            if path.is_symlink() or not path.resolve().is_relative_to(drive.resolve()):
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
    sizes = [*map(len, files.values()), *((len(entries[name]) + 1) * _ENTRY_BYTES for name in new)]
    return sum(-(-size // cluster) * cluster for size in sizes)


def require_room(drive: Path, write: Files, remove: list[str], ours: Iterable[str]) -> None:
    cluster, free = cluster_size(drive), shutil.disk_usage(drive).free
    paths = {path.relative_to(drive).as_posix(): path for path in drive.rglob("*")}
    sizes = {name: path.stat().st_size for name, path in paths.items() if path.is_file()}
    freed = sum(-(-sizes.get(name, 0) // cluster) * cluster for name in {*write, *remove})
    needed = room_for(write, cluster, paths) - freed
    if needed <= 0 or needed + _SPARE <= free:
        return
    others: dict[str, int] = {}
    for name in sizes.keys() - {*ours, *remove, "boot_out.txt", "settings.toml"}:
        top = "/".join(name.split("/")[: 2 if name.startswith("lib/") else 1])
        others[top] = others.get(top, 0) + sizes[name]
    largest = sorted(others, key=lambda name: -others[name])[:3]
    ways = [f"move off {name} ({-(-others[name] // 1024)} KB)" for name in largest]
    ways += ["install compiled modules, without --source"] * ("engine/game.py" in write)
    raise UserError(
        f"{drive} has too little space: the game needs {-(-(needed + _SPARE - free) // 1024)} KB "
        f"more. Nothing was written. To make room: {'; '.join([*ways, 'empty the trash'])}."
    )


def cluster_size(drive: Path) -> int:
    if sys.platform == "win32":
        sectors, sector_size, free, total = (ctypes.c_ulong() for _ in range(4))
        answers = map(ctypes.byref, (sectors, sector_size, free, total))
        if not ctypes.windll.kernel32.GetDiskFreeSpaceW(drive.resolve().anchor, *answers):
            raise ctypes.WinError()
        return sectors.value * sector_size.value
    return os.statvfs(drive).f_frsize


def write_through(path: Path, data: bytes) -> None:
    """Flushes to the device, and reads back past the laptop's cache where the system allows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_nlink > 1:
        # Writing in place would change the file under its other names too.
        path.unlink()
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        _flush(file.fileno())
    if path.read_bytes() != data:
        raise OSError(f"{path} does not read back as it was written")
    # macOS stores attributes in a ._ file beside each new file.
    path.with_name(f"._{path.name}").unlink(missing_ok=True)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync does not wait for the device.
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    elif sys.platform == "linux":
        os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)


def _route(drive: Path, name: str) -> list[Path]:
    """The file, then each folder above it, up to the drive."""
    return [drive / part for part in (Path(name), *Path(name).parents)]
