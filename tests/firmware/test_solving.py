import pytest

from engine.puzzles import Puzzle
from pocket2048.sim.inspection import scene_name
from pocket2048.virtual.nvm import open_session
from support.handheld import GAME, OPENING, save_of
from support.state import everything_in

# Only left and then up, or their mirror images, solve the first.
TWO = GAME | {"puzzles.txt": b"1100200000000000 lu\r\n3300000000000000 r\r\n"}
FOUR_BUTTONS = {"settings.toml": b'POCKET2048_A = "none"\nPOCKET2048_B = "none"'}
FIRST = [[2, 2, 0, 0], [4, 0, 0, 0], [0] * 4, [0] * 4]
SECOND = [[8, 8, 0, 0], *[[0] * 4] * 3]


def solved_up_to(number, **options):
    session = open_session(nvm := save_of(**options))
    session.remember("puzzles", number)
    session.commit()
    return nvm


@pytest.fixture
def device(handheld):
    device = handheld(files=TWO)
    device.choose("Puzzles")
    return device


def test_solving_is_saved_and_leads_to_the_next(handheld, device):
    assert (device.rows(), device.numbers()[2]) == (FIRST, "2")
    device.tap("up left")
    assert (device.rows()[0], device.numbers()[2]) == ([4, 0, 0, 0], "1")
    device.tap("up down")
    assert device.shows("DONE")
    assert device.rows()[0] == [8, 0, 0, 0]
    device.tap("a")
    assert device.rows() == SECOND
    again = handheld(device.nvm, files=TWO)
    again.choose()
    again.point_at("Puzzles")
    assert again.shows("1 done")
    again.tap("a a")
    assert again.rows() == SECOND


def test_an_earlier_one_can_be_played_again_and_a_later_one_cannot(handheld):
    device = handheld(solved_up_to(29))
    device.choose("Puzzles")
    device.tap("up down left up down a")
    puzzle = Puzzle(GAME["puzzles.txt"].splitlines()[19])
    assert device.rows() == puzzle.rows()
    device.tap(" ".join(puzzle.moves))
    assert device.shows("DONE")
    assert device.saved.preferences.remembered("puzzles") == 29


def test_out_of_moves_there_is_undo_or_another_try(device):
    device.tap("down right")
    stuck = device.rows()
    assert device.shows("RETRY")
    device.tap("a")
    assert not device.shows("RETRY")
    assert device.numbers()[2] == "1"
    device.tap("right left")
    assert device.rows() == stuck
    device.run(600)
    device.tap("left")
    assert (device.rows(), device.numbers()[2]) == (FIRST, "2")


def test_each_hold_of_b_shows_one_more_move(device):
    device.tap("right")
    device.hold("b", 2000)
    assert (device.rows()[0], device.rows()[1], device.shows("DONE")) == ([4, 0, 0, 0],) * 2 + (
        False,
    )
    device.hold("b", 2000)
    assert device.shows("DONE")


def test_the_game_and_its_records_are_never_touched(handheld):
    device = handheld(nvm := solved_up_to(2, score=500, best=100), files=TWO)
    device.tap("left")
    before = everything_in(device.saved)
    device.choose("Puzzles")
    device.tap("down a down a right")
    device.hold("b", 2000)
    device.tap("a")
    assert device.shows("No more")
    device.tap("a")
    assert (scene_name(device), everything_in(open_session(nvm))) == ("Play", before)


def test_with_four_buttons(handheld):
    device = handheld(save_of(buttons=""), files=TWO | FOUR_BUTTONS)
    device.choose("Puzzles")
    device.tap("down")
    for row, rows in (("Undo", FIRST), ("Hint", [[4, 0, 0, 0]] * 2), ("Start again", FIRST)):
        device.hold("right")
        device.point_at(row)
        device.tap("right", gap=1200)
        assert device.rows()[: len(rows)] == rows
    device.tap("left up up", gap=700)
    assert device.rows() == SECOND
    device.hold("down")
    device.tap("up right")
    assert device.rows() == OPENING


@pytest.mark.parametrize(
    ("text", "words"), [(b"\n# mine\n1100000000000000 d\n", "bad line 3"), (None, "missing")]
)
def test_a_fault_in_the_file_is_named(handheld, text, words):
    files = {name: data for name, data in (GAME | {"puzzles.txt": text}).items() if data}
    device = handheld(files=files)
    device.choose("Puzzles")
    assert device.shows(words)


def test_with_four_buttons_the_hold_for_the_menu_does_not_restart_a_stuck_puzzle(handheld):
    device = handheld(save_of(buttons=""), files=TWO | FOUR_BUTTONS)
    device.choose("Puzzles")
    device.tap("down")
    after_one_move = device.rows()
    device.tap("right", gap=1000)
    device.hold("up")
    device.pick("Undo")
    assert device.rows() == after_one_move
