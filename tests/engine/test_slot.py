import gc
import itertools
import tracemalloc

from engine import Game
from engine.rules import DIRECTIONS
from engine.slot import Slot
from support.state import play_of


def slot_at(top_row):
    return Slot(Game.from_rows([top_row, [0] * 4, [0] * 4, [0] * 4], seed=3))


def test_undo_goes_32_deep_and_is_fair():
    slot, played = Slot(Game(5, seed=1)), []
    for direction in itertools.islice(itertools.cycle(DIRECTIONS), 60):
        before = slot.game.snapshot()
        if turn := slot.move(direction):
            played.append((before, direction, turn.spawn))
    for before, _, _ in reversed(played[-32:]):
        assert slot.undo()
        assert slot.game.snapshot() == before
    assert not slot.undo()
    assert [slot.move(d).spawn for _, d, _ in played[-32:]] == [s for _, _, s in played[-32:]]


def test_a_move_leaves_nothing_on_the_heap():
    slot, directions = Slot(Game(6, seed=1)), itertools.cycle(DIRECTIONS)
    tracemalloc.start()
    used = []
    for moves in (2, 60):
        while slot.moves < moves:
            slot.move(next(directions))
        gc.collect()
        used.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    # One board's bytes for each move would come to 2,000.
    assert used[1] - used[0] < 200


def test_points_after_an_undo_count_toward_the_aided_best():
    slot = slot_at([8, 8, 16, 0])
    slot.move("left")
    slot.undo()
    assert (slot.records().best, slot.records().aided_best) == (16, 0)
    slot.move("left")
    slot.move("left")
    records = slot.records()
    assert records.best == 16
    assert records.aided_best == 48
    assert records.top_rank == 5
    slot = Slot(slot_at([64, 64, 0, 0]).game, records)
    slot.move("left")
    assert (slot.records().best, slot.records().aided_best) == (128, 48)


def test_a_game_counts_once_in_games_and_wins():
    slot = slot_at([1024, 1024, 0, 0])
    assert slot.records().games == 0
    for _ in range(3):
        assert slot.move("left").wins
        slot.undo()
    records = slot.records()
    assert records.games == 1
    assert records.wins == 1
    assert records.aided_wins == 0
    assert records.top_rank == 11


def test_taking_a_move_back_leaves_no_trace():
    winning, long = slot_at([1024, 1024, 0, 0]), Slot(Game(5, seed=1))
    for direction in DIRECTIONS * 12:
        long.move(direction)
    for slot in (winning, long):
        before = play_of(slot)
        assert slot.move("left")
        slot.take_back()
        assert play_of(slot) == before


def test_a_win_after_an_undo_is_an_aided_one():
    slot = slot_at([1024, 1024, 0, 0])
    slot.move("down")
    slot.undo()
    assert slot.move("left").wins
    assert (slot.records().wins, slot.records().aided_wins) == (0, 1)
