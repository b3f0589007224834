import random

import pytest

from engine.rules import DIRECTIONS
from pocket2048.virtual.nvm import Nvm
from support.handheld import GAME, NEARLY_LOST, OPENING, files_with, save_of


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


def test_two_directions_after_a_loss_leave_undo_working(handheld):
    device = lost(handheld)
    device.tap("left right a")
    assert device.rows() == NEARLY_LOST


@pytest.mark.parametrize("start", ["", "b", "b a", "a left b a down"])
def test_no_run_of_taps_discards_a_game_even_from_inside_the_menu(handheld, start):
    device, chance = lost(handheld), random.Random(1)
    device.tap(start, gap=1000)
    game = device.saved.slot.game.rows()
    for direction in ["right"] * 3 + chance.choices(DIRECTIONS, k=120):
        device.tap(direction, gap=chance.choice((60, 400, 1000)))
    slot = device.saved.journal.slot_of(4)
    assert sum(map(sum, slot.game.rows())) >= sum(map(sum, game)) - 4


def test_starting_again_is_three_presses(handheld):
    device = lost(handheld)
    device.tap("b a")
    assert not is_fresh(device)
    device.tap("a")
    assert is_fresh(device)


def test_with_only_a_d_pad_it_is_two_holds(handheld):
    device = lost(handheld, files=build(""))
    device.hold("up", 1100)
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


def test_a_losing_move_that_a_hold_takes_back_is_an_aid(handheld):
    device = handheld(save_of(NEARLY_LOST, buttons=""))
    device.hold("left", 1200)
    assert device.shows("New game")
    assert (device.saved.slot.game.rows(), device.saved.slot.aided) == (NEARLY_LOST, True)


@pytest.mark.parametrize("buttons", ["ab", "a", "b", ""])
def test_a_first_start_and_help_name_only_the_buttons_that_exist(handheld, buttons):
    device = handheld(Nvm(), files=build(buttons))
    assert device.shows("P O C K E T")
    assert device.shows("UNDO") == ("a" in buttons)
    assert device.comes_to_show("HOLD FOR MENU")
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
