"""A save outlives a tinkerer's change to the rules, under which its moves no longer replay."""

import pytest

from engine import Game
from engine.rules import SIZES
from engine.save import v3
from pocket2048.virtual.nvm import Nvm, open_session, slots_of
from support.saves import DATA, MONTH, make_a_move
from support.state import records_of


@pytest.fixture
def change_the_rules(monkeypatch):
    def last_cell_gets_a_4(game):
        cell = max(cell for cell, rank in enumerate(game.cells) if not rank)
        game.cells[cell] = 2
        return cell, 4

    return lambda: monkeypatch.setattr(Game, "_spawn", last_cell_gets_a_4)


def played(contents, moves):
    session = open_session(nvm := Nvm(contents), seed=1)
    session.journal.rewrite()
    for _ in range(moves):
        make_a_move(session)
    return session, nvm


def test_after_an_orderly_end_only_undo_is_lost(change_the_rules):
    before, nvm = played(MONTH, 60)
    before.flush()
    change_the_rules()
    after = open_session(nvm)
    assert after.slot.game.rows() == before.slot.game.rows()
    assert records_of(after.slot) == records_of(before.slot)
    assert after.preferences.remembered("unreplayed")
    assert not after.is_first_start


def test_after_switching_off_the_game_goes_on_from_its_last_checkpoint(change_the_rules):
    before, nvm = played(MONTH, 3)
    before.flush()
    rows = before.slot.game.rows()
    for _ in range(6):
        make_a_move(before)
    change_the_rules()
    after = open_session(nvm)
    assert after.slot.game.rows() == rows
    assert after.slot.best == 15580
    make_a_move(after)
    assert open_session(nvm).slot.game.rows() == after.slot.game.rows()


@pytest.mark.parametrize("name", ["month.bin", "save-v1.bin", "save-v2.bin"])
def test_the_records_of_a_save_from_an_earlier_release_are_kept(change_the_rules, name):
    contents = (DATA / name).read_bytes()
    before = slots_of(open_session(Nvm(contents)))
    change_the_rules()
    after = slots_of(open_session(Nvm(contents)))
    assert after.keys() == before.keys()
    for size, slot in after.items():
        # The game in play may have begun since its checkpoint.
        assert slot.records().games >= before[size].records().games - 1
        assert slot.best == before[size].best or before[size].best == before[size].game.score


def test_a_new_best_in_a_lost_game_is_kept_even_after_new_game(change_the_rules):
    session, nvm = played(bytes(Nvm().contents), 0)
    while not session.slot.game.over:
        make_a_move(session)
    best, lost = session.slot.best, bytes(nvm.contents)
    make_a_move(session)
    change_the_rules()
    assert open_session(Nvm(lost)).slot.best == best
    assert open_session(nvm).slot.best == best


@pytest.mark.parametrize("size", SIZES)
def test_an_impossible_game_does_not_take_its_records_with_it(size):
    session = open_session(Nvm(MONTH))
    session.switch_size(3 if size == 4 else 4)
    games = session.saved_slot(size).past_records.games
    session.journal.fields[v3.game_key(size)] = v3.pack((1, 2, 3))
    session.switch_size(size)
    assert session.slot.records().games == games == 25


def test_a_position_that_an_earlier_release_left_behind_is_ignored():
    session, _ = played(MONTH, 5)
    stale = v3.encode(session.slot, session.preferences)["4G"]
    make_a_move(session)
    slot = v3.decode_slot(v3.encode(session.slot, session.preferences) | {"4G": stale}, 4)
    assert slot.game.state() == session.slot.game.state()
    assert not slot.failed_to_replay
