"""What a drive says about which files are the game's, and where the owner's have gone."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pocket2048.drive.files import Files, read_if_there
from pocket2048.drive.game import twin_of
from pocket2048.install import spare

# Lists the game that is installed. A bundle has one too.
MANIFEST = ".pocket2048.json"
# `flash` adds a line before it changes anything else. No line is rewritten, so no cut loses one.
RECORD = ".pocket2048.log"
_BACKUPS, _SHARED = "//displaced", "//shared"


@dataclass
class Manifest:
    hashes: dict[str, list[str]] = field(default_factory=dict)
    # The owner's files that made way, oldest first, each as "backup folder/name".
    backups: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, files: Files) -> "Manifest":
        return cls({name: [digest(data)] for name, data in files.items()})

    @classmethod
    def on(cls, drive: Path, papers: Iterable[str] = (MANIFEST, RECORD)) -> "Manifest":
        whole = cls()
        for line in b"\n".join(read_if_there(drive / name) for name in papers).splitlines():
            try:
                lists = {name: list(map(str, values)) for name, values in json.loads(line).items()}
            except (ValueError, TypeError, AttributeError):
                continue  # it was cut short, so nothing that it announced was done
            # Earlier releases listed libraries that the owner already had. 1.1 says which.
            shared = lists.get(_SHARED, [])
            if cls(lists).is_from_1_0():
                shared = [n for n in filter(is_library, lists) if len(present(drive, [n])) == 1]
            hashes = {n: d for n, d in lists.items() if _stays_inside(n) and n not in shared}
            whole.add(cls(hashes, list(filter(_stays_inside, lists.get(_BACKUPS, [])))))
        return whole

    def add(self, other: "Manifest") -> "Manifest":
        """Returns the part of `other` that was new."""
        new = Manifest(backups=[path for path in other.backups if path not in self.backups])
        self.backups += new.backups
        for name, digests in other.hashes.items():
            if unseen := [d for d in digests if d not in self.hashes.setdefault(name, [])]:
                self.hashes[name] += unseen
                new.hashes[name] = unseen
        return new

    def is_from_1_0(self) -> bool:
        return "engine/savelog.py" in self.hashes

    def owns(self, name: str, data: bytes) -> bool:
        if name == spare.SPARE and len(data) == spare.SIZE:
            return True  # it is the firmware that changes this one
        # Release 1.3 and earlier kept more digits.
        return any(each.startswith(digest(data)) for each in self.hashes.get(name, []))

    def owners_among(self, found: Files, forms: list[Files]) -> Files:
        """`forms` is this version as source and compiled, to know a copy that was made by hand."""
        return {
            name: data
            for name, data in found.items()
            if not self.owns(name, data)
            # A cut can leave one of the game's files empty.
            and (data or name not in self.hashes)
            and (is_library(name) or all(form.get(name) != data for form in forms))
        }

    def encode(self) -> bytes:
        backups = {_BACKUPS: self.backups} if self.backups else {}
        return json.dumps(self.hashes | backups, separators=(",", ":")).encode()


def present(drive: Path, names: Iterable[str]) -> Files:
    """Those of the files that are on the drive, and each module's other form."""
    both = {form for name in names for form in (name, twin_of(name) or name)} - {"code.mpy"}
    return {name: read_if_there(drive / name) for name in sorted(both) if (drive / name).is_file()}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def is_library(name: str) -> bool:
    return name.startswith("lib/adafruit")


def _stays_inside(name: str) -> bool:
    return not {"", ".", ".."} & set(name.split("/")) and not set(name) & set("\\:\0")
