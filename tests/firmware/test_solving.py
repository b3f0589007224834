import pytest

from engine.preferences import ALONE, HELPED
from engine.puzzles import Puzzle
from pocket2048.sim.inspection import app_of, scene_name
from pocket2048.virtual.nvm import Nvm, open_session
from support.handheld import GAME, OPENING, save_of
from support.saves import DATA
from support.state import everything_in

# Only left and then up, or their mirror images, solve the first.
TWO = GAME | {"puzzles.txt": b"1100200000000000 lu\r\n3300000000000000 r\r\n"}
FOUR_BUTTONS = {"settings.toml": b'POCKET2048_A = "none"\nPOCKET2048_B = "none"'}
FIRST = [[2, 2, 0, 0], [4, 0, 0, 0], [0] * 4, [0] * 4]
SECOND = [[8, 8, 0, 0], *[[0] * 4] * 3]


def shipped(number):
    return Puzzle(GAME["puzzles.txt"].splitlines()[number - 1])


def chosen(device):
    assert scene_name(device) == "PuzzleChoice"
    return app_of(device).stack.top.number


@pytest.fixture
def device(handheld):
    """In the first of two puzzles, with its rule read."""
    device = handheld(files=TWO)
    device.choose("Puzzles")
    device.tap("a")
    assert device.shows("Join all the")
    device.tap("down")
    return device


@pytest.fixture
def at_130(handheld):
    """In the choice, with a save in which release 1.4 solved 129."""
    device = handheld(Nvm((DATA / "puzzle-130.bin").read_bytes()))
    device.choose("Puzzles")
    return device


def test_solving_is_saved_and_leads_to_the_next(device):
    assert (device.rows(), device.numbers()[2]) == (FIRST, "2")
    device.tap("up left")
    assert (device.rows()[0], device.numbers()[2]) == ([4, 0, 0, 0], "1")
    device.tap("up down")
    assert device.shows("DONE")
    assert device.rows()[0] == [8, 0, 0, 0]
    assert device.saved.preferences.puzzle_mark(1) == ALONE
    device.tap("a")
    assert device.rows() == SECOND


def test_a_save_from_1_4_keeps_its_solved_ones_and_opens_at_the_next(at_130):
    marks = [at_130.saved.preferences.puzzle_mark(number) for number in range(1, 201)]
    assert marks == [ALONE] * 129 + [0] * 71
    assert (chosen(at_130), at_130.shows("129 of 200 solved")) == (130, True)


def test_any_puzzle_can_be_chosen_and_leaving_it_goes_to_the_choice(at_130):
    at_130.tap("down down a")
    assert at_130.rows() == shipped(140).rows()
    at_130.tap(" ".join(shipped(140).solution), gap=700)
    at_130.tap("b")
    at_130.pick("All puzzles")
    assert (chosen(at_130), at_130.shows("130 of 200 solved")) == (140, True)
    at_130.tap("b")
    at_130.pick("Puzzles")
    assert chosen(at_130) == 140


@pytest.mark.parametrize("steps", [1, 3, 20])
def test_up_undoes_down(at_130, steps):
    at_130.tap("down " * steps + "up " * steps)
    assert chosen(at_130) == 130


@pytest.mark.parametrize("wrong_moves", [0, 1, 2])
def test_the_hint_keeps_what_was_right(at_130, wrong_moves):
    puzzle, wanted = shipped(130), shipped(130)
    for direction in puzzle.solution[:7]:
        wanted.play(direction)
    for direction in puzzle.solution[:6]:
        puzzle.play(direction)
    wrong = [
        direction
        for direction in ("up", "left", "down", "right")
        if direction != puzzle.solution[6] and puzzle.play(direction)
    ]
    at_130.tap(" ".join(["a", *puzzle.solution[:6], *wrong[:wrong_moves]]))
    at_130.hold("b", 2000)
    assert (at_130.rows(), at_130.numbers()[2]) == (wanted.rows(), "2")


def test_a_hint_marks_the_puzzle_until_it_is_solved_alone(device):
    device.hold("b", 2000)
    device.tap("up", gap=700)
    assert device.saved.preferences.puzzle_mark(1) == HELPED
    device.tap("b")
    device.pick("All puzzles")
    device.tap("a down left up")
    assert device.saved.preferences.puzzle_mark(1) == ALONE


def test_there_is_no_hint_with_aids_off(handheld):
    session = open_session(nvm := save_of())
    session.prefer("aids", 0)
    session.commit()
    device = handheld(nvm, files=TWO)
    device.choose("Puzzles")
    device.tap("a down")
    device.hold("b", 2000)
    device.tap("down b")
    assert not device.shows("Hint")
    device.tap("b")
    assert device.rows() == FIRST


def test_switching_off_comes_back_to_the_puzzle_and_remembers_its_hint(handheld, device):
    device.hold("b", 2000)
    again = handheld(device.nvm, files=TWO)
    again.run(1000)
    again.tap("down")
    assert again.rows() == FIRST
    again.tap("left up")
    assert again.saved.preferences.puzzle_mark(1) == HELPED
    again.tap("b")
    again.pick("All puzzles")
    assert scene_name(handheld(again.nvm, files=TWO)) == "Play"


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


def test_a_short_hold_of_b_offers_to_start_again(device):
    device.tap("down b")
    device.pick("Start again")
    assert device.rows() == FIRST


def test_solving_them_all_is_an_occasion_and_the_game_is_never_touched(device):
    device.tap("left up a right a", gap=700)
    device.run(1500)
    assert device.shows("EVERY PUZZLE SOLVED!")
    device.tap("a")
    assert (chosen(device), device.shows("All 2 solved!")) == (2, True)
    device.tap("b b")
    assert device.rows() == OPENING
    session = open_session(device.nvm)
    session.preferences.chosen = open_session(save_of()).preferences.chosen
    assert everything_in(session) == everything_in(open_session(save_of()))


def test_a_save_with_all_solved_offers_no_puzzle_201(handheld):
    device = handheld(Nvm((DATA / "puzzles-all.bin").read_bytes()))
    device.choose("Puzzles")
    assert (chosen(device), device.shows("All 200 solved!")) == (200, True)


def test_with_four_buttons(handheld):
    device = handheld(save_of(buttons=""), files=TWO | FOUR_BUTTONS)
    device.choose("Puzzles")
    device.hold("right")
    device.tap("down down")
    for row, rows in (("Undo", FIRST), ("Hint", [[4, 0, 0, 0]] * 2), ("Start again", FIRST)):
        device.hold("right")
        device.point_at(row)
        device.tap("right", gap=1200)
        assert device.rows()[: len(rows)] == rows
    device.tap("down")
    after_one_move = device.rows()
    # The hold for the menu does not restart a puzzle that is out of moves.
    device.tap("right", gap=1000)
    device.hold("up")
    device.pick("Undo")
    assert device.rows() == after_one_move
    device.hold("down")
    device.pick("All puzzles")
    device.tap("left left")
    assert device.rows() == OPENING


def test_a_bad_line_is_named_and_blocks_no_other(handheld):
    text = b"\n# mine\n1100000000000000 d\n3300000000000000 r\n"
    device = handheld(files=GAME | {"puzzles.txt": text})
    device.choose("Puzzles")
    device.tap("a")
    assert device.shows("Line 3 is wrong")
    device.tap("b right a down")
    assert device.rows() == SECOND


def test_a_missing_file_is_named(handheld):
    device = handheld(files={name: data for name, data in GAME.items() if name != "puzzles.txt"})
    device.choose("Puzzles")
    assert device.shows("No puzzles.txt")


def test_a_pybadge_saves_a_solved_puzzle_at_once(handheld):
    device = handheld(board="pybadge", files=TWO)
    device.choose("Puzzles")
    device.tap("a down left up")
    assert device.saved.preferences.puzzle_mark(1) == ALONE
