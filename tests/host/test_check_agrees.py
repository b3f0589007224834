"""Drives from public reports, on which `check` must say what the device would do."""

import pytest
from PIL import Image

from pocket2048.drive.files import boot_out
from pocket2048.drive.settings_file import LATEST
from pocket2048.install import boot_check
from support.drive import put
from support.handheld import GAME, LCD

BOARD_FILE = "board_config/raspberry_pi_pico.py"
FREE_PINS = "".join(
    f'POCKET2048_{key} = "GP{gpio}"\n'
    for gpio, key in enumerate(("UP", "DOWN", "LEFT", "RIGHT", "A", "B"))
)


@pytest.fixture
def check(cli, drive):
    def run(board_id, settings="", files=GAME):
        put(drive, files | {"boot_out.txt": boot_out(LATEST, board_id)})
        put(drive, {"settings.toml": settings.encode()})
        return cli("check", drive)

    return run


def test_a_byte_order_mark_in_a_board_file_is_refused(check, cli, drive):
    marked = GAME | {BOARD_FILE: b"\xef\xbb\xbf" + GAME[BOARD_FILE]}
    status, output = check("raspberry_pi_pico", files=marked)
    assert (status, output.startswith(f"{BOARD_FILE} begins with a byte-order mark")) == (1, True)
    assert "SyntaxError" in cli("play", "--headless", "--drive", drive)[1]


def test_a_copy_by_hand_needs_only_its_own_driver(check):
    left_out = ("sh1107.py", "st7789.py", "st7735r.py", "ili9341.py", "licences.txt")
    files = {name: data for name, data in GAME.items() if not name.endswith(left_out)}
    assert check("raspberry_pi_pico", files=files)[0] == 0
    status, output = check("raspberry_pi_pico2", LCD, files)
    assert (status, output.splitlines()[0][:33]) == (1, "lib/adafruit_st7789.py is missing")


@pytest.mark.parametrize(
    ("board_id", "line", "is_named"),
    [
        ("raspberry_pi_pico2_w", 'CIRCUITPY_WIFI_SSID = "home"', True),
        ("raspberry_pi_pico2_w", '# CIRCUITPY_WIFI_SSID = "home"', False),
        ("raspberry_pi_pico2", 'CIRCUITPY_WIFI_SSID = "home"', False),
    ],
)
def test_wifi_keys_are_named_on_a_board_with_a_radio(check, board_id, line, is_named):
    status, output = check(board_id, line)
    assert (bool(status), "8 s" in output) == (is_named, is_named)


def test_a_boards_own_screen_is_used_and_its_pins_are_taken(check, cli, drive, tmp_path):
    status, output = check("waveshare_rp2040_lcd_0_96")
    assert (status, "GP10 in use" in output) == (1, True)
    assert check("waveshare_rp2040_lcd_0_96", FREE_PINS)[0] == 0
    assert cli("play", "--headless", "--drive", drive, "--screenshot", tmp_path / "x.png") == (
        0,
        "",
    )
    with Image.open(tmp_path / "x.png") as picture:
        assert (picture.width / picture.height, len(picture.getcolors()) > 2) == (2, True)


def test_a_screen_of_unknown_size_is_said_to_be_a_guess(check, cli, drive):
    status, output = check("heiafr_picomo_v2", FREE_PINS)
    assert (status, "simulated as 128x128" in output) == (0, True)
    assert "simulated as 128x128" in cli("play", "--headless", "--drive", drive)[1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import usb_cdc\nusb_cdc.disable()", "serial console"),
        ("import usb_cdc as u\nu.enable(console=False, data=True)", "serial console"),
        ("from usb_cdc import *\ndisable()", "serial console"),
        ("from storage import disable_usb_drive as hide\nhide()", "hide this drive"),
        ("import storage\nhide = storage.disable_usb_drive\nif 1: hide()", "hide this drive"),
        ("from supervisor import set_next_code_file as go\ngo('a.py')", "another program"),
        ("import usb_hid\nusb_hid.disable()", None),
        ("import usb_cdc\nusb_cdc.enable(console=True, data=False)", None),
        ("print('storage.disable_usb_drive() is not called')", None),
        ("import storage\nstorage.disable_usb_drive(", None),
    ],
)
def test_boot_py_is_read_as_python(source, words):
    found = boot_check.problems("boot.py", source.encode())
    assert [words in each for each in found] == ([True] if words else [])
