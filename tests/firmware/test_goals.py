"""Numbered deals, milestones and 6x6."""

import pytest

from engine import Game
from support.handheld import files_with, lost_save, save_of

# From 0001 to 0092.
DEAL_92 = "up left down right"


@pytest.mark.parametrize("board", ["pico", "sprig"])
def test_a_deal_is_chosen_with_the_d_pad_and_deals_as_the_engine_does(handheld, board):
    device, game = handheld(board=board), Game(4, seed=92)
    device.choose("Deal", "Pick a number")
    device.tap(f"{DEAL_92} right", gap=600)
    for direction in ("left", "down", "right", "down", "left"):
        device.tap(direction, gap=600)
        game.move(direction)
    assert device.rows() == game.rows()
    assert device.shows("DEAL")
    assert device.shows(92)


def test_a_deal_asks_before_it_replaces_a_game_and_keeps_a_best_of_its_own(handheld):
    device = handheld()
    device.tap("left")
    device.choose("Deal", "Pick a number")
    device.tap(f"{DEAL_92} a")
    assert device.shows("Start deal 92?")
    device.tap("down a " + "left down right down " * 4)
    score = device.saved.slot.game.score
    device.choose("New game", "Yes")
    assert score > 4
    assert device.numbers()[2] == "4"
    device.choose("Deal", "Last played")
    assert device.shows(f"YOUR BEST {score}")
    device.tap("b b")
    device.pick("Records")
    assert device.shows("DEAL 92")
    device.tap("right right")
    assert device.shows("BEST IN DEAL 92")


def test_there_is_no_deal_0(handheld):
    device = handheld()
    device.choose("Deal", "Pick a number")
    device.tap("down a right")
    assert device.shows("PLAY")
    assert device.saved.slot.deal == 0


def test_a_deal_can_be_a_random_one(handheld):
    deals = []
    for seed in (1, 2):
        device = handheld(seed=seed)
        device.choose("Deal", "Random")
        device.tap("a")
        deals.append(device.saved.slot.deal)
        assert device.rows() == Game(4, seed=deals[-1]).rows()
    assert 0 not in deals
    assert deals[0] != deals[1]


@pytest.mark.parametrize(("seen", "way_without"), [("ab", False), ("b", True)])
def test_the_picker_shows_the_way_without_a_until_a_has_been_seen(handheld, seen, way_without):
    device = handheld(save_of(buttons=seen))
    device.tap("b")
    device.point_at("Deal")
    device.tap("right right")
    assert device.shows("PLAY")
    assert device.shows("OR") == way_without


def test_a_tile_is_cheered_the_first_time_ever_and_no_press_is_swallowed(handheld):
    device = handheld(save_of([[64, 64, 0, 0], *[[0] * 4] * 3]))
    device.tap("left")
    assert device.shows("FIRST")
    device.tap("down")
    assert len(device.saved.slot.history) == 2
    device.power_off()
    device = handheld(device.nvm)
    device.tap("a a")
    device.tap("left")
    assert device.rows()[0][0] == 128
    assert not device.shows("FIRST")


def test_6x6_has_a_hint_a_review_and_records(handheld):
    device = handheld(lost_save(6))
    slot = device.saved.slot
    device.run(1000)
    assert device.shows("OVER")
    device.hold("b", 600)
    device.run(15_000)
    assert device.shows("ago >")
    device.tap("b", gap=600)
    device.choose("Records")
    assert device.shows("Best games 6x6")
    assert device.shows(slot.game.score)
    device.tap("b b b a", gap=600)
    device.hold("b", 1500)
    assert device.arrow()


def test_a_low_screen_offers_no_6x6(handheld):
    device = handheld(files=files_with("POCKET2048_HEIGHT = 32"))
    device.choose("Board")
    device.tap("down")
    assert device.shows("3x3")
    assert not device.shows("6x6")
