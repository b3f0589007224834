"""A save in which bits have changed. Cuts, which are not damage, are in test_saving.py."""

import random

import pytest

from engine.save import log
from pocket2048.virtual.nvm import SIZE, Nvm, open_session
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
    at = log.next_checkpoint(contents, 0)
    while at < len(contents):
        yield range(at, log.claimed_end(contents, at))
        at = log.next_checkpoint(contents, at + 1)


def test_one_flipped_bit_is_put_right_and_reported():
    session = opened((DATA / "one-bit-flipped.bin").read_bytes())
    assert (session.journal.was_damaged, opened(WHOLE).journal.was_damaged) == (True, False)
    assert everything_in(session) == everything_in(opened(WHOLE))
    assert session.slot.best == 15580


@pytest.mark.parametrize("stride", [197, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SAVES)
def test_no_flipped_bit_loses_anything_but_perhaps_the_last_move(name, stride):
    contents = SAVES[name]
    expected, found = everything_in(opened(contents)), log.read(contents)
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
            assert (everything_in(session), session.journal.was_damaged) == (expected, True)


@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["just rewritten", "played on"])
def test_what_cannot_be_put_right_is_not_lost_in_silence(name, count):
    contents, chance = SAVES[name], random.Random(2)
    expected, losses = everything_in(opened(contents)), 0
    for _ in range(count):
        length = chance.choice((2, 3, 8, 16))
        junk = chance.choice((chance.randbytes(length), bytes(length), b"\xff\xff"))
        # A longer blank, or damage to the last three steps, can be just what cuts leave.
        at = chance.randrange(log.read(contents).end - length - 3 * log.STEP_SIZE)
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
    assert (nvm.erases, again.journal.was_damaged) == (1, False)
    assert everything_in(again) == everything_in(session)
