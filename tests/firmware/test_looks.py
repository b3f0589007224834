"""Checks of the drawing code alone, on every layout."""

import itertools

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from handheld_kit import Handheld, save_of

LAYOUTS = [(128, 64, 3), (128, 64, 4), (128, 64, 5), (72, 40, 3), (72, 40, 4)]
LAYOUTS += [(128, 32, 3), (128, 32, 4), (64, 48, 3), (64, 48, 4), (128, 128, 4), (128, 128, 5)]
NOTICES = ["Nothing to undo", "No hint: weights missing", "Save is newer: not saving", "New best!"]


@pytest.fixture(scope="module")
def view():
    with Handheld(save_of()).start() as device:
        device.run(1000)
        yield device.modules["handheld.view"]


def image_of(bitmap):
    image = Image.new("L", (bitmap.width, bitmap.height))
    for point in itertools.product(range(bitmap.width), range(bitmap.height)):
        image.putpixel(point, 255 * bitmap[point])
    return image


@pytest.mark.parametrize("shape", LAYOUTS)
def test_neighbours_in_the_ramp_differ_when_blurred(view, shape):
    layout = view.layout.Layout(*shape)
    tiles = [
        view.tiles.draw_tile(layout.tile_width, layout.tile_height, r, 0) for r in range(1, 13)
    ]
    blurred = [image_of(tile).filter(ImageFilter.GaussianBlur(1)) for tile in tiles]
    for rank, pair in enumerate(itertools.pairwise(blurred), 1):
        assert ImageStat.Stat(ImageChops.difference(*pair)).rms[0] > 25, 1 << rank


@pytest.mark.parametrize("shape", LAYOUTS)
def test_a_banner_hides_whole_rows_and_nothing_else(view, shape):
    layout = view.layout.Layout(*shape)
    for text in NOTICES:
        group = view.banner.banner(layout, text)
        bitmap = group[0].bitmap
        assert (group.x, bitmap.width + 1) == (layout.left, layout.pitch_x * layout.size)
        assert (group.y - layout.top) % layout.pitch_y == (bitmap.height + 1) % layout.pitch_y == 0
        assert group.y + bitmap.height <= layout.height


@pytest.mark.parametrize("size", [3, 4, 5])
def test_no_text_straddles_the_colours_of_a_two_colour_module(view, size):
    layout = view.layout.Layout(128, 64, size)
    tallest = {3: 11, 4: 11, 5: 7}[size]
    assert all(abs(y - 15.5) >= tallest / 2 for _, y in layout.centres)
    wins = [("You win!", ("PRESS TO GO ON",), cell) for cell in range(size * size)]
    for arguments in wins + [(text,) for text in NOTICES]:
        group = view.banner.banner(layout, *arguments)
        inside = image_of(group[0].bitmap).crop((1, 0, 80, 64))
        rows = (inside.crop((0, y - group.y, 79, y - group.y + 1)).getbbox() for y in (15, 16))
        assert not all(rows), arguments
