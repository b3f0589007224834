"""A colour panel that the game starts itself."""

import dataclasses

import pytest
from PIL import Image, ImageChops, ImageOps

from board_config.panels import LCDS
from pocket2048.sim.inspection import screen_is_true
from pocket2048.sim.simulator import Reload
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS, Display
from pocket2048.virtual.colour_panel import WiredPanel
from pocket2048.virtual.nvm import Nvm
from support.handheld import ADD_ON, LCD, OPENING, SPI, after, files_with, lcd_settings
from support.reading import shows_sentence

MODULES = {
    "240x240": (LCD, "picosystem"),
    "320x240": (LCD + "POCKET2048_WIDTH = 320", "ugame22"),
    "ili9341": (lcd_settings("ili9341"), "ugame22"),
    "st7735r": (lcd_settings("st7735r"), "sprig"),
    "128x128": (lcd_settings("st7735r", 128, 128), "thumby_color"),
    "add-on": (ADD_ON, "picosystem"),
    "no cs": (LCD.replace('"GP17"', '"none"'), "picosystem"),
}


@pytest.mark.parametrize(("settings", "twin"), MODULES.values(), ids=MODULES)
def test_it_shows_what_a_ready_made_handheld_of_its_size_does(handheld, settings, twin):
    wired, ready_made = handheld(files=files_with(settings)), handheld(board=twin)
    for device in (wired, ready_made):
        device.tap("left down", gap=600)
    assert wired.panel.image() == ready_made.panel.image()
    assert wired.console == ""
    assert not wired.panel.showed_snow


def test_the_model_is_upright_as_waveshare_drives_it():
    panel = WiredPanel(Display({}, "st7789", width=240, height=240, negative=True))
    black, red = bytes(2), b"\xf8\x00"
    for command, data in {
        0x36: b"\x70",
        0x21: b"",
        0x11: b"",
        0x2A: b"\0\0\0\xef",
        0x2B: b"\0\0\0\xef",
        0x2C: black + red + black * (240 * 240 - 2),
        0x29: b"",
    }.items():
        panel.receive(bytes([command]), False, 0)
        panel.receive(data, True, 0)
    wanted = Image.new("RGB", (240, 240))
    wanted.putpixel((1, 0), (255, 0, 0))
    assert panel.image() == wanted
    assert not panel.showed_snow


@pytest.mark.parametrize("board", ["pico", "pico_w", "pico2", "pico2_w"])
def test_the_add_on_has_the_pins_of_waveshares_demo(handheld, board):
    device = handheld(board=board, files=files_with('POCKET2048_ADD_ON = "Pico-LCD-1.3"'))
    assert device.rig.buttons == {"up": 2, "down": 18, "left": 16, "right": 20, "a": 15, "b": 17}
    pins = {"DC": 8, "CS": 9, "SCK": 10, "MOSI": 11, "RESET": 12, "BACKLIGHT": 13}
    assert device.rig.display.pins == pins
    assert device.panel.on
    assert device.console == ""


def test_a_setting_overrides_the_add_on(handheld):
    device = handheld(files=files_with(ADD_ON + 'POCKET2048_B = "GP21"'))
    assert (device.rig.buttons["b"], device.console) == (21, "")


def test_its_backlight_dims_goes_off_and_comes_back(handheld):
    device = handheld(files=files_with(LCD))
    panel, picture = device.panel, device.panel.image()
    device.run(40_000)
    assert 0 < panel.backlight < 1
    device.run(90_000)
    assert not panel.awake
    assert panel.backlight == 0
    assert device.circuit.in_light_sleep
    device.tap("a", gap=1000)
    assert (panel.backlight, panel.image()) == (1, picture)


def test_the_model_shows_noise_when_displayio_is_left_to_take_the_backlight(handheld):
    refuse = """
        import pwmio
        def refuse(*pins, **options):
            raise ValueError("Invalid pin")
        pwmio.PWMOut = refuse
    """
    device = handheld(files=after(refuse, files_with(LCD)))
    assert device.panel.showed_snow
    assert device.rows() == OPENING


def test_it_plays_with_no_backlight_pin(handheld):
    device = handheld(files=files_with(LCD.replace('"GP22"', '"none"')))
    device.run(2000)
    device.tap("left")
    device.run(40_000)
    assert len(device.saved.slot.history) == 1
    assert device.panel.on
    assert device.console == ""


def test_a_reload_takes_the_pins_again(handheld):
    device = handheld(files=files_with(LCD))
    picture = device.panel.image()
    device.clock.interrupt(Reload)
    device.run(3000)
    assert (device.panel.image(), device.console) == (picture, "")


def test_a_press_does_not_send_the_whole_screen_again(handheld):
    device = handheld(files=files_with(LCD))
    device.tap("left", gap=400)
    sent = device.panel.data_bytes
    device.run(3000)
    assert device.panel.data_bytes == sent


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('POCKET2048_DISPLAY = "st7789"', "set POCKET2048_SCK, _MOSI, _DC, _CS"),
        (LCD + "POCKET2048_HEIGHT = 100", "An st7789 cannot be 100: set POCKET2048_WIDTH"),
        (
            lcd_settings("st7735r", 96, 96),
            "cannot be 96x96: set POCKET2048_WIDTH and _HEIGHT to 128x128 or 160x128 or 160x80.",
        ),
        ('POCKET2048_ADD_ON = "lcd"', "POCKET2048_ADD_ON cannot be lcd: use pico-lcd-1.3."),
        ("POCKET2048_WIDTH = 240", "POCKET2048_WIDTH cannot be 240"),
    ],
)
def test_a_wrong_setting_is_named(unstarted, settings, words):
    device = unstarted(files=files_with(settings))
    device.run(2000)
    assert words in device.console


def test_an_oled_loads_none_of_it(handheld):
    assert not [name for name in handheld().imported if "st77" in name or "lcd" in name]


@pytest.mark.parametrize("row", LCDS, ids=lambda row: "-".join(map(str, row[:4])))
@pytest.mark.parametrize("extra", ["", "MIRROR = 1", "INVERT = 1", "SWAP_RED_BLUE = 1"])
def test_every_panel_shows_just_what_is_drawn(handheld, row, extra):
    device = handheld(files=files_with(lcd_settings(*row[:4]) + (extra and f"POCKET2048_{extra}")))
    assert device.panel.image().size == row[1:3]
    assert screen_is_true(device)
    assert not device.panel.showed_snow
    assert device.console == ""


def test_a_size_may_be_given_as_it_is_sold(handheld):
    device = handheld(files=files_with(lcd_settings("st7789", 135, 240)))
    assert device.panel.image().size == (240, 135)
    assert screen_is_true(device)


def swapped(image):
    return Image.merge("RGB", image.split()[::-1])


@pytest.mark.parametrize(
    ("module", "setting", "seen"),
    [
        ({"negative": True}, "INVERT = 1", ImageChops.invert),
        ({"blue_first": True}, "SWAP_RED_BLUE = 1", swapped),
        ({"mirrored": True}, "MIRROR = 1", ImageOps.mirror),
    ],
)
def test_another_module_looks_wrong_until_it_has_its_setting(handheld, module, setting, seen):
    settings = lcd_settings("st7735r")
    usual = handheld(files=files_with(settings))
    rig = dataclasses.replace(usual.rig, display=dataclasses.replace(usual.rig.display, **module))
    wrong = handheld(files=files_with(settings), rig=rig)
    right = handheld(files=files_with(f"{settings}POCKET2048_{setting}"), rig=rig)
    assert wrong.panel.image() == seen(usual.panel.image()) != usual.panel.image()
    assert right.panel.image() == usual.panel.image()


def test_a_green_tab_has_noise_at_its_edges_until_it_has_its_offsets(handheld):
    green = rig_for(BOARDS["pico"], files_with(lcd_settings("st7735r", tab="green")))
    red = lcd_settings("st7735r", tab="red")
    wrong = handheld(files=files_with(red), rig=green)
    offsets = "POCKET2048_COLUMN_OFFSET = 2\nPOCKET2048_ROW_OFFSET = 1"
    right = handheld(files=files_with(red + offsets), rig=green)
    assert wrong.panel.showed_snow
    assert not screen_is_true(wrong)
    assert not right.panel.showed_snow
    assert screen_is_true(right)
    assert screen_is_true(handheld(files=files_with(red + offsets)))


def test_with_no_cs_the_panel_counts_a_clock_that_rises_after_its_reset(unstarted):
    late = """
        import busio
        make = busio.SPI
        def low_at_first(*pins):
            spi = make(*pins)
            configure = spi.configure
            spi.configure = lambda **mode: setattr(spi, "configure", configure)
            return spi
        busio.SPI = low_at_first
    """
    device = unstarted(files=after(late, files_with(LCD.replace('"GP17"', '"none"'))))
    device.run(3000)
    assert not device.panel.on


@pytest.mark.parametrize(
    ("board", "settings", "key"),
    [
        ("pico", "POCKET2048_INVERT = 1", "INVERT"),
        ("pico", 'POCKET2048_BACKLIGHT = "GP22"', "BACKLIGHT"),
        ("pico", SPI + "POCKET2048_ADDRESS = 0x3D", "ADDRESS"),
        ("pico", LCD + 'POCKET2048_TAB = "red"', "TAB"),
        ("pico", LCD + 'POCKET2048_COM_PINS = "sequential"', "COM_PINS"),
        ("sprig", "POCKET2048_MIRROR = 1", "MIRROR"),
        ("thumby", "POCKET2048_WIDTH = 72", "WIDTH"),
    ],
)
def test_a_setting_that_does_not_apply_is_named_and_play_goes_on(handheld, board, settings, key):
    device = handheld(board=board, files=files_with(settings))
    device.run(1000)
    assert device.console.startswith(f"POCKET2048_{key} does not apply to this display")
    word = key.split("_")[-1]
    assert device.shows(word) or shows_sentence(device.panel.image(), word)
    device.run(3000)
    assert device.rows() == OPENING


def test_a_setting_that_does_not_apply_is_named_after_the_welcome_too(handheld):
    device = handheld(Nvm(), files=files_with("POCKET2048_INVERT = 1"))
    device.run(3000)
    device.tap("left", gap=1000)
    assert device.shows("Not for this")
