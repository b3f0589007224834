"""Works out what flashing must do to a drive, and whether it can, without touching it."""

import hashlib
import json
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import Files, read_if_there
from pocket2048.drive.game import twin_of

# Lists the game's files with their hashes, which is how its own are told from the owner's.
MANIFEST = ".pocket2048.json"
Hashes = dict[str, list[str]]

_OUR_FOLDERS = ("engine", "board_config", "lib")
_CLUSTER = 1024
_SPARE_FOR_FOLDERS = 16 * 1024


@dataclass
class Plan:
    back_up: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    # In order, with code.py last.
    write: Files = field(default_factory=dict)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def manifest_of(hashes: Hashes) -> bytes:
    return json.dumps(hashes).encode()


def plan_for(drive: Path, game: Files) -> Plan:
    known = _read_manifest(drive)
    plan = Plan()
    hashes = {name: [digest(data)] for name, data in game.items()}
    for name, data in game.items():
        there = read_if_there(drive / name)
        if there == data:
            continue
        plan.write[name] = data
        if digest(there) in known.get(name, []):
            # Still ours if this copy is interrupted before it gets that far.
            hashes[name].append(digest(there))
        elif there:
            plan.back_up.append(name)
    for name in _displaced(known, game):
        if (drive / name).is_file():
            plan.remove.append(name)
            if digest((drive / name).read_bytes()) not in known.get(name, []):
                plan.back_up.append(name)
    if plan.write or any(digests[0] not in known.get(name, []) for name, digests in hashes.items()):
        plan.write = {MANIFEST: manifest_of(hashes)} | plan.write
    return plan


def _displaced(known: Hashes, game: Files) -> list[str]:
    """What an earlier install left, each module's other form, and what would run instead."""
    earlier = (name for name in known if name.split("/")[0] in _OUR_FOLDERS and ".." not in name)
    twins = (twin for name in game if name != "code.py" and (twin := twin_of(name)))
    return sorted({*earlier, *twins, "code.txt"} - game.keys())


def require_possible(drive: Path, plan: Plan) -> None:
    for name in [*plan.write, *plan.remove]:
        for path in (drive / part for part in (Path(name), *Path(name).parents)):
            if not path.exists():
                continue
            if path.is_dir() == (path == drive / name):
                raise UserError(f"{path} is in the way of the game's {name}. Rename it.")
            if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
                raise UserError(
                    f"{path} is read-only. Unplug the board and plug it in again. If it stays so, "
                    "look for storage.remount in its boot.py, or repair the drive."
                )
    needed = sum(_clusters(len(data)) for data in plan.write.values())
    needed -= sum(_clusters(len(read_if_there(drive / n))) for n in {*plan.write, *plan.remove})
    free = shutil.disk_usage(drive).free
    if needed > 0 and needed + _SPARE_FOR_FOLDERS > free:
        raise UserError(
            f"{drive} has too little space: {free // 1024} KB is free and the game needs "
            f"{(needed + _SPARE_FOR_FOLDERS) // 1024} KB. Move files off it; empty the trash."
        )


def _clusters(size: int) -> int:
    return -(-size // _CLUSTER) * _CLUSTER


def _read_manifest(drive: Path) -> Hashes:
    """Without a readable one nothing counts as ours, which costs only some needless backups."""
    try:
        manifest = json.loads(read_if_there(drive / MANIFEST))
        return {name: list(digests) for name, digests in manifest.items()}
    except (ValueError, TypeError, AttributeError):
        return {}
