import dataclasses

import pytest

from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from support.handheld import GAME, OPENING, SPI, STICK, files_with, screen_settings

ALL_PINS = "".join(
    f'POCKET2048_{key} = "GP{gpio}"\n'
    for gpio, key in enumerate(("SDA", "SCL", "UP", "DOWN", "LEFT", "RIGHT"))
)
OLED_BOARDS = [
    name for name, board in BOARDS.items() if not (board.display and board.display.is_colour)
]


def assert_plays(device):
    assert device.rows() == OPENING
    device.tap("left down right up")
    assert len(device.saved.slot.history) == 4
    assert device.rows() == device.saved.slot.game.rows()
    assert device.console == ""


def with_display(**changes):
    rig = rig_for(BOARDS["pico"], GAME)
    return dataclasses.replace(rig, display=dataclasses.replace(rig.display, **changes))


@pytest.mark.parametrize("board", OLED_BOARDS)
def test_every_board_with_an_oled_plays(handheld, board):
    assert_plays(handheld(board=board))


@pytest.mark.parametrize("version", ["9.2.1", "10.2.1"])
@pytest.mark.parametrize(
    "settings",
    [
        '# mine\r\nPOCKET2048_UP = "gp2" # thumb\r\n'
        'POCKET2048_SDA="board.GP6"\r\nPOCKET2048_SCL="GP7"',
        "POCKET2048_ADDRESS = 0x3D\nPOCKET2048_FREQUENCY = 1000000",
        'POCKET2048_ADDRESS = "0x3d"\nPOCKET2048_ACTIVE_HIGH = "true"',
        'POCKET2048_DISPLAY = "SH1106"\nPOCKET2048_ACTIVE_HIGH = 1',
        SPI + 'POCKET2048_A = "GP4"',
        SPI + 'POCKET2048_DISPLAY = "sh1106"',
    ],
    ids=["pins", "numbers", "quoted", "sh1106", "spi", "spi sh1106"],
)
def test_settings(handheld, settings, version):
    boot_out = {"boot_out.txt": f"Adafruit CircuitPython {version} on".encode()}
    assert_plays(handheld(files=files_with(settings, **boot_out)))


def test_a_moved_button_leaves_its_old_pin(handheld):
    files = files_with('POCKET2048_LEFT = "GP2"')
    assert rig_for(BOARDS["pico"], files).buttons["left"] == 2
    device = handheld(files=files, rig=rig_for(BOARDS["pico"], GAME))
    device.tap("left")
    assert device.rows() == OPENING


@pytest.mark.parametrize("board", ["pico", "thumby"])
def test_rotation(handheld, board):
    upright, turned = (
        handheld(board=board, files=files_with(f"POCKET2048_ROTATION = {angle}"))
        for angle in (0, 180)
    )
    for device in (upright, turned):
        device.tap("left")
    assert turned.panel.image() == upright.panel.image().rotate(180)


@pytest.mark.parametrize("angle", [90, 270])
@pytest.mark.parametrize(
    ("board", "screen"), [("pico", screen_settings("sh1107", 128, 128)), ("thumby_color", "")]
)
def test_a_square_screen_turns_by_a_quarter(handheld, board, screen, angle):
    upright, turned = (
        handheld(board=board, files=files_with(f"{screen}POCKET2048_ROTATION = {each}"))
        for each in (0, angle)
    )
    for device in (upright, turned):
        device.tap("left", gap=1000)
    assert turned.panel.image() == upright.panel.image().rotate(-angle)
    assert turned.upright_image() == upright.panel.image()


def test_it_finds_the_other_address_itself(handheld):
    assert_plays(handheld(rig=with_display(address=0x3D)))


def test_an_esp32_keeps_its_i2c_display(handheld):
    board = dataclasses.replace(BOARDS["pico"], platform="Espressif")
    device = handheld(rig=rig_for(board, GAME))
    device.run(10_000)
    assert device.console == ""


def test_a_board_with_no_file_borrows_the_picos_wiring_under_its_settings():
    rig = rig_for(BOARDS["zero"], files_with('POCKET2048_UP = "GP2"'))
    assert rig.buttons == {"up": 2, "down": 11, "left": 12, "right": 13, "a": 14, "b": 15}


def test_an_unknown_board_runs_from_settings_alone(handheld):
    device = handheld(board="generic", files=files_with(ALL_PINS.replace("GP2", "GP14")))
    assert list(device.rig.buttons) == ["up", "down", "left", "right"]
    assert_plays(device)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("", "set POCKET2048_SDA, _SCL, _UP, _DOWN, _LEFT, _RIGHT in"),
        (ALL_PINS.replace("_LEFT", "_X"), "set POCKET2048_LEFT in"),
    ],
)
def test_a_board_without_the_picos_pins_is_told_which_to_set(unstarted, settings, words):
    board = dataclasses.replace(BOARDS["generic"], pins={f"GP{gpio}": gpio for gpio in range(12)})
    files = files_with(settings)
    device = unstarted(files=files, rig=rig_for(board, files))
    device.run(3000)
    assert words in device.console


@pytest.mark.parametrize("name", ["GPIO8", "IO8", "P0_08"])
def test_pin_names_that_are_the_boards_own_are_taken_as_written(handheld, name):
    files = files_with(ALL_PINS.replace("GP0", name).replace("GP2", "Sw2"))
    pins = {name: 0, "GP8": 8, "Sw2": 2} | {f"GP{gpio}": gpio for gpio in (1, 3, 4, 5)}
    board = dataclasses.replace(BOARDS["generic"], pins=pins)
    assert_plays(handheld(files=files, rig=rig_for(board, files)))


def test_a_pico_with_the_usual_display_loads_nothing_for_other_parts(handheld):
    device = handheld()
    device.run(3000)
    parts = {
        name.split(".")[-1] for name in device.imported if "hardware." in name or "adaf" in name
    }
    assert parts == {
        *("buttons", "connect", "display", "oled", "spare"),
        "adafruit_displayio_ssd1306",
    }


def without(path):
    return {name: data for name, data in GAME.items() if not name.startswith(path)}


@pytest.mark.parametrize(
    ("board", "files", "words", "on_screen"),
    [
        ("pico", files_with('POCKET2048_UP = "GP99"'), "no pin GP99: fix POCKET2048_UP", True),
        ("feather", files_with('POCKET2048_UP = "GP10"'), "no pin GP10", True),
        ("pico", files_with('POCKET2048_UP = "GP11"'), "and DOWN: set POCKET2048_DOWN to", True),
        ("pico", files_with('POCKET2048_UP = "GP15"'), 'POCKET2048_B = "none" frees it.', True),
        (
            "qtpy",
            files_with('POCKET2048_STICK_X = "A0"\nPOCKET2048_STICK_Y = "A1"'),
            '_UP = "none" frees',
            True,
        ),
        ("pico", files_with('POCKET2048_A = "A0"\nPOCKET2048_B = "GP26"'), "both A and B", True),
        ("pico", files_with('POCKET2048_B = "GP4"'), "GP4 is both SDA and B", True),
        ("macropad", files_with('POCKET2048_A = "OLED_CS"'), "in use", True),
        ("pico", files_with("POCKET2048_ROTATION = 90"), "use 0 or 180", True),
        (
            "pico",
            files_with("POCKET2048_WIDTH=64\nPOCKET2048_HEIGHT=32"),
            "64x32 screen is too small",
            False,
        ),
        (
            "pico",
            files_with("POCKET2048_WIDTH=96\nPOCKET2048_HEIGHT=16"),
            "96x16 screen is too small",
            False,
        ),
        ("pico", files_with("POCKET2048_HEIGHT = 128"), "ssd1306 cannot be 128x128", False),
        ("pico", files_with("POCKET2048_COLUMN_OFFSET = 2"), 'set _DISPLAY = "sh1106"', False),
        ("pico", files_with('POCKET2048_STICK_X = "A0"'), "set POCKET2048_STICK_Y", True),
        ("pico", files_with(STICK.replace("A1", "GP2")), "STICK_Y must be a free analog", True),
        ("pico", files_with('POCKET2048_SCL = "GP6"'), "cannot do I2C", False),
        ("pico", files_with("POCKET2048_FREQUENCY = 3400000"), "to 1000000", False),
        ("pico", files_with('POCKET2048_DISPLAY = "builtin"'), "No built-in display", False),
        ("pico", files_with('POCKET2048_SCK = "GP18"'), "POCKET2048_MOSI, _DC, _CS in", False),
        ("pico", without("lib/adafruit_displayio"), "ssd1306 is missing", False),
        ("pico", without("lib/handheld/view/one_bit.bin"), "fonts are missing", True),
        ("pico", without("engine/rules"), "engine.rules is missing", True),
        (
            "pico",
            files_with("POCKET2048_UP = GP2", **{"boot_out.txt": b"CircuitPython 9.2.8"}),
            "double quotes",
            True,
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_one_sentence(unstarted, board, files, words, on_screen):
    device = unstarted(board=board, files=files)
    device.run(6000)
    assert device.console.count("\n") == 1
    assert words in device.console
    assert (words in device.text()) == on_screen


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        ('"UP": "GP99"', "This board has no pin GP99: fix UP"),
        ('"B": "GP10"', "GP10 is both UP and B: change one"),
        ('"ADDRESS": "3C"', "ADDRESS cannot be 3C: use 0x3C or 0x3D"),
        ('"HEIGHT": 128', "An ssd1306 cannot be 128x128: fix WIDTH, HEIGHT or DISPLAY"),
        ('"SCL": "GP6"', "These pins cannot do I2C: set SDA and SCL to a free I2C pair"),
        ('"STICK_X": "GP2", "STICK_Y": "A1"', "STICK_X must be a free analog pin"),
    ],
)
def test_a_fault_in_a_board_file_is_blamed_on_that_file(unstarted, entry, sentence):
    path = "board_config/raspberry_pi_pico.py"
    files = files_with("POCKET2048_ROTATION = 0") | {
        path: GAME[path] + f"WIRING.update({{{entry}}})".encode()
    }
    device = unstarted(files=files, rig=rig_for(BOARDS["pico"], GAME))
    device.run(3000)
    assert device.console == f"{sentence} in {path}.\n"


def test_without_the_text_library_a_fault_is_still_named_on_the_console(unstarted):
    files = without("lib/adafruit_display_text") | {"settings.toml": b'POCKET2048_UP = "GP99"'}
    device = unstarted(files=files, rig=rig_for(BOARDS["pico"], GAME))
    device.run(6000)
    assert "no pin GP99" in device.console


def test_a_long_fault_turns_its_pages_on_the_thumby(unstarted):
    device = unstarted(board="thumby", files=files_with('POCKET2048_UP = "GP1"'))
    device.run(1000)
    first = device.text()
    device.run(2500)
    assert f"{first} {device.text()}".startswith("This board has no pin GP1: fix POCKET2048_")


@pytest.mark.parametrize(
    ("pull_ups", "words"), [(None, "No pull-ups"), (True, "No display answers")]
)
def test_a_display_plugged_in_late_is_picked_up(unstarted, pull_ups, words):
    device = unstarted()
    device.circuit.pull_ups = pull_ups
    device.plug_display(False)
    device.run(5000)
    assert device.console.count(words) == 1
    device.console = ""
    device.plug_display(True)
    device.run(2000)
    assert_plays(device)


def test_a_display_that_comes_loose_is_started_again(handheld):
    device = handheld()
    device.plug_display(False)
    device.tap("left", gap=5000)
    device.plug_display(True)
    device.run(2000)
    assert device.rows() == device.saved.slot.game.rows() != OPENING
