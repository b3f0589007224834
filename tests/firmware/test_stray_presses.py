import random

import pytest

from engine.rules import DIRECTIONS
from pocket2048.virtual.nvm import Nvm
from support.handheld import GAME, NEARLY_LOST, NEARLY_WON, OPENING, after, files_with, save_of


def build(buttons):
    absent = (name.upper() for name in "ab" if name not in buttons)
    return files_with("".join(f'POCKET2048_{name} = "none"\n' for name in absent))


def lost(handheld, **options):
    device = handheld(save_of(NEARLY_LOST, buttons=""), **options)
    device.tap("left", gap=1500)
    assert device.saved.slot.game.over
    return device


def is_fresh(device):
    return not device.saved.slot.history and sum(map(bool, device.saved.slot.game.cells)) == 2


def test_directions_that_run_on_after_a_loss_leave_undo_working(handheld):
    device = handheld(save_of(NEARLY_LOST))
    device.tap("left right down left right down left right a", gap=250)
    assert device.rows() == NEARLY_LOST


@pytest.mark.parametrize("start", ["", "b", "b down down down a", "a b a down"])
@pytest.mark.slow
def test_no_run_of_taps_discards_a_game_even_from_inside_the_menu(handheld, start):
    device, chance = lost(handheld), random.Random(1)
    device.tap(start, gap=1000)
    game = device.saved.slot.game.rows()
    for direction in ["right"] * 3 + chance.choices(DIRECTIONS, k=120):
        device.tap(direction, gap=chance.choice((60, 400, 1000)))
    slot = device.saved.saved_slot(4)
    assert sum(map(sum, slot.game.rows())) >= sum(map(sum, game)) - 4


def test_with_only_a_d_pad_starting_again_is_a_tap_and_a_hold(handheld):
    device = lost(handheld, files=build(""))
    device.hold("right", 1100)
    assert device.whereabouts()[0] == "MainMenu"
    assert not is_fresh(device)
    device.tap("left up")
    assert device.shows("hold >")
    device.hold("right", 1100)
    assert is_fresh(device)
    assert device.rows() == device.saved.slot.game.rows()


@pytest.mark.parametrize("declared", [True, False], ids=["unsoldered", "undeclared"])
@pytest.mark.parametrize("buttons", ["ab", "a", "b", ""])
def test_every_build_reaches_undo_and_the_hint_with_any_save(handheld, buttons, declared):
    earlier = handheld(save_of(buttons="" if declared else "ab"))
    earlier.tap("right")
    earlier.power_off()
    device = handheld(earlier.nvm, files=GAME if declared else build(buttons))

    def choose(row):
        device.tap("b") if "b" in buttons else device.hold("down", 1200)
        device.point_at(row)
        device.tap("right", gap=400)

    device.tap("a") if "a" in buttons else choose("Undo")
    assert device.rows() == OPENING
    device.hold("b", 600) if "b" in buttons else choose("Hint")
    device.run(1000)
    assert device.arrow()


@pytest.mark.parametrize("speed", [0, 2], ids=["animated", "not animated"])
@pytest.mark.parametrize("rows", [OPENING, NEARLY_LOST, NEARLY_WON], ids=["move", "loss", "win"])
def test_a_hold_shows_nothing_that_the_player_could_not_know(handheld, rows, speed):
    device = handheld(save_of(rows, speed=speed, buttons=""))
    game = device.saved.slot.game
    row, column = divmod(game.move("left").spawn[0], 4)
    slid = game.rows()
    slid[row][column] = 0
    device.press("left", hold=1200)
    device.run(200)
    for _ in range(15):
        assert (device.rows(), device.whereabouts()[0]) == (slid, "Play")
        device.run(50)
    device.run(500)
    assert device.shows("New game")
    assert device.saved.slot.game.rows() == rows
    assert not device.saved.slot.aided


@pytest.mark.parametrize(
    ("rows", "scene"), [(OPENING, "Play"), (NEARLY_LOST, "Loss"), (NEARLY_WON, "Win")]
)
def test_letting_go_shows_the_new_tile_and_any_ending(handheld, rows, scene):
    device = handheld(save_of(rows, speed=2, buttons=""))
    device.press("left", hold=500)
    device.run(600)
    assert (device.rows(), device.whereabouts()[0]) == (device.saved.slot.game.rows(), scene)


def test_a_second_press_ends_the_hold_of_the_first(handheld):
    device = handheld(save_of(buttons=""))
    device.press("left", hold=1500)
    device.run(300)
    device.tap("down a", gap=1000)
    assert [move for _, move in device.saved.slot.history] == ["left"]
    assert device.rows() == device.saved.slot.game.rows()


def test_a_hold_after_the_first_move_of_a_new_game_keeps_the_game_before(handheld):
    device = handheld(save_of(score=500, buttons=""), files=build(""))
    device.choose("New game")
    device.tap("down")
    device.hold("right", 1100)
    assert any(device.tap(way) or device.saved.slot.begun for way in DIRECTIONS)
    device.hold(next(filter(device.saved.slot.preview, DIRECTIONS)), 1100)
    device.pick("Undo")
    assert (list(device.saved.slot.history), device.saved.slot.previous.game.score) == ([], 500)


@pytest.mark.parametrize("buttons", ["ab", "a", "b", ""])
def test_a_first_start_and_help_name_only_the_buttons_that_exist(handheld, buttons):
    device = handheld(Nvm(), files=build(buttons))
    assert device.shows("P O C K E T")
    assert device.shows("UNDO") == ("a" in buttons)
    assert device.shows("HOLD FOR MENU") == ("b" not in buttons)
    device.tap("down")
    assert device.shows("HOLD #")
    device.hold("left", 1200)
    device.point_at("Help")
    device.tap("right")
    pages = []
    for _ in range(3):
        pages += filter(device.shows, ("A: undo", "B: menu", "Hold D-pad: menu"))
        device.tap("down")
    assert set(pages) == {
        "Hold D-pad: menu",
        *({"a": "A: undo", "b": "B: menu"}[b] for b in buttons),
    }


def test_the_first_direction_is_played_and_later_starts_show_the_game(handheld):
    device = handheld(Nvm())
    device.tap("left")
    assert [move for _, move in device.saved.slot.history] == ["left"]
    device.power_off()
    assert handheld(device.nvm).rows() == device.saved.slot.game.rows()


def test_the_hold_that_opens_a_question_does_not_answer_it(handheld):
    device = lost(handheld, files=build(""))
    device.hold("up", 1100)
    device.hold("right", 1100)
    assert device.whereabouts() == ("Question", "Yes")
    assert not is_fresh(device)


def test_a_press_just_before_the_picture_adds_nothing_to_the_games_time(handheld, unstarted):
    earlier = handheld()
    earlier.tap("left")
    earlier.power_off()
    slow_start = """
        import time
        from handheld import memory
        memory.keep_loaded_modules = lambda keep=memory.keep_loaded_modules: keep() or time.sleep(2)
    """
    device = unstarted(earlier.nvm, files=after(slow_start))
    device.press("down", delay=1000)
    device.run(4000)
    assert device.saved.slot.moves == 2
    assert device.saved.slot.seconds == 0


def test_days_asleep_after_a_loss_leave_the_directions_working(handheld):
    device = handheld(save_of(NEARLY_LOST))
    device.tap("left", gap=4 * 24 * 3600 * 1000)
    device.tap("up up", gap=1000)
    assert device.whereabouts()[0] == "GameResult"
