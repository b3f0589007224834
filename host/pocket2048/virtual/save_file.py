"""A save as a file on the laptop."""

from pathlib import Path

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
    if session.journal.problem:
        raise UserError(f"{source} was saved by a newer Pocket 2048. Upgrade this one to read it.")
    if session.is_first and session.journal.was_damaged:
        raise UserError(f"{source} is a damaged Pocket 2048 save, and no game in it can be read.")
    if session.is_first:
        raise UserError(f"{source} is not a Pocket 2048 save: it holds no game.")
    return session


def kept_in(path: Path) -> Nvm:
    """An nvm that starts from this file, if it exists, and is written back at every change."""
    nvm = Nvm(read_save(path) if path.exists() else BLANK)
    nvm.on_write = lambda: write_whole(path, bytes(nvm.contents))
    path.parent.mkdir(parents=True, exist_ok=True)
    nvm.on_write()
    return nvm
