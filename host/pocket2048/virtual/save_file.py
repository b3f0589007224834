"""A save as a file on the laptop."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from engine.save import scan
from engine.save.journal import NEWER
from engine.session import Session
from pocket2048 import UserError
from pocket2048.paths import read_limited, write_whole
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm, open_session


def read_save(path: Path) -> bytes:
    """An empty file is a blank nvm."""
    contents = read_limited(path, "a Pocket 2048 save", SIZE) or BLANK
    if len(contents) != SIZE:
        raise UserError(
            f"{path} is not a Pocket 2048 save: it has {len(contents)} bytes, not {SIZE}."
        )
    return contents


def session_in(contents: bytes, source: object) -> Session:
    """For reading. `source` names where the contents came from."""
    session = open_session(Nvm(contents))
    if session.problem == NEWER:
        raise UserError(f"{source} was saved by a newer Pocket 2048. Upgrade this one to read it.")
    if session.is_first_start and session.journal.was_damaged:
        raise UserError(f"{source} is a damaged Pocket 2048 save, and no game in it can be read.")
    if session.is_first_start:
        raise UserError(f"{source} is not a Pocket 2048 save: it holds no game.")
    return session


@contextmanager
def kept_in(path: Path) -> Iterator[Nvm]:
    """An nvm that starts from this file, if it exists, and is written back at every change."""
    with _lock_on(path):
        nvm = Nvm(_contents_to_play(path))
        nvm.on_write = lambda: write_whole(path, bytes(nvm.contents))
        path.parent.mkdir(parents=True, exist_ok=True)
        nvm.on_write()
        yield nvm


def is_save(contents: bytes) -> bool:
    """A newer release's save counts, though it cannot be read."""
    return bool(scan.version_of(contents)) or not open_session(Nvm(contents)).is_first_start


def _contents_to_play(path: Path) -> bytes:
    contents = read_save(path) if path.exists() else BLANK
    # An ESP32's nvm starts as zeros.
    if contents not in (BLANK, bytes(SIZE)) and not is_save(contents):
        raise UserError(f"{path} is not a Pocket 2048 save, and has been left as it is.")
    return contents


def _lock_on(path: Path) -> AbstractContextManager[object]:
    """The lock is a file of its own, because each write replaces the save with a new file."""
    # Most laptops' disks ignore case.
    name = sha256(os.fsencode(path.resolve()).lower()).hexdigest()[:16]
    try:
        return FileLock(Path(tempfile.gettempdir(), f"pocket2048-{name}.lock")).acquire(timeout=0)
    except Timeout:
        raise UserError(
            f"Another pocket2048 is playing {path}. Quit that one, or give this one a file of "
            "its own with --save."
        ) from None
