"""The drive's record of the game's files, which is how they are told from the owner's."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from pocket2048.drive.files import Files, read_folder, read_if_there
from pocket2048.paths import data_folder

MANIFEST = ".pocket2048.json"
# No file has these names, so release 1.0 passes them by.
_DISPLACED, _SHARED = "//displaced", "//shared"
_SAME_RUN_SECONDS = 5


@dataclass
class Manifest:
    hashes: dict[str, list[str]] = field(default_factory=dict)
    # The owner's files that made way, and the backup folder that holds each.
    displaced: dict[str, str] = field(default_factory=dict)
    # Libraries that the owner already had.
    shared: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, files: Files) -> "Manifest":
        return cls({name: [digest(data)] for name, data in files.items()})

    @classmethod
    def on(cls, drive: Path) -> "Manifest":
        """Without a readable one nothing counts as ours, which costs only needless backups."""
        try:
            entries = json.loads(read_if_there(drive / MANIFEST))
            lists = {name: list(map(str, values)) for name, values in entries.items()}
        except (ValueError, TypeError, AttributeError):
            return cls()
        backups = [path.partition("/") for path in lists.get(_DISPLACED, []) if _stays_inside(path)]
        is_release_1_0 = "engine/savelog.py" in lists
        return cls(
            {name: digests for name, digests in lists.items() if _stays_inside(name)},
            _backed_up_with(drive / MANIFEST)
            if is_release_1_0
            else {name: folder for folder, _, name in backups if name},
            lists.get(_SHARED, []),
        )

    def owns(self, name: str, data: bytes) -> bool:
        return digest(data) in self.hashes.get(name, [])

    def encode(self) -> bytes:
        displaced = [f"{folder}/{name}" for name, folder in self.displaced.items()]
        notes = {key: v for key, v in ((_DISPLACED, displaced), (_SHARED, self.shared)) if v}
        return json.dumps(self.hashes | notes, separators=(",", ":")).encode()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def is_owners_program(name: str, data: bytes) -> bool:
    """As opposed to the game's code.py, edited or not."""
    return name in ("code.py", "code.txt") and b"import run" not in data


def _backed_up_with(manifest: Path) -> dict[str, str]:
    """Release 1.0 did not name its backup, but made it just before it wrote the manifest."""
    for folder in (data_folder() / "backups").glob("*/"):
        if abs(manifest.stat().st_mtime - folder.stat().st_mtime) < _SAME_RUN_SECONDS:
            files = read_folder(folder)
            if any(is_owners_program(name, data) for name, data in files.items()):
                return dict.fromkeys(files, folder.name)
    return {}


def _stays_inside(name: str) -> bool:
    return not {"", ".", ".."} & set(name.split("/")) and not set(name) & set("\\:\0")
