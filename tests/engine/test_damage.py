"""A save in which bits have changed. Cuts, which are not damage, are in test_saving.py."""

import random

import pytest

from engine.save import log, scan
from engine.save.journal import FOREIGN
from pocket2048.virtual.nvm import SIZE, Nvm, PowerCut, open_session
from support.saves import DATA, MONTH, make_a_move
from support.state import everything_in

WHOLE = (DATA / "whole.bin").read_bytes()


def played_on(contents, moves):
    """Rewritten, and then with steps and checkpoints of every kind."""
    session = open_session(nvm := Nvm(contents), seed=1)
    session.journal.rewrite()
    for count in range(moves):
        make_a_move(session)
        if count % 40 == 20:
            session.prefer("brightness", count % 3)
    return bytes(nvm.contents)


SAVES = {
    "whole": WHOLE,
    "month": MONTH,
    "just rewritten": played_on(MONTH, 0),
    "played on": played_on(MONTH, 150),
}


def opened(contents):
    return open_session(Nvm(bytes(contents)), seed=1)


def changed(contents, at, data):
    return (contents[:at] + bytes(data) + contents[at + len(data) :])[:SIZE]


def checkpoints_in(contents):
    at = scan.next_checkpoint(contents, 0)
    while at < len(contents):
        yield range(at, scan.claimed_end(contents, at))
        at = scan.next_checkpoint(contents, at + 1)


def test_one_flipped_bit_is_put_right_and_reported():
    session = opened((DATA / "one-bit-flipped.bin").read_bytes())
    assert session.journal.was_damaged
    assert not opened(WHOLE).journal.was_damaged
    assert everything_in(session) == everything_in(opened(WHOLE))
    assert session.slot.best == 15580


@pytest.mark.parametrize("stride", [197, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SAVES)
def test_no_flipped_bit_loses_anything_but_perhaps_the_last_move(name, stride):
    contents = SAVES[name]
    expected, found = everything_in(opened(contents)), scan.contents_of(contents)
    last_step = range(found.end - log.STEP_SIZE, found.end) if found.steps else ()
    *earlier, last = checkpoints_in(contents)
    for bit in range(0, 8 * (found.end + 8), stride):
        at = bit // 8
        flipped = contents[at] ^ 1 << bit % 8
        # A cut leaves a bit set too.
        if not (at in last_step and flipped > contents[at]):
            session = opened(changed(contents, at, [flipped]))
            assert everything_in(session) == expected
            if any(at in each for each in earlier) or last.stop <= at < found.end:
                assert session.journal.was_damaged


@pytest.mark.parametrize("stride", [13, pytest.param(1, marks=pytest.mark.slow)])
def test_any_one_byte_of_a_checkpoint_is_put_right(stride):
    contents, chance = SAVES["played on"], random.Random(1)
    expected = everything_in(opened(contents))
    for checkpoint in checkpoints_in(contents):
        for at in checkpoint[::stride]:
            session = opened(changed(contents, at, [contents[at] ^ chance.randint(1, 255)]))
            assert everything_in(session) == expected
            assert session.journal.was_damaged


@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["just rewritten", "played on"])
def test_what_cannot_be_put_right_is_not_lost_in_silence(name, count):
    contents, chance = SAVES[name], random.Random(2)
    expected, losses = everything_in(opened(contents)), 0
    for _ in range(count):
        length = chance.choice((2, 3, 8, 16))
        junk = chance.choice((chance.randbytes(length), bytes(length), b"\xff\xff"))
        # A longer blank, or damage to the last three steps, can be just what cuts leave.
        at = chance.randrange(scan.contents_of(contents).end - length - 3 * log.STEP_SIZE)
        session = opened(changed(contents, at, junk))
        if everything_in(session) != expected:
            losses += 1
            assert session.journal.was_damaged
    assert losses


def test_the_other_sizes_outlive_a_ruined_checkpoint():
    contents = SAVES["just rewritten"]
    *_, games = everything_in(opened(changed(contents, 40, bytes(30))))
    assert games == {n: game for n, game in everything_in(opened(contents))[2].items() if n != 3}


@pytest.mark.parametrize("change", [make_a_move, lambda session: session.repair()])
def test_the_next_write_leaves_the_damage_behind(change):
    nvm = Nvm((DATA / "one-bit-flipped.bin").read_bytes())
    session = open_session(nvm, seed=1)
    change(session)
    again = opened(nvm.contents)
    assert nvm.erases == 1
    assert not again.journal.was_damaged
    assert everything_in(again) == everything_in(session)


def test_a_bad_record_inside_a_rewrite_is_damage_even_if_it_ends_in_a_gap():
    session = opened((DATA / "size-lost-in-silence.bin").read_bytes())
    assert session.journal.was_damaged
    assert session.saved_slot(3) is None


def test_cuts_that_left_bits_partly_programmed_are_not_damage():
    session = opened((DATA / "torn-not-damaged.bin").read_bytes())
    assert not session.journal.was_damaged
    assert not session.is_first_start


class Recorded(Nvm):
    """Keeps what it held just before its last erase."""

    def __setitem__(self, where, data):
        if len(data) == SIZE:
            self.before_the_erase = bytes(self.contents)
        super().__setitem__(where, data)


def half_erased(contents, chance):
    """An erase sets bits in no order. In case a chip goes from one end, that is tried too."""
    length = len(contents.rstrip(b"\xff"))
    for count in (1, 2, 3, 5, 10, 30, 100, 1000, 5000):
        data = bytearray(contents)
        for bit in chance.sample(range(8 * length), min(count, 4 * length)):
            data[bit // 8] |= 1 << bit % 8
        yield "bits", bytes(data)
    at = chance.randrange(log.SEAL_END, length)
    yield "start", b"\xff" * at + contents[at:]
    yield "end", contents[:at].ljust(SIZE, b"\xff")


@pytest.mark.parametrize("rounds", [5, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["played on", "month", "version 1", "version 2"])
def test_with_no_spare_a_cut_in_the_erase_is_never_silent(name, rounds):
    old = {"version 1": "save-v1.bin", "version 2": "save-v2.bin"}
    nvm = Recorded((DATA / old[name]).read_bytes() if name in old else SAVES[name])
    session, chance = open_session(nvm), random.Random(1)
    expected, has_seal = everything_in(session), name == "played on"
    session.journal.rewrite()
    assert not opened(nvm.before_the_erase).journal.was_damaged
    # Without a seal, what has gone from the end of a log leaves no trace. One bit may be a cut's.
    end = scan.contents_of(nvm.before_the_erase).end
    last = (
        max(end - 3 * log.STEP_SIZE, 0) if name != "month" else list(checkpoints_in(MONTH))[-1][0]
    )
    for _ in range(rounds):
        for way, data in half_erased(nvm.before_the_erase, chance):
            session = opened(data)
            is_traceless = not has_seal and (
                way == "end" or data[:last] == nvm.before_the_erase[:last]
            )
            if everything_in(session) != expected and not is_traceless:
                # What has lost its beginning and every checkpoint cannot be known for a save.
                assert session.journal.was_damaged or session.problem == FOREIGN, way


@pytest.mark.parametrize("stride", [97, pytest.param(1, marks=pytest.mark.slow)])
def test_with_no_spare_a_cut_in_writing_the_new_log_is_never_silent(stride):
    contents = SAVES["just rewritten"]
    expected = everything_in(opened(contents))
    # After the seal and the erase. Before the first mark, nothing tells it from a new handheld.
    for cut in range(
        4 + SIZE + log.SEAL_END + 1, 4 + SIZE + scan.contents_of(contents).end, stride
    ):
        session = open_session(nvm := Nvm(contents))
        nvm.cut_after = cut
        with pytest.raises(PowerCut):
            session.journal.rewrite()
        session = opened(nvm.contents)
        assert session.journal.was_damaged or everything_in(session) == expected
