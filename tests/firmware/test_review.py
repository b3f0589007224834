import random

import pytest

from engine import Game
from engine.rules import DIRECTIONS
from pocket2048.learn.autoplay import load_network
from pocket2048.learn.review_trial import turning_points
from pocket2048.sim.inspection import scene_name
from support.handheld import MODULES, NEARLY_LOST, files_with, lost_save, save_of

NETWORK = load_network()


def reviewing(handheld, nvm, **options):
    device = handheld(nvm, **options)
    device.run(1000)
    device.hold("b", 600)
    device.run(6000)
    return device


def board_at(slot, point):
    game = Game()
    game.restore(slot.history[-point.moves_ago].before)
    return game.rows()


def test_it_shows_each_turning_point_and_looking_changes_nothing(handheld):
    nvm = lost_save()
    before = bytes(nvm.contents)
    device = reviewing(handheld, nvm)
    slot = device.saved.slot
    points = turning_points(slot, NETWORK)
    assert len(points) > 1
    for place, point in enumerate(points, 1):
        assert device.rows() == board_at(slot, point)
        for words in (f"{place} / {len(points)}", "TRY", "AGO", f"-{point.cost}%", "RETRY"):
            assert device.comes_to_show(words)
        device.tap("down")
    device.tap("b")
    assert (device.rows(), device.shows("OVER"), nvm.contents) == (slot.game.rows(), True, before)


@pytest.mark.parametrize("how", ["a", "hold"])
def test_retry_goes_back_as_an_aided_game(handheld, how):
    device = reviewing(handheld, lost_save())
    lost = device.saved.slot
    device.tap("down right")
    device.tap("a") if how == "a" else device.hold("right", 1100)
    slot = device.saved.slot
    assert device.rows() == slot.game.rows() == board_at(lost, turning_points(lost, NETWORK)[1])
    assert (slot.aided, slot.records().best_games) == (True, lost.records().best_games)


def test_no_run_of_taps_retries(handheld):
    device, chance = reviewing(handheld, lost_save()), random.Random(1)
    device.tap(" ".join(chance.choices(("up", "down", "right"), k=40)), gap=120)
    assert device.saved.slot.game.over


@pytest.mark.parametrize("screen", ["ssd1306 128x32", "ssd1306 64x48", "sh1107 128x128"])
def test_every_screen_says_it_all_in_the_end(handheld, screen):
    device = reviewing(handheld, lost_save(), files=files_with(MODULES[screen]))
    assert all(map(device.comes_to_show, ("1 /", "YOU", "TRY", "AGO", "POINTS", "RETRY")))


def test_it_shows_progress_and_a_press_cancels_it(handheld):
    device = handheld(lost_save())
    device.run(1000)
    device.choose("Review")
    assert device.shows("/32")
    device.tap("a")
    assert (scene_name(device), device.saved.slot.aided) == ("MainMenu", False)


def test_records_show_the_best_games_and_are_cleared_only_when_confirmed(handheld):
    device = handheld(lost_save())
    slot = device.saved.slot
    device.run(1000)
    device.choose("Records")
    seconds = slot.seconds
    assert seconds >= 2 * (slot.moves - 1)
    device.tap("down")
    assert all(
        map(device.shows, ("HIGHEST TILE", 1 << max(slot.game.cells), "MOVES PLAYED", slot.moves))
    )
    device.tap("down down down")
    assert device.shows(f"{seconds // 60}:{seconds % 60:02}")
    device.tap("b b")
    device.tap("b a a")
    assert any(device.tap(way) or device.saved.slot.begun for way in DIRECTIONS)
    for keys, best in (("down right right left left left", slot.best), ("down a", 0)):
        device.choose("Settings", "Clear records")
        device.tap(keys)
        assert device.saved.slot.best == (best or device.saved.slot.game.score)


def test_a_loss_that_could_not_be_helped_has_no_mistakes(handheld):
    # Left and up are the only moves, and both lose.
    device = handheld(save_of(NEARLY_LOST))
    device.tap("left", gap=1500)
    device.hold("b", 600)
    assert device.shows("No mistakes")
