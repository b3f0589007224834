"""Saves that are about to be rewritten."""

from pathlib import Path

from engine.rules import DIRECTIONS
from pocket2048.virtual.nvm import SIZE, Nvm, open_session

DATA = Path(__file__).parents[1] / "engine/data"
MONTH = (DATA / "month.bin").read_bytes()


def possible_move(slot):
    return next(direction for direction in DIRECTIONS if slot.preview(direction))


def make_a_move(session):
    if session.slot.game.over:
        session.new_game()
    else:
        session.move(possible_move(session.slot))
    session.commit()


def full_log():
    """A month of play on every size, in a log with no room for another move."""
    nvm = Nvm(MONTH)
    session = open_session(nvm, seed=1)
    # Unlike the file's, a log of this release has a place for its seal.
    session.journal.rewrite()
    nvm.erases = 0
    session.switch_size(4)
    session.new_game()
    session.remember("has_a", 1)
    session.remember("has_b", 1)
    while session.journal.sector.end < SIZE - 150:
        session.journal.checkpoint()
    while not nvm.erases:
        before = bytes(nvm.contents)
        make_a_move(session)
    return before


def due_for_a_rewrite():
    """By name, saves in which the next move brings one."""
    return {
        "a full log": full_log(),
        "version 1": (DATA / "save-v1.bin").read_bytes(),
        "version 2": (DATA / "v2-hint-then-nothing.bin").read_bytes(),
    }
