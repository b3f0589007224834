import re
import subprocess
import sys

import pytest

from generators import boards
from pocket2048.drive.files import boot_out
from pocket2048.drive.settings_file import getenv
from pocket2048.install import puzzles_check
from support.drive import contents, put
from support.handheld import GAME


def pins(**gpios):
    return "".join(f'POCKET2048_{key} = "GP{gpio}"\n' for key, gpio in gpios.items())


@pytest.fixture
def check(cli, drive):
    cli("flash", drive)

    def run(settings):
        (drive / "settings.toml").write_bytes(
            settings if isinstance(settings, bytes) else settings.encode()
        )
        return cli("check", drive)

    return run


@pytest.mark.parametrize(
    "settings",
    [
        "",
        '\ufeff# POCKET2048_UP = "x"\r\n  POCKET2048_UP="gp2"  # “thumb”\r\n',
        'CIRCUITPY_WIFI_SSID = "home"\nPOCKET2048_ADDRESS = 0x3D\n[other]\nUP = 1',
        "POCKET2048_UP = GP2\nPOCKET2048_DOWN = 'GP3'\nPOCKET2048_ACTIVE_HIGH = true",
        'POCKET2048_UP = "GP14"\nPOCKET2048_A = "none"',
        pins(SCK=18, MOSI=19, DC=20, CS=17),
        pins(RESET=20) + 'POCKET2048_CS = "none"',
    ],
)
def test_files_as_people_type_them_pass(check, settings):
    status, output = check(settings)
    assert status == 0, output


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('POCKET2048_LETF = "GP2"', "did you mean POCKET2048_LEFT"),
        ('pocket2048_up = "GP2"', "did you mean POCKET2048_UP"),
        ('POCKET_2048_UP = "GP2"', "did you mean POCKET2048_UP"),
        ('\ufeffPOCKET2048_UP = "GP2"', "byte-order mark"),
        ('[pins]\nPOCKET2048_UP = "GP2"', "line 2: [pins] hides"),
        ('POCKET2048_UP = "GP2', "unclosed quote"),
        ("POCKET2048_UP = “GP2”", "curly quote"),
        ("POCKET2048_UP = “GP2”".encode("cp1252"), "no pin"),
        ("POCKET2048_UP =", "no value"),
        ('POCKET2048_UP =\xa0"GP2"', "non-breaking space"),
        ('# mine\rPOCKET2048_UP = "GP2"\r', "lone CR"),
        ('POCKET2048_UP: "GP2"', 'no "="'),
        ('POCKET2048_UP = "GP2"\nPOCKET2048_UP = "GP3"', "already set on line 1"),
        ('POCKET2048_UP = "GP11"', "GP11 is both UP and DOWN"),
        ('POCKET2048_UP = "D5"', "no pin D5"),
        ('POCKET2048_SCL = "GP7"', "cannot do I2C"),
        ('POCKET2048_ADDRESS = "3C"', "use 0x3C or 0x3D"),
        ('POCKET2048_UP = "none"', "Pins are missing"),
        ('POCKET2048_UP = "GP2"'.encode("utf-16"), "UTF-16"),
        ("ROTATION = 180", "write POCKET2048_ROTATION."),
        ("[pocket2048]\nrotation = 180", "write POCKET2048_ROTATION, above"),
        ('NAME = ""POCKET2048_ROTATION = 180', "POCKET2048_ROTATION needs a line of its own"),
        ("COUNT = 5POCKET2048_ROTATION = 180", "needs a line of its own"),
        ("# my notesPOCKET2048_ROTATION = 180", "needs a line of its own"),
        ("POCKET2048_COLOUR = 1", "POCKET2048_COLOUR is not a setting."),
        ("POKET2048_ROTATON = 180", "did you mean POCKET2048_ROTATION"),
        ("POCKET2048_WIDTH = 64\nPOCKET2048_HEIGHT = 32", "too small"),
        (pins(STICK_X=26, STICK_Y=2), "STICK_Y must be a free analog pin"),
        ('POCKET2048_BATTERY = "GP3"', "BATTERY must be a free analog pin"),
        ("POCKET2048_ROTATION = 90", "needs a square screen"),
        ('POCKET2048_DISPLAY = "builtin"', "No built-in display"),
        ('POCKET2048_ADD_ON = "lcd"', "use pico-lcd-1.3"),
        ('POCKET2048_ADD_ON = "pico-lcd-1.3"\n' + pins(SPEAKER=28), "move the speaker"),
        ('POCKET2048_A_LABEL = "start"', "up to three letters"),
        (pins(UP=15), 'POCKET2048_B = "none" frees it'),
        (pins(MOSI=19, DC=20, CS=17), "Without POCKET2048_SCK the display is taken for I2C"),
        (pins(MOSI=19, DC=4), "ignores MOSI, DC"),
        (pins(SCL=18, SDA=19, DC=20, CS=17), "its SCL as POCKET2048_SCK and its SDA as"),
        (pins(SCL=5, SDA=4, DC=20, CS=17), "with DC and CS is SPI"),
        (pins(SCL=18, SDA=19, DC=20), "with DC is SPI"),
        ('{\\rtf1\\ansi\n\\f0 POCKET2048_UP = "GP2"\\\n}', "rich text"),
    ],
)
@pytest.mark.slow
def test_a_mistake_is_named_once_by_check_and_by_flash(check, cli, drive, settings, words):
    status, output = check(settings)
    assert (status, output.count("\n")) == (1, 1), output
    assert words in output
    assert f"Warning: {output}" in cli("flash", drive)[1]


def test_bare_values_are_a_mistake_only_before_10_2(check, drive):
    (drive / "boot_out.txt").write_text("Adafruit CircuitPython 10.1.4\nBoard ID:raspberry_pi_pico")
    assert "double quotes" in check("POCKET2048_UP = GP2")[1]


def become(drive, board_id):
    put(drive, {"boot_out.txt": boot_out((10, 2, 1), board_id)})


@pytest.mark.parametrize("board_id", ["adafruit_kb2040", "adafruit_feather_esp32s3_nopsram"])
def test_a_board_with_no_gp_names_is_told_which_pins_to_set(check, drive, board_id):
    become(drive, board_id)
    assert "POCKET2048_SDA, _SCL, _UP" in check("")[1]
    settings = pins(UP=5, DOWN=6, LEFT=9, RIGHT=10)
    settings += 'POCKET2048_SDA = "SDA"\nPOCKET2048_SCL = "SCL"\n'
    assert "no pin GP5" in check(settings)[1]
    assert check(settings.replace("GP", "D"))[0] == 0


def test_a_board_with_no_displayio_is_refused(cli, check, drive):
    become(drive, "qtpy_m0")
    before = contents(drive)
    for status, output in (check(""), cli("flash", drive, "--source")):
        assert status == 1
        assert "has no displayio" in output
    assert contents(drive) == before | {"settings.toml": b""}


def test_a_board_newer_than_the_table_is_not_vouched_for(check, drive):
    become(drive, "new_board")
    status, output = check('POCKET2048_UP = "IO8"')
    assert status == 0
    assert "No problems" not in output
    assert "could not be tried" in output
    assert "did you mean" in check('POCKET2048_LETF = "IO8"')[1]


def test_the_table_is_what_the_published_definitions_give():
    assert boards.TABLE.read_text(encoding="utf-8") == boards.table()


def test_every_bad_value_is_named_at_once(check):
    output = check(pins(UP=40) + "POCKET2048_ROTATION = 45\nPOCKET2048_NEOPIXEL_COUNT = 0")[1]
    assert re.findall(r"POCKET2048_(\w+)", output) == ["UP", "ROTATION", "NEOPIXEL_COUNT"]


@pytest.mark.parametrize("board_id", ["waveshare_rp2040_zero", "weact_studio_pico"])
@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        ("", 0, "No problems"),
        (pins(SDA=5, SCL=4), 1, "cannot do I2C"),
        (pins(UP=41), 1, "no pin GP41"),
    ],
)
def test_an_rp2040_with_no_board_file(check, drive, board_id, settings, status, words):
    (drive / "boot_out.txt").write_text(f"CircuitPython 10.2.1; X with rp2040\nBoard ID:{board_id}")
    result, output = check(settings)
    assert result == status
    assert words in output


def test_a_board_with_no_file_may_have_a_screen_of_its_own(check, drive):
    become(drive, "adafruit_feather_esp32s3_tft")
    buttons = pins(UP=5, DOWN=6, LEFT=9, RIGHT=10).replace("GP", "D")
    assert check(buttons + 'POCKET2048_DISPLAY = "builtin"')[0] == 0


PICO_FILE = "board_config/raspberry_pi_pico.py"


def test_it_reads_the_board_file_on_the_drive(check, drive):
    put(drive, mine := {PICO_FILE: GAME[PICO_FILE].replace(b"GP10", b"GP2")})
    status, output = check('POCKET2048_A = "GP10"')
    assert status == 0
    assert output.endswith("differs from this version's: UP is GP2.\n")
    assert "GP2 is both" in check('POCKET2048_A = "GP2"')[1]
    become(drive, "adafruit_kb2040")
    put(drive, {"board_config/adafruit_kb2040.py": mine[PICO_FILE]})
    assert "no pin GP4: fix SDA in board_config/adafruit_kb2040.py" in check("")[1]


@pytest.mark.parametrize(
    "ending",
    [
        b"import board\nWIRING['UP'] = board.GP2",
        b"from micropython import const\nWIRING['UP'] = 'GP%d' % const(2)",
        b"print('Wiring of my own')\nWIRING['UP'] = 'GP2'",
        b"from mine import UP\nWIRING['UP'] = UP",
    ],
)
def test_a_board_file_is_run_as_the_device_would_run_it(cli, check, drive, ending):
    put(drive, mine := {PICO_FILE: GAME[PICO_FILE] + ending, "Lib/mine.py": b"UP = 'GP2'"})
    assert check("")[0] == 0
    assert "GP2 is both" in check('POCKET2048_A = "GP2"')[1]
    assert "is kept" in cli("flash", drive)[1]
    assert contents(drive).items() > mine.items()


@pytest.mark.parametrize("name", [PICO_FILE, "board_config/waveshare_pico_lcd_1_3.py"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"WIRING = {", "SyntaxError"),
        (b"print('hello')\nWIRING = 1 / 0", "ZeroDivisionError"),
        (b"PINS = {}", "AttributeError"),
        (b"raise SystemExit", "it ends the program"),
        (b"import time\nwhile True: time.sleep(1)", "it never ends"),
    ],
)
def test_a_broken_board_file_is_named_and_never_replaced(cli, check, drive, name, text, cause):
    put(drive, {name: text})
    status, output = check('POCKET2048_ADD_ON = "pico-lcd-1.3"' if "lcd" in name else "")
    assert status == 1
    assert output.startswith(f"{name} does not load ({cause}")
    assert f"Warning: {output}" in cli("flash", drive)[1]
    assert contents(drive)[name] == text


def test_a_board_file_that_spins_does_not_hang_the_command(check, drive):
    """In a process of its own, because nothing can stop the loop."""
    put(drive, {PICO_FILE: b"while True: pass"})
    program = "from pocket2048 import cli; from pocket2048.sim import clock\n"
    program += f"clock._STALL_SECONDS = 0.5; exit(cli.main(['check', {str(drive)!r}]))"
    result = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True)
    assert result.returncode == 1
    assert "(it never ends)" in result.stdout


def test_the_owners_puzzles_are_kept_and_a_bad_one_is_named(cli, check, drive):
    put(drive, mine := {"puzzles.txt": GAME["puzzles.txt"] + b"1100000000000000 l\r\n\r\n"})
    assert "puzzles.txt is kept" in cli("flash", drive)[1]
    assert check("")[0] == 0
    assert contents(drive).items() > mine.items()
    put(drive, {"puzzles.txt": mine["puzzles.txt"] + b"1100000000000000 d"})
    assert check("")[1].startswith("puzzles.txt line 203 has moves that do not solve it")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"1100200000000000", "lacks its solution. Use this line: 1100200000000000 lu"),
        (b"1100200000000000 ul", "do not solve it. Use this line: 1100200000000000 lu"),
        (b"1100200000000000 rlu", "3 moves where 2 will do. Use this line: 1100200000000000 lu"),
        (b"1200000000000000 l", "no solution"),
        (b"1212212112122123 l", "no solution"),
        (b"1000000000000000 l", "only one tile"),
        (b"11002 lu", "16 hexadecimal digits"),
        ("1100200000000000\xa0lu".encode(), "non-breaking space"),
        ("1100200000000000 lu".encode("utf-16"), "UTF-16"),
        (b"1100200000000000 lu\r" * 2, "lone CR"),
        pytest.param(b"1100000000000000 l\n" * 1000, "only 999", id="too many"),
    ],
)
def test_what_is_said_of_an_owners_puzzle(text, words):
    [problem] = puzzles_check.problems(text, GAME["puzzles.txt"])
    assert words in problem


def test_the_solver_agrees_with_the_shipped_puzzles():
    assert puzzles_check.problems(GAME["puzzles.txt"], shipped=b"") == []


def flip(path):
    data = path.read_bytes()
    path.write_bytes(data[:100] + bytes([data[100] ^ 1]) + data[101:])


@pytest.mark.parametrize("with_manifest", [True, False])
@pytest.mark.parametrize(
    ("name", "spoil", "words"),
    [
        ("code.py", lambda path: path.write_text('print("Hello World!")'), "is edited or damaged"),
        ("code.py", lambda path: path.rename(path.with_suffix(".mpy")), "is missing"),
        ("engine/game.mpy", flip, "is edited or damaged"),
        ("engine/weights.bin", flip, "is edited or damaged"),
        (
            "lib/handheld/app.mpy",
            lambda path: path.write_bytes(b"C\x06junk"),
            "is edited or damaged",
        ),
        (
            "lib/adafruit_displayio_ssd1306.mpy",
            lambda path: path.write_bytes(b""),
            "is edited or damaged",
        ),
    ],
)
def test_a_game_that_cannot_start_does_not_pass(check, drive, name, spoil, words, with_manifest):
    if not with_manifest:
        (drive / ".pocket2048.json").unlink()
    spoil(drive / name)
    assert check("") == (1, f"{name} {words}: run `pocket2048 flash`.\n")


def test_a_drive_without_the_game_gets_one_line(cli, drive):
    put(drive, {"code.py": b'print("Hello World!")', "lib/adafruit_displayio_ssd1306.mpy": b"C"})
    status, output = cli("check", drive)
    assert (status, output.count("\n")) == (1, 1)


def test_missing_and_misnamed_files(check, cli, drive):
    (drive / "engine/rules.mpy").unlink()
    (drive / "settings.toml.txt").touch()
    status, output = cli("check", drive)
    assert status == 1
    assert "engine/rules.mpy is missing" in output
    assert "rename it to settings.toml" in output


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"settings.toml.rtf": b"{\\rtf1}"}, "save it as plain text, named settings.toml"),
        ({"Settings.toml.TXT": b"", "settings.toml": b""}, "move its lines into settings.toml"),
        ({"settings.toml.toml": b""}, "rename it to settings.toml"),
        ({"settings.txt": pins(UP=2).encode(), "settings.toml": b""}, "not read settings.txt"),
        ({"settings.txt": b"volume=3", "settings.toml": b"", "settings.toml.bak": b""}, None),
        ({"boot.py": b"import storage\r\nif x:\r\n  storage.disable_usb_drive()"}, "safe mode"),
        ({"boot.txt": b"from storage import *\ndisable_usb_drive()"}, "boot.txt can hide"),
        ({"boot.py": b"import storage\n# storage.disable_usb_drive()"}, None),
        ({"boot.py": b"bootcfg(\n  sense=board.D1,\n  storage=False,\n)"}, "boot.py can hide"),
        ({"boot.py": b"bootcfg(sense=board.D1, midi=False)"}, None),
        ({"boot.py": b'supervisor.set_next_code_file("menu.py")'}, "runs another program"),
        ({"boot.py": b"supervisor.set_next_code_file(filename='code.py')"}, None),
        ({"array.py": b""}, "array.py is imported instead"),
        ({"lib/collections/deque.py": b""}, "lib/collections is imported instead"),
        ({"time.py": b""}, None),
        ({"engine/rules/old.py": b""}, "The folder engine/rules hides"),
    ],
)
def test_other_files_that_get_in_the_way(cli, drive, files, words):
    cli("flash", drive)
    put(drive, files)
    status, output = cli("check", drive)
    assert (status, output.count("\n")) == (int(bool(words)), 1)
    assert (words or "No problems") in output


@pytest.mark.parametrize(
    ("value", "before", "after"),
    [
        ('"GP4" # pin', "GP4", "GP4"),
        ("0x3C\r", 60, "0x3C"),
        ("true", ValueError, "true"),
        ("'GP4'", ValueError, "'GP4'"),
        ('"GP4', ValueError, None),
        ("", ValueError, None),
    ],
)
def test_getenv_changed_in_circuitpython_10_2(value, before, after):
    data = f"KEY = {value}\nKEY = 1\n".encode()
    assert getenv(data, (10, 2, 0), "KEY") == after
    if before is ValueError:
        with pytest.raises(ValueError, match="invalid literal"):
            getenv(data, (10, 1, 4), "KEY")
    else:
        assert getenv(data, (10, 1, 4), "KEY") == before
