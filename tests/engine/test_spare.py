"""Rewrites with a spare copy, and the power cut in the middle of them."""

import contextlib
import random
from binascii import crc32

import pytest

from engine.save import log, scan
from engine.save.journal import FAILING, NEWER
from engine.session import Session
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm, PowerCut, open_session, peek_session
from support.saves import DATA, due_for_a_rewrite, make_a_move
from support.state import everything_in

SAVES = due_for_a_rewrite()
EMPTY = bytes(SIZE)
# Counted in bytes erased or programmed: the spare, nvm, and the spare again. The seal and the
# header add a few.
COPY_IS_HELD = 2 * SIZE + 8
NVM_IS_BLANK = 3 * SIZE + 4
NVM_IS_WRITTEN = 4 * SIZE
WHOLE_REWRITE = 6 * SIZE


class Spare:
    def __init__(self, nvm):
        self._nvm = nvm

    def hold(self, image):
        image[-4:] = crc32(image[:-4]).to_bytes(4, "little")
        self._nvm.write_spare(self._nvm.spare or EMPTY, bytes(image))
        return True

    def release(self, image):
        image[:] = EMPTY
        self._nvm.write_spare(self._nvm.spare, EMPTY)

    def fetch(self, image):
        image[:] = self._nvm.spare or EMPTY
        return image[-4:] == crc32(image[:-4]).to_bytes(4, "little")


def start(nvm, spare=Spare):
    return Session(nvm, True, 1, spare(nvm))


def cut_in_a_rewrite(contents, cut, torn_bits=0xFF):
    nvm = Nvm(contents)
    session = start(nvm)
    nvm.cut_after, nvm.torn_bits = cut, torn_bits
    with pytest.raises(PowerCut):
        make_a_move(session)
    return nvm


def before_and_after(contents):
    session = start(Nvm(contents))
    before = everything_in(session)
    make_a_move(session)
    return before, everything_in(session)


@pytest.mark.parametrize("stride", [509, pytest.param(7, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SAVES)
def test_a_cut_anywhere_loses_at_most_the_move(name, stride):
    before, after = before_and_after(SAVES[name])
    for cut in range(0, WHOLE_REWRITE, stride):
        nvm = cut_in_a_rewrite(SAVES[name], cut, torn_bits=cut % 256)
        found = everything_in(start(nvm))
        assert found == after if cut >= COPY_IS_HELD else found in (before, after)
        assert everything_in(peek_session(nvm)) == found


@pytest.mark.parametrize("rounds", [8, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SAVES)
def test_cut_after_cut_during_the_recovery_loses_nothing_more(name, rounds):
    after, chance = before_and_after(SAVES[name])[1], random.Random(1)
    for _ in range(rounds):
        nvm = cut_in_a_rewrite(SAVES[name], chance.randrange(COPY_IS_HELD, NVM_IS_WRITTEN))
        for _ in range(3):
            nvm.cut_after = chance.randrange(3 * SIZE)
            with contextlib.suppress(PowerCut):
                start(nvm)
        nvm.cut_after = None
        assert everything_in(start(nvm)) == after


def with_bits_set(contents, count):
    chance, changed = random.Random(count), bytearray(contents)
    for bit in chance.sample(range(8 * SIZE), count):
        changed[bit // 8] |= 1 << bit % 8
    return changed


HALF_ERASED = {
    "from the end": lambda old: old[:2000] + BLANK[2000:],
    "a few bits": lambda old: with_bits_set(old, 20),
    "most bits": lambda old: with_bits_set(old, 30_000),
    "cleared first": lambda old: bytes(100) + old[100:],
    "noise": lambda old: random.Random(1).randbytes(SIZE),
}


@pytest.mark.parametrize("way", HALF_ERASED)
@pytest.mark.parametrize("name", SAVES)
def test_it_does_not_matter_what_half_an_erase_leaves(name, way):
    nvm = cut_in_a_rewrite(SAVES[name], COPY_IS_HELD)
    nvm.contents[:] = left = HALF_ERASED[way](SAVES[name])
    before, after = before_and_after(SAVES[name])
    assert everything_in(start(nvm)) == (before if left == SAVES[name] else after)
    assert nvm.spare == EMPTY


@pytest.mark.parametrize("restored", ["whole.bin", "save-v1.bin", "save-v2.bin"])
def test_a_copy_does_not_come_back_over_another_save(restored):
    nvm = cut_in_a_rewrite(SAVES["a full log"], NVM_IS_BLANK)
    nvm.contents[:] = contents = (DATA / restored).read_bytes()
    start(nvm)
    assert (nvm.contents, nvm.spare) == (contents, EMPTY)


def erased_by_this_release():
    open_session(nvm := Nvm(SAVES["a full log"])).reset()
    return bytes(nvm.contents)


def an_earlier_backup():
    """Of the same log, so it is a part of the one that the copy was made from."""
    contents = SAVES["a full log"]
    return contents[: scan.next_checkpoint(contents, 2000)].ljust(SIZE, b"\xff")


@pytest.mark.parametrize(
    "change",
    [erased_by_this_release, an_earlier_backup, lambda: log.header(3).ljust(SIZE, b"\xff")],
)
def test_a_copy_does_not_come_back_over_a_reset_or_an_earlier_backup(change):
    nvm = cut_in_a_rewrite(SAVES["a full log"], NVM_IS_BLANK)
    nvm.contents[:] = contents = change()
    start(nvm)
    assert (nvm.contents, nvm.spare) == (contents, EMPTY)


def test_a_sealed_log_that_has_lost_its_end_gives_way_to_the_copy():
    open_session(nvm := Nvm(SAVES["a full log"])).journal.rewrite()
    session = start(nvm)
    for _ in range(20):
        make_a_move(session)
    nvm.cut_after = COPY_IS_HELD - 4
    with pytest.raises(PowerCut):
        session.journal.rewrite()
    end = scan.contents_of(nvm.contents).end - 5 * log.STEP_SIZE
    nvm.contents[end:] = BLANK[end:]
    assert everything_in(start(nvm)) == everything_in(session)


def test_a_copy_does_not_come_back_over_a_newer_save():
    nvm = cut_in_a_rewrite(SAVES["a full log"], NVM_IS_BLANK)
    nvm.contents[:] = newer = b"P2048\x04\xfb".ljust(SIZE, b"\xff")
    assert (start(nvm).problem, nvm.contents) == (NEWER, newer)


class Stuck(Spare):
    """It can be read, but no longer written."""

    def hold(self, image):
        return False

    def release(self, image):
        pass


@pytest.mark.parametrize("change", [make_a_move, Session.reset])
def test_a_copy_that_cannot_be_cleared_does_not_come_back_over_later_play_or_a_reset(change):
    nvm = cut_in_a_rewrite(SAVES["a full log"], NVM_IS_BLANK)
    session = start(nvm, Stuck)
    change(session)
    assert everything_in(start(nvm, Stuck)) == everything_in(session)


def test_a_cut_in_a_reset_leaves_everything_or_nothing():
    everything, outcomes = everything_in(start(Nvm(SAVES["a full log"]))), []
    for cut in range(0, WHOLE_REWRITE, 1021):
        session = start(nvm := Nvm(SAVES["a full log"]))
        nvm.cut_after = cut
        with pytest.raises(PowerCut):
            session.reset()
        session = start(nvm)
        assert session.is_first_start or everything_in(session) == everything
        outcomes.append(session.is_first_start)
    assert outcomes == sorted(outcomes) and set(outcomes) == {False, True}


def test_while_nvm_takes_no_writes_the_copy_is_kept():
    class Deaf(Nvm):
        def __setitem__(self, where, data):
            self.contents[:] = BLANK

    session = start(nvm := Deaf(SAVES["a full log"]))
    make_a_move(session)
    assert session.problem == FAILING
    for _ in range(2):
        assert everything_in(start(nvm)) == everything_in(session)
