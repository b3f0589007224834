import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from board_config.settings import ADD_ONS
from board_config.wiring import declared_wiring
from pocket2048.drive.game import game_files, is_board_file
from pocket2048.install.settings_check import KEYS
from pocket2048.virtual.boards import BOARDS, board_for
from support.drive import settings_problems

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/hardware.md").read_text(encoding="utf-8")
BOARD_IDS = {Path(name).stem for name in game_files() if is_board_file(name)} - {*ADD_ONS.values()}


def table(first_heading):
    lines = re.search(rf"^\| {first_heading}.*?\n\n", PAGE, re.MULTILINE | re.DOTALL)[0]
    heading, _, *rows = (
        [c.strip() for c in line.split("|")[1:-1]] for line in lines.strip().split("\n")
    )
    return heading, rows


def test_the_pin_table_is_true():
    (_, *keys), rows = table(r"Board \| SDA")
    assert {name: row[1:] for row in rows for name in re.findall(r"`(\w+)`", row[0])} == {
        board_id: [wiring[key] for key in keys]
        for board_id in BOARD_IDS
        if "SDA" in (wiring := declared_wiring(board_id))
    }


def test_the_table_of_handhelds_is_true():
    _, rows = table("Handheld")
    said = {row[1].strip("`"): (row[2], row[6] == "Yes") for row in rows}
    assert said == {
        board_id: (
            f"{display.width}×{display.height} {'colour' if display.is_colour else 'OLED'}",
            "BATTERY" in declared_wiring(board_id),
        )
        for board_id in BOARD_IDS
        if (display := board_for(board_id).display)
    }


@pytest.mark.parametrize("name", ["wiring.svg", "battery.svg"])
def test_the_diagram_is_true(name):
    groups = ElementTree.parse(ROOT / "docs" / name).iterfind("{*}g[@class='signal']")
    drawn = dict([text.text for text in group.iterfind("{*}text")][::-1] for group in groups)
    assert drawn == declared_wiring("raspberry_pi_pico") | {"VCC": "3V3"}


def test_every_setting_is_documented():
    _, rows = table("Key, after")
    assert {key for row in rows for key in re.findall(r"`(\w+)`", row[0])} == set(KEYS)


def test_the_example_settings_are_sound():
    examples = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    assert examples
    for example in examples:
        for name in ("qtpy", "xiao") if "QT Py" in example else ("pico",):
            assert settings_problems(example.encode(), BOARDS[name].id, (9, 2, 1)) == []


@pytest.mark.parametrize("board_id", sorted(BOARD_IDS))
def test_every_board_file_uses_real_keys_and_free_pins(board_id):
    assert declared_wiring(board_id).keys() <= set(KEYS)
    assert settings_problems(b"", board_id) == []
