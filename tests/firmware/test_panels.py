"""Every module, on a model with random memory, loose wires and registers that outlive a reload."""

import dataclasses

import pytest

from pocket2048.bench.soak import DISPLAYS
from pocket2048.sim.simulator import Reload
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from support.handheld import (
    GAME,
    MODULES,
    OPENING,
    SPI,
    after,
    files_with,
    save_of,
    screen_settings,
)

every_module = pytest.mark.parametrize("settings", MODULES.values(), ids=MODULES)


def glitch(device):
    device.plug_display(False)
    device.run(100)
    device.plug_display(True)


def shows_its_game(device):
    return device.rows() == device.saved.slot.game.rows()


@every_module
def test_it_plays_and_is_never_lit_with_unwritten_memory(handheld, settings):
    device = handheld(files=files_with(settings))
    device.run(400)
    assert device.rows() == OPENING
    device.tap("left down right b")
    assert device.shows("New game")
    device.tap("b")
    assert shows_its_game(device)
    assert not device.panel.showed_snow
    assert device.console == ""


def test_the_model_sees_the_snow_of_the_driver_alone(handheld):
    files = after("from handheld.hardware import display; display._clear_memory = lambda *_: None")
    assert handheld(files=files).panel.showed_snow


@every_module
def test_every_tile_can_be_read(handheld, settings):
    rows = [[2, 4, 8, 16], [32, 64, 128, 256], [512, 1024, 2048, 4096], [8192, 0, 0, 0]]
    device = handheld(save_of(rows), files=files_with(settings))
    device.run(400)
    if device.rig.display.width == 64:
        rows[2][1:], rows[3][0] = ["1K", "2K", "4K"], "8K"
    assert device.rows() == rows


@every_module
def test_the_picture_is_back_within_two_seconds_of_a_press(handheld, settings):
    device = handheld(files=files_with(settings))
    for direction in ("left", "down", "right"):
        device.run(300)
        glitch(device)
        device.tap(direction, gap=2000)
        assert shows_its_game(device)
        assert device.panel.contrast == 255
    assert not device.panel.showed_snow


@pytest.mark.parametrize("gap", [50, 140, 300, 450, 900])
def test_it_comes_back_however_fast_the_player_presses(handheld, gap):
    device = handheld(save_of([[2, 0, 0, 0, 0]] + [[0] * 5] * 4))
    device.tap("left")
    glitch(device)
    for count in range(2000 // gap + 1):
        device.press(("right", "down", "left", "up")[count % 4], gap / 2, delay=count * gap)
    device.run(2000)
    assert device.panel.on


def test_a_fault_page_comes_back_by_itself(unstarted):
    device = unstarted(files=files_with('POCKET2048_UP = "GP99"'))
    device.run(1000)
    glitch(device)
    device.run(3000)
    assert "GP99" in device.text()


def test_an_sh1106_that_was_driven_as_an_ssd1306_is_put_right(handheld):
    right = files_with('POCKET2048_DISPLAY = "sh1106"')
    device = handheld(rig=rig_for(BOARDS["pico"], right))
    assert device.panel.registers.start_line
    device.files = right
    device.clock.interrupt(Reload)
    device.run(1000)
    assert (device.rows(), device.panel.registers.pump_voltage) == (OPENING, 2)


@pytest.mark.parametrize("settings", [*MODULES.values()][:-3], ids=[*MODULES][:-3])
def test_start_up_sets_every_register_that_it_relies_on(handheld, settings):
    device = handheld(files=files_with(settings))
    device.run(400)
    registers = device.panel.registers
    for name in ("inverted", "all_lit", "segments_reversed", "commons_reversed", "page_mode"):
        # The SH1106 has no other way to be addressed.
        if (name, device.rig.display.chip) != ("page_mode", "sh1106"):
            setattr(registers, name, not getattr(registers, name))
    registers.start_line, registers.offset, registers.rows, registers.contrast = 9, 5, 20, 0
    registers.commons_alternate ^= True
    device.clock.interrupt(Reload)
    device.run(1000)
    assert device.rows() == OPENING


@pytest.mark.parametrize("bus", ["", SPI], ids=["i2c", "spi"])
def test_an_sh1106s_converter_is_started_only_while_the_panel_is_off(handheld, bus):
    device = handheld(files=files_with(bus + 'POCKET2048_DISPLAY = "sh1106"'))
    device.tap("left", gap=2000)
    device.panel.registers.pump = False
    device.clock.interrupt(Reload)
    device.run(1000)
    assert device.panel.on
    assert not device.panel.set_converter_while_lit


def test_the_thumby_is_bright(handheld):
    assert handheld(board="thumby").panel.contrast == 255


@pytest.mark.parametrize(
    ("screen", "offset"),
    [(("sh1106", 128, 64), 0), (("ssd1306", 72, 40), 30), (("sh1107", 128, 64), 32)],
)
def test_a_module_that_is_bonded_elsewhere_needs_its_column_offset(handheld, screen, offset):
    usual = screen_settings(*screen)
    files = files_with(f"{usual}POCKET2048_COLUMN_OFFSET = {offset}")
    rig = rig_for(BOARDS["pico"], files)
    right, wrong = handheld(files=files, rig=rig), handheld(files=files_with(usual), rig=rig)
    assert right.rows() == OPENING
    assert right.panel.image() != wrong.panel.image()


@pytest.mark.parametrize(("height", "offset"), [(32, 4), (64, 0)])
@pytest.mark.parametrize("bus", ["", SPI], ids=["i2c", "spi"])
def test_an_ssd1305_shows_what_an_ssd1306_does(handheld, bus, height, offset):
    device, usual = (
        handheld(files=files_with(bus + screen_settings(chip, 128, height)))
        for chip in ("ssd1305", "ssd1306")
    )
    glitch(device)
    for each in (device, usual):
        each.tap("left", gap=2000)
    assert device.rig.display.first_column == offset
    assert device.panel.image() == usual.panel.image()
    assert not device.panel.showed_snow


@pytest.mark.parametrize(
    ("screen", "layout"),
    [
        (("ssd1306", 128, 32), "alternate"),
        *(((chip, 128, 64), "sequential") for chip in ("ssd1306", "ssd1305", "ssd1309", "sh1106")),
    ],
)
def test_a_module_that_lights_alternate_rows_needs_its_com_pins(handheld, screen, layout):
    usual = screen_settings(*screen)
    files = files_with(f'{usual}POCKET2048_COM_PINS = "{layout}"')
    rig = rig_for(BOARDS["pico"], files)
    right, wrong = handheld(files=files, rig=rig), handheld(files=files_with(usual), rig=rig)
    assert right.rows() == OPENING != wrong.rows()


@pytest.mark.parametrize("screen", DISPLAYS, ids=str)
def test_a_mirrored_module_needs_its_setting(handheld, screen):
    usual = files_with(screen_settings(*screen))
    files = files_with(screen_settings(*screen) + "POCKET2048_MIRROR = 1")
    rig = rig_for(BOARDS["pico"], files)
    wanted = handheld(files=usual).panel.image()
    assert handheld(files=usual, rig=rig).panel.image() != wanted
    right = handheld(files=files, rig=rig)
    assert right.panel.image() == wanted
    assert not right.panel.showed_snow


def test_a_module_with_a_reset_pin_is_found_late_and_after_a_reload(unstarted):
    device = unstarted(files=files_with(MODULES["i2c with reset"]))
    device.circuit.pull_ups = True
    device.plug_display(False)
    device.run(3000)
    device.plug_display(True)
    for _ in range(2):
        device.run(2000)
        assert device.rows() == OPENING
        device.clock.interrupt(Reload)


def test_a_module_with_a_reset_pin_needs_the_setting(unstarted):
    device = unstarted(rig=rig_for(BOARDS["pico"], files_with(MODULES["i2c with reset"])))
    device.run(2000)
    assert "No display answers" in device.console


@pytest.mark.parametrize("rotation", [90, 180, 270])
@pytest.mark.parametrize("setting", [0, 180])
def test_a_built_in_display_that_was_left_turned(handheld, rotation, setting):
    board = BOARDS["macropad"]
    board = dataclasses.replace(
        board, display=dataclasses.replace(board.display, rotation=rotation)
    )
    files = GAME | {"settings.toml": f"POCKET2048_ROTATION = {setting}".encode()}
    device, usual = handheld(files=files, rig=rig_for(board, files)), handheld()
    for _ in range(2):
        assert device.upright_image() == usual.panel.image()
        device.clock.interrupt(Reload)
        device.run(1000)
