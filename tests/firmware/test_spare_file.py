"""The firmware's use of spare.txt. tests/emulator/test_cuts.py tries it on the real FatFs."""

import pytest

from pocket2048.sim.simulator import Reload
from pocket2048.sim.spare import PATH
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm
from support.handheld import GAME, files_with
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
    assert (is_text(nvm), device.console) == (True, "")


def test_a_start_writes_nothing_and_a_rewrite_leaves_the_text(handheld):
    device = handheld(nvm := Nvm(FULL))
    assert (nvm.contents, nvm.spare) == (FULL, None)
    move(device)
    assert (nvm.erases, is_text(nvm)) == (1, True)


IN_DOUBT = {
    "no file": {name: data for name, data in GAME.items() if name != PATH},
    "other line endings": GAME | {PATH: GAME[PATH].replace(b"\n", b"\r\n")},
    "another file of that size": GAME | {PATH: b"notes\r\n\n" * 2048},
    "an unread CircuitPython": files_with(**{"boot_out.txt": b"CircuitPython 11.0.0"}),
}


@pytest.mark.parametrize("doubt", IN_DOUBT)
def test_in_any_doubt_nvm_is_rewritten_without_a_copy(handheld, doubt):
    device = handheld(nvm := Nvm(FULL), files=IN_DOUBT[doubt])
    moves = device.saved.slot.moves
    move(device)
    assert (nvm.erases, nvm.spare, device.saved.slot.moves) == (1, None, moves + 1)
    assert device.console.startswith("Saving with no spare copy:")


@pytest.mark.parametrize("reloaded", [False, True])
def test_unknown_bytes_are_left_alone_once_a_computer_has_written_to_the_drive(unstarted, reloaded):
    device = unstarted(nvm := Nvm(FULL))
    device.usb_connected = True
    device.start()
    nvm.spare = bytearray(BLANK)
    if reloaded:
        device.clock.interrupt(Reload)
        device.run(1000)
    move(device)
    assert nvm.erases == 1
    assert nvm.spare == BLANK if reloaded else is_text(nvm)


def test_the_copy_is_used_after_a_computer_has_written_to_the_drive(unstarted):
    device = unstarted(nvm := Nvm(FULL))
    device.usb_connected = True
    device.start().clock.interrupt(Reload)
    device.run(1000)
    move(device)
    assert (nvm.erases, is_text(nvm)) == (1, True)
