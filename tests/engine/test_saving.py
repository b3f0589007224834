import itertools
import random
import sys

import pytest

from engine import Game
from engine.rules import DIRECTIONS, SIZES
from engine.save import log, scan, v3
from engine.save.journal import FAILING, FOREIGN, NEWER
from engine.session import Session
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm, PowerCut, open_session
from support.saves import MONTH
from support.state import play_of


def state_of(session):
    slot = session.slot
    parked = {
        key: value
        for key, value in session.journal.fields.items()
        if value and key[0].isdigit() and int(key[0]) != slot.game.size
    }
    return play_of(slot), slot.seconds, session.preferences.chosen.copy(), parked


def reopened(contents):
    return open_session(Nvm(bytes(contents)), seed=99)


def move(session, chance):
    while not session.move(chance.choice(DIRECTIONS), chance.choice((0, 700, 2500, 14_000))):
        if session.slot.game.over:
            session.new_game()
    session.commit()


def act(session, chance):
    roll = chance.random()
    if session.slot.game.over:
        session.new_game()
    elif roll < 0.9:
        move(session, chance)
    elif roll < 0.985:
        session.undo()
    elif roll < 0.99:
        session.mark_aided()
    elif roll < 0.995:
        session.prefer("brightness", chance.randrange(3))
    else:
        session.switch_size(chance.choice(SIZES))
    session.commit()


class RecordingNvm(Nvm):
    def __init__(self):
        super().__init__()
        self.writes = []

    def __setitem__(self, where, data):
        before = bytes(self.contents)
        super().__setitem__(where, data)
        self.writes.append((before, where, bytes(data), bytes(self.contents)))


@pytest.fixture(scope="module")
def long_game():
    """Every write of 1,500 actions: contents before, place, data, contents after."""
    nvm, chance = RecordingNvm(), random.Random(4)
    session = open_session(nvm, seed=1)
    session.journal.rewrite()
    for _ in range(1500):
        act(session, chance)
        assert state_of(reopened(nvm.contents)) == state_of(session)
    assert nvm.erases >= 1
    # The seal and the header are part of a rewrite, and test_damage.py cuts those.
    return [write for write in nvm.writes[2:] if write[1].stop > log.SEAL_END]


def torn(before, where, data, cut, torn_bits):
    nvm = Nvm(before)
    nvm.cut_after, nvm.torn_bits = cut, torn_bits
    with pytest.raises(PowerCut):
        nvm[where] = data
    return nvm


def assert_possible(session):
    """The history is made of real moves, and they lead to the game."""
    slot, game = session.slot, session.slot.game
    assert 0 < max(game.cells) <= game.size**2 + 1
    replayed = Game(game.size)
    replayed.restore(slot.history[0].before if slot.history else game.snapshot())
    assert all(replayed.move(direction) for _, direction in slot.history)
    assert replayed.snapshot() == game.snapshot()


def is_past_knowing(contents):
    """Whether half an erase has left neither a header nor a checkpoint, as another program may."""
    return contents[0] == 0xFF and not scan.contents_of(contents).payloads


def assert_goes_on_saving(nvm, chance):
    session = open_session(nvm, seed=2)
    if session.problem == FOREIGN:
        assert is_past_knowing(nvm.contents)
        session.overwrite()
    move(session, chance)
    assert state_of(reopened(nvm.contents)) == state_of(session)


@pytest.mark.slow
def test_a_cut_at_any_byte_of_an_append_loses_at_most_that_write(long_game):
    for before, where, data, after in long_game:
        if len(data) < SIZE:
            expected = state_of(reopened(before)), state_of(reopened(after))
            for cut in range(len(data.rstrip(b"\xff"))):
                session = reopened(torn(before, where, data, cut, 0xFF).contents)
                assert state_of(session) in expected
                assert not session.journal.was_damaged


def test_an_append_with_any_of_its_bits_unwritten_is_not_damage(long_game):
    chance = random.Random(8)
    appends = [write for write in long_game if len(write[2]) < SIZE]
    checkpoints = [write for write in appends if len(write[2]) > log.STEP_SIZE]
    for before, where, data, after in chance.sample(appends, 40) + checkpoints:
        share = chance.choice((0.01, 0.5, 0.99))
        unwritten = (sum((chance.random() < share) << bit for bit in range(8)) for _ in data)
        nvm = Nvm(before)
        nvm.contents[where] = bytes(a | b for a, b in zip(data, unwritten, strict=True))
        session = reopened(nvm.contents)
        assert state_of(session) in (state_of(reopened(before)), state_of(reopened(after)))
        assert not session.journal.was_damaged
        assert_goes_on_saving(nvm, chance)
        assert not reopened(nvm.contents).journal.was_damaged


@pytest.mark.slow
def test_a_cut_at_any_byte_of_a_rewrite_leaves_a_possible_game(long_game):
    before, where, data, after = next(write for write in long_game if len(write[2]) == SIZE)
    whole = SIZE + len(data.rstrip(b"\xff"))
    for cut in range(2 * SIZE):
        contents = torn(before, where, data, cut, 0xFF).contents
        session = reopened(contents)
        assert_possible(session)
        assert session.problem is None or (cut < SIZE and is_past_knowing(contents))
        if cut == whole:
            assert state_of(session) == state_of(reopened(after))


@pytest.mark.slow
def test_ten_thousand_random_cuts(long_game, record_property):
    chance, in_rewrite, known = random.Random(5), 0, {}
    # A cut is as likely as its write is long in time: 51 ms for a rewrite, 0.45 for an append.
    durations = [51 if len(data) == SIZE else 0.45 for _, _, data, _ in long_game]
    for count, (before, where, data, after) in enumerate(
        chance.choices(long_game, durations, k=10_000)
    ):
        rewriting = len(data) == SIZE
        in_rewrite += rewriting
        cut = chance.randrange(2 * SIZE if rewriting else len(data))
        nvm = torn(before, where, data, cut, chance.randrange(256))
        session = reopened(nvm.contents)
        assert_possible(session)
        if not rewriting:
            for contents in {before, after} - known.keys():
                known[contents] = state_of(reopened(contents))
            assert state_of(session) in (known[before], known[after])
            assert not session.journal.was_damaged
        if count % 10 == 0:
            assert_goes_on_saving(nvm, chance)
    record_property("cuts in a rewrite", in_rewrite)
    print(f"{in_rewrite} of 10,000 cuts during a write fell in a rewrite")
    assert in_rewrite > 0


@pytest.mark.parametrize("rewrites", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("size", "least"), [(3, 280), (4, 550), (5, 700), (6, 750)])
def test_hundreds_of_moves_pass_between_rewrites(size, least, rewrites):
    """After a month of play, with random moves, and rewriting as early as the game ever does."""
    nvm, chance = Nvm(MONTH), random.Random(size)
    session = open_session(nvm, seed=1)
    session.switch_size(size)
    session.journal.rewrite()
    moves = 0
    while nvm.erases <= rewrites:
        move(session, chance)
        moves += 1
        session.journal.rewrite_if_worn()
    print(f"{size}x{size}: a rewrite every {moves // rewrites} moves")
    assert moves // rewrites >= least


def test_a_start_replays_one_checkpoints_moves_at_most(long_game, monkeypatch):
    replayed, real_move, most = [], Game.move, 0
    monkeypatch.setattr(Game, "move", lambda *args: replayed.append(1) or real_move(*args))
    for _, _, _, after in long_game:
        replayed.clear()
        reopened(after)
        most = max(most, len(replayed))
    assert 100 < most <= 132


def test_new_game_rewrites_only_a_worn_log():
    nvm, chance = Nvm(), random.Random(1)
    session = open_session(nvm, seed=1)
    session.new_game()
    while len(nvm.contents.rstrip(b"\xff")) < 3750:
        session.journal.checkpoint()
    move(session, chance)
    assert nvm.erases == 0
    session.new_game()
    assert nvm.erases == 1


def test_each_size_keeps_its_game_through_a_rewrite():
    nvm, chance, marks = Nvm(), random.Random(1), {}
    session = open_session(nvm, seed=1)
    for size in SIZES:
        session.switch_size(size)
        for _ in range(9):
            move(session, chance)
        marks[size] = play_of(session.slot)
    session.journal.rewrite()
    session = reopened(nvm.contents)
    for size in SIZES:
        session.switch_size(size)
        assert play_of(session.slot) == marks[size]


@pytest.mark.slow
def test_one_damaged_byte_gives_a_state_that_really_occurred():
    nvm, chance = Nvm(), random.Random(2)
    session = open_session(nvm, seed=99)
    seen = [play_of(session.slot)]
    for _ in range(80):
        move(session, chance)
        seen.append(play_of(session.slot))
    for at in range(len(nvm.contents.rstrip(b"\xff")) + 2):
        for flip in (0x01, 0x3C, 0x5A, 0xFF):
            damaged = bytearray(nvm.contents)
            damaged[at] ^= flip
            session = reopened(damaged)
            assert play_of(session.slot) in seen
            assert session.problem is None


@pytest.mark.parametrize("contents", [BLANK, bytes(SIZE)], ids=["erased", "zeros"])
def test_blank_contents_start_a_fresh_game(contents):
    nvm = Nvm(contents)
    assert open_session(nvm, seed=1).slot.game.snapshot() == Game(4, 1).snapshot()
    assert_goes_on_saving(nvm, random.Random(1))


FOREIGN_DATA = {
    "noise": random.Random(1).randbytes(SIZE),
    "one byte": b"\x07".ljust(SIZE, b"\xff"),
    "further in": (b"\xff" * 100 + b"high score").ljust(SIZE, b"\xff"),
    "among zeros": b"wifi".ljust(SIZE, b"\0"),
    "old marks": b"\xc5\x1d" * 2048,
    "marks": b"\xc5\x2d" * 2048,
    "false checkpoints": b"\xc5\x1d\xff\x04" * 1024,
}


@pytest.mark.parametrize("appends", [True, False])
@pytest.mark.parametrize("contents", FOREIGN_DATA.values(), ids=FOREIGN_DATA)
def test_another_programs_data_is_kept_until_the_player_agrees(contents, appends):
    session = Session(nvm := Nvm(contents), appends, seed=1)
    assert not session.repair()
    move(session, random.Random(1))
    session.reset()
    move(session, random.Random(1))
    session.flush(is_quiet=True)
    assert session.problem == FOREIGN
    assert nvm.contents == contents
    session.overwrite()
    assert state_of(reopened(nvm.contents)) == state_of(session)


def test_a_checkpoint_with_a_good_checksum_and_nonsense_inside_is_harmless():
    chance = random.Random(3)
    session = open_session(Nvm(), seed=1)
    payload = v3.payload_of(4, v3.encode(session.slot, session.preferences))
    for _ in range(500):
        forged = bytearray(payload)
        forged[chance.randrange(len(forged))] = chance.randrange(256)
        image = log.header(3) + log.checkpoint_record(bytes(forged))
        assert_possible(reopened(image.ljust(SIZE, b"\xff")))


@pytest.mark.parametrize(
    "wrong",
    [
        {"cells": (1,) * 9},
        {"cells": (0,) * 16},
        {"cells": (18,) + (0,) * 15},
        {"cells": (1, -1) + (0,) * 14},
        {"score": -1},
        {"score": 1 << 64},
        {"generator": (1, 1)},
        {"generator": (1, 0, 1)},
        {"generator": (1, 1, 31657)},
    ],
)
def test_an_impossible_saved_position_is_refused(wrong):
    state = Game(4, 1).state()
    assert v3.replayed(4, state, []).game.state() == state
    with pytest.raises(ValueError, match="impossible game"):
        v3.replayed(4, state._replace(**wrong), [])


def test_a_history_with_a_blocked_move_is_dropped_and_not_cut_short():
    session = open_session(Nvm(), seed=1)
    while session.move("left"):
        pass
    slot = session.slot
    assert play_of(v3.decode_slot(v3.encode(slot, session.preferences), 4)) == play_of(slot)
    slot.history.append(slot.game.move("left"), *slot.game.state()[1:])
    decoded = v3.decode_slot(v3.encode(slot, session.preferences), 4)
    assert decoded.game.rows() == slot.game.rows()
    assert decoded.failed_to_replay
    assert not decoded.history


def test_a_newer_save_is_not_overwritten():
    newer = b"P2048\x04\xfb" + random.Random(1).randbytes(SIZE - 7)
    nvm = Nvm(newer)
    session = open_session(nvm)
    move(session, random.Random(1))
    session.new_game()
    assert (session.problem, nvm.contents) == (NEWER, newer)


class Deaf(Nvm):
    def __setitem__(self, where, data):
        pass


class Broken(Nvm):
    def __setitem__(self, where, data):
        raise RuntimeError("Unable to write to nvm.")


@pytest.mark.parametrize(
    ("nvm", "problem"),
    [(None, FAILING), (Deaf(), FAILING), (Broken(), FAILING), (Nvm(b"\xff" * 16), FAILING)],
)
def test_play_goes_on_without_a_working_nvm(nvm, problem):
    session = open_session(nvm)
    move(session, random.Random(1))
    assert session.undo()
    assert session.problem == problem


@pytest.mark.parametrize("length", [2048, 8192])
def test_a_port_that_always_erases_writes_only_when_flushed(length):
    nvm, chance = Nvm(bytes(length), always_erases=True), random.Random(1)
    session = Session(nvm, False, 1)
    for size in SIZES:
        session.switch_size(size)
        move(session, chance)
    assert nvm.erases == 0
    session.flush()
    session.flush()
    assert nvm.erases == 1
    assert state_of(Session(nvm, False)) == state_of(session)


def test_a_port_that_always_erases_saves_every_250_moves():
    nvm, chance, saved_at = Nvm(always_erases=True), random.Random(1), []
    session = Session(nvm, False, 1)
    session.switch_size(6)
    for count in range(1, 521):
        move(session, chance)
        if not session.has_unsaved_play:
            saved_at.append(count)
            assert state_of(reopened(nvm.contents)) == state_of(session)
    assert (saved_at, nvm.erases) == ([250, 500], 2)


def test_a_chip_that_appends_never_has_unsaved_play():
    session = open_session(Nvm(), seed=1)
    assert session.move("left") or session.move("right")
    assert not session.has_unsaved_play


@pytest.mark.slow
def test_chained_cuts_never_bring_back_a_lost_write():
    nvm, chance = Nvm(), random.Random(7)
    open_session(nvm, seed=1).journal.rewrite()
    for _ in range(3000):
        open_session(nvm, seed=1).repair()
        session = open_session(nvm, seed=1)
        if chance.random() < 0.3:
            move(session, chance)
        before = state_of(session)
        # Often the last byte of a record, which the next record could supply.
        whole = Nvm(bytes(nvm.contents))
        rehearsal, direction = open_session(whole, seed=1), chance.choice(DIRECTIONS)
        if not rehearsal.move(direction):
            if session.slot.game.over:
                session.new_game()
                session.commit()
            continue
        rehearsal.commit()
        changed = [at for at in range(SIZE) if whole.contents[at] != nvm.contents[at]]
        nvm.cut_after = chance.randint(0, changed[-1] - changed[0])
        session.move(direction)
        with pytest.raises(PowerCut):
            session.commit()
        again = reopened(nvm.contents)
        assert state_of(again) in (before, state_of(rehearsal))
        assert not again.journal.was_damaged


def test_a_torn_log_is_rewritten_and_not_continued():
    """A record after the torn one could supply the check that it lacks."""
    nvm = Nvm()
    session = open_session(nvm, seed=1)
    session.journal.rewrite()
    before, nvm.cut_after = state_of(session), 1
    assert session.move("left")
    with pytest.raises(PowerCut):
        session.commit()
    session = open_session(nvm)
    assert state_of(session) == before
    move(session, random.Random(1))
    assert nvm.erases == 1
    assert scan.contents_of(nvm.contents).is_clean


def test_no_half_written_step_code_is_another_one():
    codes = [code for code in range(256) if scan.decode_step(code)]
    assert {code.bit_count() for code in codes} == {4}
    assert [log.encode_step(*scan.decode_step(code)) for code in codes] == codes
    assert 0xC5 not in codes


def test_changes_wait_for_a_commit_and_need_no_order():
    nvm, chance = Nvm(), random.Random(6)
    session = open_session(nvm, seed=1)
    written = bytes(nvm.contents)
    assert session.move("left") or session.move("right")
    assert nvm.contents == written
    changes = [lambda: session.move(chance.choice(DIRECTIONS))] * 30 + [
        session.undo,
        session.mark_aided,
        session.new_game,
        session.journal.rewrite,
        lambda: session.switch_size(chance.choice(SIZES)),
        lambda: session.prefer("slide_ms", chance.randrange(4)),
    ]
    for _ in range(200):
        for change in chance.choices(changes, k=chance.choice((1, 3, 70))):
            change()
        session.commit()
        assert state_of(reopened(nvm.contents)) == state_of(session)


class Flaky(Nvm):
    """Its next few writes fail, having written half or nothing."""

    failures = 0
    share = 0

    def __setitem__(self, where, data):
        if not self.failures:
            return super().__setitem__(where, data)
        self.failures -= 1
        part = int(len(data) * self.share)
        super().__setitem__(slice(where.start, where.start + part), data[:part])
        raise OSError("write failed")


@pytest.mark.parametrize("appends", [True, False])
@pytest.mark.parametrize("share", [0, 0.5])
@pytest.mark.parametrize("failures", [1, 2, 3, 7])
def test_a_failed_write_is_tried_again(failures, share, appends):
    nvm, chance = Flaky(), random.Random(1)
    session = Session(nvm, appends, 1)
    move(session, chance)
    session.flush()
    nvm.failures, nvm.share, problems = failures, share, []
    while nvm.failures or session.problem:
        move(session, chance)
        session.flush()
        problems.append(session.problem)
    assert problems == [FAILING] * max(0, failures - 2) + [None]
    assert state_of(reopened(nvm.contents)) == state_of(session)


def test_starting_up_writes_nothing():
    nvm = Nvm(bytes(SIZE))
    session = open_session(nvm)
    session.flush()
    session.journal.rewrite_if_worn()
    assert session.is_first_start
    assert nvm.contents == bytes(SIZE)


def test_a_move_takes_less_flash_than_in_version_2():
    """There a 4x4 move took 2 bytes, and a share of a 71-byte checkpoint after every 60."""
    nvm, chance = Nvm(), random.Random(1)
    session = open_session(nvm, seed=1)
    session.slot.game.score = 20_000
    session.journal.rewrite()
    start, used = session.slot.game.snapshot(), len(nvm.contents.rstrip(b"\xff"))
    for _ in range(1010):
        if session.slot.game.over:
            session.slot.game.restore(start)
            session.slot.history.length = 0
        move(session, chance)
    assert nvm.erases == 0
    assert 2 < (len(nvm.contents.rstrip(b"\xff")) - used) / 1010 < 2 + 71 / 60


def test_fields_from_a_later_release_are_kept_and_missing_ones_have_their_default():
    session = open_session(Nvm(), seed=1)
    later = {"difficulty": b"\x06", "4z": b"any bytes", "9g": b"\x01", "slide_ms": b"\x20"}
    payload = v3.payload_of(4, later | {"4g": v3.encode(session.slot, session.preferences)["4g"]})
    nvm = Nvm((log.header(3) + log.checkpoint_record(payload)).ljust(SIZE, b"\xff"))
    session = open_session(nvm)
    assert (session.slot.game.rows(), session.slot.records().games) == (Game(4, 1).rows(), 0)
    assert (session.preferences["slide_ms"], session.preferences["brightness"]) == (100, 100)
    move(session, random.Random(1))
    session.new_game()
    session.switch_size(3)
    session.journal.rewrite()
    found = {}
    for payload in scan.contents_of(bytes(nvm.contents)).payloads:
        found |= scan.fields_in(bytes(payload))
    assert found.items() > later.items()


def commit_until_ctrl_c(session, lines):
    """Stops the journal before this many lines of it have run. Returns whether it came to that."""
    left = iter(range(lines))

    def trace(frame, event, _):
        if event == "line" and next(left, None) is None:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename.endswith(("journal.py", "sector.py")) else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        session.commit()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


@pytest.mark.parametrize("write", ["steps", "checkpoint", "rewrite"])
def test_ctrl_c_anywhere_in_a_commit_loses_nothing_on_the_way_out(write):
    for lines in itertools.count():
        session = open_session(nvm := Nvm(), seed=1)
        move(session, random.Random(1))
        session.move("left"), session.move("down"), session.move("right")
        if write == "checkpoint":
            session.prefer("sound", 1)
        elif write == "rewrite":
            session.journal.sector.end = SIZE
        if not commit_until_ctrl_c(session, lines):
            break
        session.flush()
        again = reopened(nvm.contents)
        assert state_of(again) == state_of(session), lines
        assert not again.journal.was_damaged, lines
    assert lines > 20
