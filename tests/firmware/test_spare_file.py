"""The firmware's use of spare.txt. tests/emulator/test_cuts.py tries it on the real FatFs."""

import pytest

from engine import Game
from pocket2048.sim.inspection import app_of
from pocket2048.sim.simulator import Reload
from pocket2048.sim.spare import PATH
from pocket2048.virtual import script
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm
from support.handheld import GAME, after, files_with
from support.saves import full_log, possible_move
from support.state import everything_in

FULL = full_log()


def move(device):
    device.tap(possible_move(device.saved.slot), gap=800)


def is_text(nvm):
    return bytes(nvm.spare) in GAME[PATH]


@pytest.mark.parametrize("board", ["pico", "pico_w", "pico2", "sprig"])
@pytest.mark.parametrize("sixth", range(6))
def test_a_cut_in_each_erase_and_program_loses_at_most_the_move(handheld, board, sixth):
    device = handheld(nvm := Nvm(FULL), board=board)
    expected = device.saved
    # The copy is whole once the spare has been erased and programmed.
    if sixth >= 2:
        expected.move(possible_move(expected.slot))
    nvm.cut_after = sixth * SIZE + 500
    move(device)
    assert device.finished
    device = handheld(nvm, board=board)
    assert everything_in(device.saved) == everything_in(expected)
    assert is_text(nvm)
    assert device.console == ""


def test_a_start_writes_nothing_and_a_rewrite_leaves_the_text(handheld):
    device = handheld(nvm := Nvm(FULL))
    assert (nvm.contents, nvm.spare) == (FULL, None)
    move(device)
    assert nvm.erases == 1
    assert is_text(nvm)


IN_DOUBT = {
    "no file": {name: data for name, data in GAME.items() if name != PATH},
    "other line endings": GAME | {PATH: GAME[PATH].replace(b"\n", b"\r\n")},
    "another file of that size": GAME | {PATH: b"notes\r\n\n" * 2048},
    "no memory": after("""
        from handheld.hardware import spare
        def fail(file):
            raise MemoryError
        spare._own_sector = fail
    """),
}


@pytest.mark.parametrize("doubt", IN_DOUBT)
def test_in_any_doubt_nvm_is_rewritten_without_a_copy(handheld, doubt):
    device = handheld(nvm := Nvm(FULL), files=IN_DOUBT[doubt])
    moves = device.saved.slot.moves
    move(device)
    assert nvm.erases == 1
    assert nvm.spare is None
    assert device.saved.slot.moves == moves + 1
    assert device.console.startswith("Saving with no spare copy:")


def test_any_version_of_circuitpython_may_prove_itself(handheld):
    device = handheld(
        nvm := Nvm(FULL), files=files_with(**{"boot_out.txt": b"CircuitPython 11.0.0"})
    )
    move(device)
    assert nvm.erases == 1
    assert is_text(nvm)
    assert device.console == ""


LAYOUTS = {
    "all later": {"objsize": 32, "flag": 64, "fptr": 72, "sect": 84},
    "a longer position": {"objsize": 24, "flag": 56, "fptr": 68, "sect": 76},
    "position and sector swapped": {"objsize": 24, "flag": 56, "fptr": 76, "sect": 64},
    "the flag elsewhere": {"objsize": 24, "flag": 60, "fptr": 64, "sect": 76},
    "the sector elsewhere": {"objsize": 24, "flag": 56, "fptr": 64, "sect": 80},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_byte_of_the_drive_changes_if_the_record_has_another_layout(unstarted, layout):
    device = unstarted(nvm := Nvm(FULL))
    # Another field lies where the flag was, and looks just like it.
    device.spare.record[56], device.spare.layout = 1, LAYOUTS[layout]
    moves = device.start().saved.slot.moves
    move(device)
    assert nvm.erases == 1
    assert nvm.spare is None
    assert device.saved.slot.moves == moves + 1
    assert device.console.startswith("Saving with no spare copy:")


@pytest.mark.parametrize(("fault", "value"), [("modified", 0x80), ("works", False)])
def test_after_a_write_that_went_wrong_there_is_no_other(unstarted, fault, value):
    device = unstarted(nvm := Nvm(FULL))
    setattr(device.spare, fault, value)
    move(device.start())
    nvm.spare = None
    device.choose("Settings", "Reset all", "Yes")
    assert (nvm.erases, nvm.spare) == (2, None)
    assert device.console.count("Saving with no spare copy:") == 2


@pytest.mark.parametrize("reloaded", [False, True])
def test_what_a_computer_may_be_writing_there_is_left_alone(handheld, reloaded):
    device = handheld(nvm := Nvm(FULL))
    nvm.spare = bytearray(BLANK)
    if reloaded:
        device.clock.interrupt(Reload)
        device.run(1000)
    move(device)
    assert (nvm.erases, nvm.spare) == (1, BLANK)


def test_the_copy_is_used_after_a_computer_has_written_to_the_drive(handheld):
    device = handheld(nvm := Nvm(FULL))
    device.clock.interrupt(Reload)
    device.run(1000)
    move(device)
    assert nvm.erases == 1
    assert is_text(nvm)


@pytest.mark.parametrize("seed", [911, 1, 2])
def test_the_first_save_needs_no_spare_and_misses_no_tap(handheld, seed):
    device = handheld(Nvm(), seed=seed)
    game = app_of(device).session.slot.game
    expected = Game(4)
    expected.restore(game.snapshot())
    directions = "left down right down up left"
    for direction in directions.split():
        expected.move(direction)
    script.play(device, script.parse_keys(directions), gap=100)
    assert device.rows() == expected.rows()
    assert device.nvm.erases == 0
    assert device.nvm.spare is None
