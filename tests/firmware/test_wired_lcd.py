"""An ST7789 that the game starts itself."""

import pytest
from PIL import Image

from pocket2048.sim.simulator import Reload
from pocket2048.virtual.boards import Display
from pocket2048.virtual.colour_panel import St7789
from support.handheld import ADD_ON, LCD, files_with

MODULES = {
    "240x240": (LCD, "picosystem"),
    "320x240": (LCD + "POCKET2048_WIDTH = 320", "ugame22"),
    "add-on": (ADD_ON, "picosystem"),
    "no cs": (LCD.replace('"GP17"', '"none"'), "picosystem"),
}


@pytest.mark.parametrize(("settings", "twin"), MODULES.values(), ids=MODULES)
def test_it_shows_what_a_ready_made_handheld_of_its_size_does(handheld, settings, twin):
    wired, ready_made = handheld(files=files_with(settings)), handheld(board=twin)
    for device in (wired, ready_made):
        device.tap("left down", gap=600)
    assert wired.panel.image() == ready_made.panel.image()
    assert (wired.console, wired.panel.showed_snow) == ("", False)


def test_the_model_is_upright_as_waveshare_drives_it():
    panel = St7789(Display({}, "st7789", width=240, height=240))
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
    assert (panel.image(), panel.showed_snow) == (wanted, False)


@pytest.mark.parametrize("board", ["pico", "pico_w", "pico2", "pico2_w"])
def test_the_add_on_has_the_pins_of_waveshares_demo(handheld, board):
    device = handheld(board=board, files=files_with('POCKET2048_ADD_ON = "Pico-LCD-1.3"'))
    assert device.rig.buttons == {"up": 2, "down": 18, "left": 16, "right": 20, "a": 15, "b": 17}
    pins = {"DC": 8, "CS": 9, "SCK": 10, "MOSI": 11, "RESET": 12, "BACKLIGHT": 13}
    assert (device.rig.display.pins, device.panel.on, device.console) == (pins, True, "")


def test_a_setting_overrides_the_add_on(handheld):
    device = handheld(files=files_with(ADD_ON + 'POCKET2048_B = "GP21"'))
    assert (device.rig.buttons["b"], device.console) == (21, "")


def test_its_backlight_dims_goes_off_and_comes_back(handheld):
    device = handheld(files=files_with(LCD))
    panel, picture = device.panel, device.panel.image()
    device.run(40_000)
    assert 0 < panel.backlight < 1
    device.run(90_000)
    assert (panel.awake, panel.backlight, device.circuit.in_light_sleep) == (False, 0, True)
    device.tap("a", gap=1000)
    assert (panel.backlight, panel.image()) == (1, picture)


def test_it_plays_with_no_backlight_pin(handheld):
    device = handheld(files=files_with(LCD.replace('"GP22"', '"none"')))
    device.run(2000)
    device.tap("left")
    device.run(40_000)
    assert (len(device.saved.slot.history), device.panel.on, device.console) == (1, True, "")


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
        (LCD + "POCKET2048_HEIGHT = 135", "POCKET2048_HEIGHT cannot be 135: use 240."),
        ('POCKET2048_ADD_ON = "lcd"', "POCKET2048_ADD_ON cannot be lcd: use pico-lcd-1.3."),
        ("POCKET2048_WIDTH = 240", "POCKET2048_WIDTH cannot be 240"),
    ],
)
def test_a_wrong_setting_is_named(unstarted, settings, words):
    device = unstarted(files=files_with(settings))
    device.run(2000)
    assert words in device.console


def test_an_oled_loads_none_of_it(handheld):
    assert not [name for name in handheld().modules if "st7789" in name or "lcd" in name]
