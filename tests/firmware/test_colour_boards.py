"""The ready-made handhelds with colour screens: their buttons, picture, backlight and sleep."""

import dataclasses

import pytest
from PIL import Image, ImageChops, ImageOps

from pocket2048.sim.simulator import Reload
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from support.handheld import GAME, files_with, save_of

SIZES = {
    "sprig": (160, 128),
    "thumby_color": (128, 128),
    "picosystem": (240, 240),
    "picopad": (320, 240),
    "ugame22": (320, 240),
    "pybadge": (160, 128),
    "pygamer": (160, 128),
}
DIMMED_MS, ASLEEP_MS = 40_000, 130_000
CORNERS = """
import board, displayio, time
display, bitmap, palette = board.DISPLAY, displayio.Bitmap(3, 2, 4), displayio.Palette(4)
for index, colour in enumerate((0, 0xFF0000, 0x00FF00, 0x0000FF)):
    palette[index] = colour
bitmap[0, 0], bitmap[2, 0], bitmap[0, 1] = 1, 2, 3
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
time.sleep(60)
"""
# One with a D-pad and one with a shift register stand for the rest in `make test`.
every_board = pytest.mark.parametrize(
    "board",
    [
        board if board in ("sprig", "pybadge") else pytest.param(board, marks=pytest.mark.slow)
        for board in SIZES
    ],
)


def moves(device):
    return [move for _, move in device.saved.slot.history]


def turned(board, **changes):
    display = dataclasses.replace(BOARDS[board].display, **changes)
    return rig_for(dataclasses.replace(BOARDS[board], display=display), GAME)


@every_board
def test_the_panel_shows_each_colour_in_its_place(handheld, board):
    wanted = Image.new("RGB", SIZES[board])
    for place, colour in {(0, 0): (255, 0, 0), (2, 0): (0, 255, 0), (0, 1): (0, 0, 255)}.items():
        wanted.putpixel(place, colour)
    device = handheld(board=board, files={"code.py": CORNERS.encode()})
    assert device.panel.image() == device.upright_image() == wanted


@every_board
def test_every_button_works(handheld, board):
    device = handheld(board=board)
    device.tap("left down right up left a", gap=500)
    game = device.panel.image()
    device.tap("b", gap=1000)
    assert device.panel.image() != game
    device.run(DIMMED_MS)
    assert moves(device) == ["left", "down", "right", "up"]
    assert device.console == ""
    assert not device.panel.showed_snow


@every_board
@pytest.mark.parametrize("settings", ["", 'POCKET2048_LEFT = "nowhere"'], ids=["game", "fault"])
def test_it_dims_sleeps_and_wakes(handheld, board, settings):
    device = handheld(board=board, files=files_with(settings))
    panel, has_pin = device.panel, board != "ugame22"
    bright = panel.backlight
    device.run(DIMMED_MS)
    assert panel.on
    assert (panel.backlight < bright) == has_pin
    device.run(ASLEEP_MS - DIMMED_MS)
    assert not panel.awake
    assert panel.backlight == (0 if has_pin else 1)
    assert panel.image() == Image.new("RGB", SIZES[board])
    assert device.circuit.in_light_sleep == (board in ("sprig", "picosystem", "picopad", "ugame22"))
    device.press("a", 200)
    device.run(1000)
    assert panel.on
    assert panel.backlight == bright
    assert panel.image().getbbox()


def test_a_program_that_ends_in_its_sleep_leaves_the_screen_lit(handheld):
    device = handheld(board="sprig")
    device.run(ASLEEP_MS)
    device.files = {"code.py": b"pass"}
    device.clock.interrupt(Reload)
    device.run(1000)
    assert device.panel.on
    assert device.panel.backlight == 1


def test_a_backlight_that_only_switches_is_never_dimmed(handheld):
    device = handheld(board="sprig", files=files_with("POCKET2048_DIMMABLE = 0"))
    device.run(DIMMED_MS)
    assert device.panel.backlight == 1
    device.run(ASLEEP_MS)
    assert device.panel.backlight == 0


@pytest.mark.parametrize("rotation", [0, 270])
def test_the_sprig_is_upright_even_if_a_program_reset_its_rotation(handheld, rotation):
    usual = handheld(rig=turned("sprig", rotation=0, upright_at=0))
    assert handheld(rig=turned("sprig", rotation=rotation)).panel.image() == usual.panel.image()


def test_a_colour_screen_that_is_upright_at_180_is_left_so(handheld):
    device = handheld(rig=turned("thumby_color", rotation=180, upright_at=180))
    assert device.panel.image() == handheld(board="thumby_color").panel.image()


def test_any_board_with_a_colour_screen_runs_from_settings(handheld):
    pins = {"UP": "W", "DOWN": "S", "LEFT": "A", "RIGHT": "D"}
    settings = "".join(f'POCKET2048_{key} = "BUTTON_{name}"\n' for key, name in pins.items())
    files = files_with(settings + 'POCKET2048_DISPLAY = "builtin"')
    board = dataclasses.replace(BOARDS["sprig"], id="unheard_of")
    device = handheld(files=files, rig=rig_for(board, files))
    device.tap("left down")
    assert (moves(device), device.console) == (["left", "down"], "")
    assert "handheld.hardware.lcd" in device.imported


@pytest.mark.parametrize(("board", "erases"), [("pybadge", 1), ("sprig", 0)])
def test_a_samd51_erases_even_for_a_write_onto_blank_bytes(handheld, board, erases):
    program = b"import microcontroller; microcontroller.nvm[4000:4001] = b'x'"
    device = handheld(board=board, files={"code.py": program})
    assert (device.nvm.erases, len(device.nvm.contents)) == (erases, 4096)


@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
def test_the_button_test_opens_on_a_chip_that_cannot_tell_why_it_started(unstarted, board):
    device = unstarted(board=board)
    device.press("a", hold=3000)
    device.run(3500)
    assert device.whereabouts()[0] == "ButtonTest"


def test_a_module_that_the_build_lacks_is_named(unstarted):
    settings = 'POCKET2048_DISPLAY = "ssd1306"\nPOCKET2048_SDA = "SDA"\nPOCKET2048_SCL = "SCL"'
    files = files_with(settings)
    device = unstarted(files=files, rig=rig_for(BOARDS["pybadge"], GAME))
    device.run(2000)
    assert "has no i2cdisplaybus" in device.console


def test_a_colour_screen_plays_without_terminalio(handheld):
    board = dataclasses.replace(BOARDS["pybadge"], lacks=("terminalio",))
    device = handheld(rig=rig_for(board, GAME))
    device.choose("Help")
    assert device.shows("A: undo")
    assert device.console == ""


@pytest.mark.parametrize(("name", "module"), [("pico", "terminalio"), ("pybadge", "bitmaptools")])
def test_a_module_that_the_fault_page_needs_too_is_named(unstarted, name, module):
    board = dataclasses.replace(BOARDS[name], lacks=(module,))
    device = unstarted(rig=rig_for(board, GAME))
    device.run(ASLEEP_MS)
    device.tap("a", gap=3000)
    assert device.console.startswith(f"This CircuitPython has no {module}: ")
    assert device.console.count("\n") == 1


def test_a_speaker_on_the_backlights_pwm_is_a_fault_and_not_a_crash(handheld):
    device = handheld(board="thumby_color", files=files_with('POCKET2048_SPEAKER = "SPEAKER"'))
    assert "move the speaker" in device.console


@pytest.mark.parametrize(("board", "marked"), [("pybadge", True), ("sprig", False)])
def test_a_dot_in_the_corner_marks_unsaved_play(handheld, board, marked):
    def has_dot():
        return device.panel.image().getpixel((159, 0)) != (0, 0, 0)

    device = handheld(board=board)
    assert not has_dot()
    device.tap("left", gap=600)
    assert (has_dot(), moves(device)) == (marked, [] if marked else ["left"])
    device.run(DIMMED_MS)
    assert not has_dot()
    assert moves(device) == ["left"]


def test_the_button_test_has_a_frame_and_named_colours(unstarted):
    device = unstarted(board="sprig")
    device.press("a", hold=9000)
    device.run(4000)
    image = device.panel.image()
    inside = image.crop((1, 1, image.width - 1, image.height - 1))
    frame = ImageChops.difference(image, ImageOps.expand(inside, 1, "white"))
    assert frame.getbbox() is None
    assert all(map(device.shows, ("RED", "GREEN", "BLUE")))
    bars = [image.getpixel((x, 79)) for x in (30, 80, 130)]
    assert bars == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def test_a_size_has_a_times_sign(handheld):
    device = handheld(board="sprig")
    device.choose()
    assert device.shows("4×4")
    assert not device.shows("4X4")


@pytest.mark.parametrize(("rows", "is_animated"), [(1, True), (2, False), (4, False)])
def test_a_slide_too_crowded_for_a_frame_lands_at_once(handheld, rows, is_animated):
    tiles = [[0, 2, 4, 8]] * rows + [[0] * 4] * (4 - rows)
    device = handheld(save_of(tiles), board="picosystem")
    device.press("left", bounce=0)
    # The simulator stops only between frames, so this is the first.
    device.run(20)
    assert (None not in device.rows()[0] and device.rows()[0][:3] == [2, 4, 8]) != is_animated
    device.run(800)
    assert device.rows() == device.saved.slot.game.rows() != tiles
