"""The screens against their designs in pictures/, and the colours against what eyes need."""

from itertools import groupby, pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from engine.records import Records, Result
from generators import glyphs
from pocket2048.sim.inspection import app_of
from pocket2048.virtual.nvm import Nvm, open_session
from support.handheld import GAME, NEARLY_LOST, NEARLY_WON, lost_save, save_of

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
    assert matches(
        handheld(save_of(LATE, score=281304)),
        "late",
        (0, 0, 128, 48),
        (0, 48, 24, 64),
        (72, 48, 128, 64),
    )


def test_2048_and_4096_have_the_tallest_digits_and_nothing_beside_them(handheld):
    device = handheld(save_of(LATE))
    image = device.panel.image()
    faces = [ImageChops.invert(image.crop((x + 2, 48, x + 21, 63))) for x in (0, 24, 48)]
    assert [face.getbbox()[1::2] for face in faces] == [(3, 12), (2, 13), (2, 13)]
    assert device.rows() == LATE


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
    assert device.arrow() == "left"
    assert matches(device, "hint", (96, 20, 128, 44))


def test_the_welcome_joins_two_2s_and_then_gives_the_name(handheld):
    device = handheld(Nvm())
    assert device.shows(2)
    assert not device.shows(4)
    device.run(1100)
    assert not device.shows(2)
    assert device.shows(4)
    device.run(1000)
    assert all(map(device.shows, ("P O C K E T", "SLIDE", "UNDO", "MENU", "HOLD B FOR A HINT")))
    design = Image.open(Path(__file__).with_name("pictures") / "welcome.png").convert("L")
    # The name stands five pixels higher, to make room for the last line.
    assert device.panel.image().convert("L").crop((0, 0, 128, 40)) == design.crop((0, 5, 128, 45))


def test_a_win(handheld):
    device = handheld(save_of(NEARLY_WON, score=20196 - 2048))
    device.tap("left", gap=2000)
    assert matches(device, "win", (96, 29, 128, 45), (4, 16, 91, 48))


def test_a_loss_and_its_result(handheld):
    device = handheld(save_of(NEARLY_LOST))
    device.tap("left", gap=1500)
    device.tap("b")
    assert matches(device, "result", (0, 25, 124, 64))
    device = handheld(save_of(LOST, score=12408))
    assert matches(device, "over")
    device.tap("b")
    assert matches(device, "result", (0, 0, 124, 40))


def test_a_review(handheld):
    device = handheld(lost_save())
    device.hold("b", 600)
    device.run(6000)
    # The verdicts and the arrows depend on the game.
    assert matches(device, "mistakes", (0, 0, 128, 17), (114, 16, 128, 28))
    device.tap("a")
    assert matches(device, "review", (96, 0, 128, 7), (96, 18, 128, 31))
    assert device.shows("A TRY")


def test_a_puzzle_and_its_solving(handheld):
    session = open_session(nvm := save_of())
    session.remember("solved", 2**22 - 1)
    session.commit()
    device = handheld(nvm, files=GAME | {"puzzles.txt": b"0300003450445000 lurul\n" * 23})
    device.choose("Puzzles")
    device.tap("a")
    assert matches(device, "puzzle")
    device.tap("left up right up left")
    assert matches(device, "solved", BOARD, (96, 0, 128, 17), (96, 44, 128, 64))


def test_a_deals_result(handheld):
    session = open_session(nvm := save_of(LOST, score=12408))
    vars(session.slot).update(deal=4242, moves=731, seconds=840)
    session.journal.rewrite()
    device = handheld(nvm)
    device.tap("b")
    assert matches(device, "raced", (0, 0, 124, 52))


def test_any_text_can_be_set_in_capitals(handheld):
    device = handheld()
    app_of(device).stage.panel.put_up(
        device.modules["handheld.view.panel"].Sign(
            "", [device.modules["handheld.view"].capitals("Ev(a)!")]
        )
    )
    device.run(500)
    assert device.shows("EV?A?!")


def test_the_best_games(handheld):
    session, records = open_session(nvm := save_of()), Records()
    for score, unaided, rank, deal in (
        (35120, 35120, 11, 0),
        (28804, 100, 11, 0),
        (16388, 16388, 10, 0),
        (12408, 12408, 10, 92),
        (7116, 7116, 9, 0),
    ):
        records = records.including(Result(score, unaided, rank, 999, deal), False, False)
    session.slot.past_records = records
    session.journal.rewrite()
    device = handheld(nvm)
    device.choose("Records")
    assert matches(device, "records")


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
    for colours in (*tiles, theme.text, theme.label, theme.accent, theme.on_accent, theme.on_dim):
        dark, light = sorted(luminance(colours[index]) for index in (0, 1))
        assert (light + 0.05) / (dark + 0.05) >= 4.5
    assert all(lower[0] != higher[0] for lower, higher in pairwise(tiles))
    assert len({colours[0] for colours in tiles[:17]}) == 17


@pytest.mark.parametrize("board", ["sprig", "thumby_color", "picosystem", "ugame22"])
def test_no_tile_of_4x4_is_shortened_in_colour(handheld, board):
    assert handheld(save_of(LATE), board=board).rows() == LATE


def test_a_long_number_gets_narrower_before_it_gets_lower(handheld):
    device = handheld(save_of(LATE), board="picosystem")
    image = device.panel.image()

    def ink_height(row, column):
        x, y = 18 + 52 * column, 34 + 52 * row
        tile = image.crop((x + 4, y + 4, x + 44, y + 44))
        _, top, _, bottom = ImageChops.difference(tile, ImageChops.offset(tile, 1, 0)).getbbox()
        return bottom - top

    # 2, 32, 512, 1024 and 16384.
    cells = ((0, 0), (1, 3), (2, 0), (3, 0), (3, 3))
    assert [ink_height(*cell) for cell in cells] == [24, 24, 24, 18, 14]


def test_a_colour_tile_that_slides_over_its_twin_keeps_an_edge(handheld):
    device = handheld(save_of([[64, 64, 0, 0], *[[0] * 4] * 3], speed=3), board="sprig")
    ground = device.panel.image().getpixel((18, 5))
    device.press("left")
    overlaps = []
    for _ in range(30):
        device.run(5)
        line = [device.panel.image().getpixel((x, 6)) == ground for x in range(70)]
        runs = [len(list(run)) for is_tile, run in groupby(line) if is_tile]
        if 35 < sum(runs) < 55:
            overlaps.append(len(runs))
    assert set(overlaps) == {2}


def test_the_fonts_are_what_the_script_draws():
    drawn = glyphs.font_files()
    assert GAME[f"{glyphs.FOLDER}/one_bit.bin"] == drawn["one_bit.bin"]
    # Nearly, because Pillow's versions differ by a pixel here and there.
    kept = GAME[f"{glyphs.FOLDER}/colour.bin"]
    assert sum(a != b for a, b in zip(kept, drawn["colour.bin"], strict=True)) < len(kept) / 50


@pytest.mark.parametrize(("board", "loaded"), [("pico", False), ("sprig", True)])
def test_only_a_colour_screen_loads_the_colours(handheld, board, loaded):
    modules = handheld(board=board).imported
    assert ("handheld.view.colour" in modules, "handheld.hardware.lcd" in modules) == (loaded,) * 2
