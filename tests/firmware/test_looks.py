"""The screens against their designs in pictures/, and the colours against what eyes need."""

from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

from engine.records import Records, Result
from pocket2048.sim.inspection import app_of
from pocket2048.virtual.nvm import Nvm, open_session
from support.handheld import NEARLY_WON, lost_save, save_of

LATE = [[2, 0, 4, 2], [4, 8, 16, 32], [512, 256, 128, 64], [1024, 2048, 4096, 16384]]
FIVE = [
    [0, 0, 0, 2, 0],
    [2, 0, 0, 0, 0],
    [8, 4, 2, 0, 0],
    [16, 32, 64, 8, 4],
    [2048, 1024, 512, 256, 128],
]
LOST = [[2, 4, 2, 4], [4, 16, 8, 2], [8, 64, 32, 4], [1024, 256, 128, 16]]
WHOLE, BOARD, PANEL = (0, 0, 128, 64), (0, 0, 96, 64), (96, 0, 128, 64)


def matches(device, name, *areas):
    design = Image.open(Path(__file__).with_name("pictures") / f"{name}.png").convert("L")
    shown = device.panel.image().convert("L")
    return all(shown.crop(area) == design.crop(area) for area in areas or [WHOLE])


def test_a_late_game(handheld):
    assert matches(handheld(save_of(LATE, score=281304)), "late")


def test_5x5(handheld):
    assert matches(handheld(save_of(FIVE, score=38120, best=96244)), "five")


def test_an_early_game_and_the_points_of_its_last_move(handheld):
    rows = [[0, 0, 2, 0], [2, 0, 0, 0], [8, 4, 4, 0], [64, 32, 16, 8]]
    assert matches(handheld(save_of(rows)), "early", BOARD)
    device = handheld(save_of([[8, 8, 0, 0], *[[0] * 4] * 3], score=508, best=20196))
    device.tap("left")
    assert matches(device, "early", PANEL)


def test_a_hint_on_3x3(handheld):
    device = handheld(save_of([[2, 0, 0], [4, 8, 0], [128, 64, 16]], score=1084, best=2364))
    assert matches(device, "hint", BOARD, (96, 0, 128, 20), (96, 44, 128, 64))
    device = handheld(save_of([[0, 2, 4], [0, 8, 16], [0, 32, 64]]))
    device.hold("b", 900)
    assert (device.arrow(), matches(device, "hint", (96, 20, 128, 44))) == ("left", True)


def test_the_welcome_joins_two_2s_and_then_gives_the_name(handheld):
    device = handheld(Nvm())
    assert (device.shows(2), device.shows(4)) == (True, False)
    device.run(1100)
    assert (device.shows(2), device.shows(4)) == (False, True)
    device.run(1000)
    assert matches(device, "welcome")


def test_a_win(handheld):
    device = handheld(save_of(NEARLY_WON, score=20196 - 2048))
    device.tap("left", gap=2000)
    assert matches(device, "win", PANEL, (0, 16, 16, 48), (80, 16, 96, 48))
    assert device.shows(2048)


def test_a_loss(handheld):
    nvm = save_of(LOST, score=12408)
    session = open_session(nvm)
    session.slot.earlier = Records().including(Result(20196, 20196, 11, 999, 0), True, True)
    session.journal.rewrite()
    device = handheld(nvm)
    device.run(500)
    assert matches(device, "over")


def test_a_review(handheld):
    device = handheld(lost_save())
    device.run(1000)
    device.hold("b", 600)
    assert device.comes_to_show("YOU")
    # The arrows and the count depend on the game.
    assert matches(device, "review", (96, 0, 117, 26), (96, 38, 128, 49))


def test_the_menu(handheld):
    device = handheld(save_of(score=12408, buttons=""))
    device.hold("left", 1100)
    assert matches(device, "menu", (0, 0, 124, 28))


def luminance(colour):
    """As WCAG 2 defines it, after the colour has been cut to a panel's 16 bits."""
    shares = [
        (channel & mask) / mask
        for channel, mask in zip(colour.to_bytes(3), b"\xf8\xfc\xf8", strict=True)
    ]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_ink_has_a_contrast_of_4_5_on_every_tile_and_page(handheld):
    theme = app_of(handheld(board="sprig")).stage.layout.theme
    tiles = [theme.tile_palette(rank) for rank in range(1, 38)]
    for colours in (*tiles, theme.text, theme.label, theme.accent, theme.plate):
        dark, light = sorted(luminance(colours[index]) for index in (0, 1))
        assert (light + 0.05) / (dark + 0.05) >= 4.5
    assert all(lower[0] != higher[0] for lower, higher in pairwise(tiles))


@pytest.mark.parametrize(("board", "loaded"), [("pico", False), ("sprig", True)])
def test_only_a_colour_screen_loads_the_colours(handheld, board, loaded):
    modules = handheld(board=board).modules
    assert ("handheld.view.colour" in modules, "handheld.hardware.lcd" in modules) == (loaded,) * 2
