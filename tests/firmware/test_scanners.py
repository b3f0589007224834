"""Buttons on a shift register or a key matrix."""

import pytest

from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.rig import FIRST_KEY
from support.handheld import files_with
from support.scanner import MATRIX, SCANNERS, SHIFT_REGISTER

every_scanner = pytest.mark.parametrize("settings", SCANNERS.values(), ids=SCANNERS)


def moves(device):
    return [move for _, move in device.saved.slot.history]


@every_scanner
def test_it_plays_as_buttons_on_pins_do(handheld, settings):
    scanned, usual = handheld(files=files_with(settings)), handheld()
    for device in (scanned, usual):
        device.tap("left down right up left a b down", gap=500)
    assert moves(scanned) == ["left", "down", "right", "up"]
    assert (scanned.panel.image(), scanned.console) == (usual.panel.image(), "")


@every_scanner
def test_a_key_with_no_job_does_nothing(handheld, settings):
    device = handheld(files=files_with(settings))
    before = device.panel.image()
    device.schedule_contact(device.now, FIRST_KEY + 2, True)
    device.run(1500)
    assert (device.panel.image(), moves(device)) == (before, [])


@every_scanner
def test_a_press_wakes_it_and_does_nothing_else(handheld, settings):
    device = handheld(files=files_with(settings))
    device.run(130_000)
    assert not device.panel.on
    device.tap("down left", gap=1000)
    assert device.panel.on
    assert moves(device) == ["left"]


def test_a_matrix_with_its_diodes_the_other_way_needs_active_high(handheld):
    rig = rig_for(BOARDS["pico"], files_with(SCANNERS["matrix, active high"]))
    device = handheld(files=files_with(MATRIX), rig=rig)
    device.tap("left")
    assert moves(device) == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (MATRIX.replace("A = 7", "A = 8"), "A cannot be 8: use a key number from 0 to 7"),
        (MATRIX.replace("A = 7", "A = 0"), "Key 0 is both LEFT and A"),
        (MATRIX.replace("POCKET2048_A = 7", ""), "A cannot be GP14: use a key number"),
        (MATRIX.replace("GP9", "GP99"), "no pin GP99: fix POCKET2048_MATRIX_COLUMNS"),
        (MATRIX.replace("GP9", "GP6"), "GP6 is both MATRIX_ROWS and MATRIX_COLUMNS"),
        (MATRIX.replace("GP9", "GP8"), "GP8 in use"),
        (MATRIX.replace("_COLUMNS", "_X"), "set POCKET2048_MATRIX_COLUMNS in"),
        (SHIFT_REGISTER.replace("_LATCH", "_X"), "set POCKET2048_SHIFT_LATCH in"),
        (SHIFT_REGISTER.replace("GP7", "GP4"), "GP4 is both SDA and SHIFT_DATA"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_one_sentence(unstarted, settings, words):
    device = unstarted(files=files_with(settings))
    device.run(3000)
    assert device.console.count("\n") == 1, device.console
    assert words in device.console, device.console
