"""Works out what flashing must do to a drive, without touching it."""

from dataclasses import dataclass, field
from pathlib import Path

from pocket2048.drive.files import Files, read_if_there
from pocket2048.drive.game import twin_of
from pocket2048.install.manifest import Manifest, digest, is_owners_program

_OUR_FOLDERS = ("engine", "board_config", "lib")


@dataclass
class Plan:
    before: Manifest
    after: Manifest
    back_up: list[str] = field(default_factory=list)
    # Those of the backups that are the owner's own, and not edits of the game.
    displace: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    # In order, with code.py last.
    write: Files = field(default_factory=dict)

    def meanwhile(self) -> Manifest:
        """If the copy is interrupted, the files of both versions are still the game's."""
        old, new = self.before.hashes, self.after.hashes
        hashes = {name: sorted({*new.get(name, []), *old.get(name, [])}) for name in new | old}
        return Manifest(hashes, self.after.displaced, self.after.shared)


def plan_for(drive: Path, game: Files) -> Plan:
    before = Manifest.on(drive)
    plan = Plan(before, Manifest(Manifest.of(game).hashes, dict(before.displaced)))
    # A bundle's read-me stays the game's.
    plan.after.hashes |= {n: d for n, d in before.hashes.items() if "/" not in n and n not in game}
    plan.write = {name: data for name, data in game.items() if read_if_there(drive / name) != data}
    plan.remove = [name for name in _in_the_way(before, game) if (drive / name).is_file()]
    for name in [*plan.write, *plan.remove]:
        there = read_if_there(drive / name)
        if before.owns(name, there) and name not in before.shared:
            if name == "code.py":
                # It is written after the manifest.
                plan.after.hashes[name].append(digest(there))
        elif (drive / name).is_file():
            plan.back_up.append(name)
            if is_owners_program(name, there) or name not in before.hashes or name in before.shared:
                plan.displace.append(name)
    plan.after.shared = [name for name in before.shared if name not in plan.displace]
    theirs = [name for name in game.keys() - plan.write.keys() if name not in before.hashes]
    plan.after.shared += sorted(name for name in theirs if is_library(name))
    return plan


def is_library(name: str) -> bool:
    return name.startswith("lib/adafruit")


def _in_the_way(before: Manifest, game: Files) -> list[str]:
    """What an earlier install left, each module's other form, and what would run instead."""
    earlier = (name for name in before.hashes if name.split("/")[0] in _OUR_FOLDERS)
    twins = (twin for name in game if name != "code.py" and (twin := twin_of(name)))
    return sorted({*earlier, *twins, "code.txt"} - game.keys())
