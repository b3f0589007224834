import pytest

from pocket2048.drive.game import compile_game
from pocket2048.sim.inspection import scene_name
from support.guide import (
    AGAINST_THE_WALL,
    PARTS,
    assert_has_both_changes,
    edited_on_the_drive,
    followed,
    steps_in,
)
from support.handheld import GAME, save_of


@pytest.mark.parametrize("part", PARTS[:3], ids=["preference", "scene", "page"])
def test_each_change_touches_two_files(part):
    assert len({path for path, _ in steps_in(part)}) == 2


@pytest.mark.parametrize("form", [dict, compile_game], ids=["source", "compiled"])
def test_the_result_plays(handheld, monkeypatch, form):
    """The simulator runs the source behind bytecode. The emulator's test runs the bytecode."""
    monkeypatch.setattr("pocket2048.drive.game.game_files", followed)
    assert_has_both_changes(handheld(save_of(AGAINST_THE_WALL), files=form(followed())))


def test_the_winning_tile_can_be_changed_on_the_drive(handheld):
    device = handheld(save_of([[256, 256, 0, 0], *[[0] * 4] * 3]), files=edited_on_the_drive())
    device.tap("left", gap=2000)
    assert scene_name(device) == "Win"
    device.tap("a")
    device.choose("Help")
    assert device.shows("Make 512 to win.")


def test_the_odds_of_a_four_can_be_changed_on_the_drive(handheld):
    engine = handheld(files=edited_on_the_drive()).modules["engine"]
    tiles = [tile for seed in range(500) for tile in engine.Game(4, seed).cells if tile]
    assert 450 < tiles.count(2) < 550


def test_a_tiles_colour_can_be_changed_on_the_drive(handheld):
    def blue_pixels(files):
        pixels = handheld(board="sprig", files=files).panel.image().getcolors()
        return sum(count for count, colour in pixels if colour == (0, 0, 255))

    assert blue_pixels(edited_on_the_drive()) > 1000 > blue_pixels(compile_game(GAME))
