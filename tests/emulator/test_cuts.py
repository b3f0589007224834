"""Cuts the power in every erase and program of a rewrite, on the real FatFs and flash driver.

One run records what is done to the flash. Each state that a cut could leave is worked out from
that, and a new handheld is started from it.
"""

import dataclasses
import functools
import random
from pathlib import Path

import pytest

from engine.rules import DIRECTIONS
from pocket2048.bench import lab
from pocket2048.bench.player import ConsolePlayer
from pocket2048.cli import main
from pocket2048.drive.fat import files_in, image_of
from pocket2048.drive.game import compile_game
from pocket2048.emulator.emulator import Emulator
from pocket2048.sim.spare import PATH
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm, peek_session
from pocket2048.virtual.uf2 import read_uf2
from support.drive import backups
from support.emulator import IMAGE, NEEDS_IMAGE, started, tap
from support.handheld import GAME
from support.saves import MONTH, due_for_a_rewrite, possible_move
from support.serial import port_to
from support.state import everything_in

pytestmark = NEEDS_IMAGE
SAVES = due_for_a_rewrite()
DRIVE_SIZE = 1 << 20


class Recorded(Emulator):
    """`flash` is nvm and then the drive. `operations` lists each place that was changed, and what
    it then held."""

    def __init__(self, flash, on_battery=False):
        self.flash, self.operations, self._on_battery = bytearray(flash), [], on_battery
        firmware = dataclasses.replace(read_uf2(Path(IMAGE)), drive=bytes(flash[SIZE:]))
        super().__init__(firmware, None, rig_for(firmware.board, GAME), Nvm(flash[:SIZE]), seed=7)

    def _send(self, **message):
        super()._send(**message, onBattery=self._on_battery)

    def _receive(self, event):
        super()._receive(event)
        if event[0] in ("erase", "program"):
            at = event[2] - self.rig.board.nvm_offset
            data = BLANK if event[0] == "erase" else bytes.fromhex(event[3])
            self.flash[at : at + len(data)] = data
            self.operations.append((at, data))

    def start(self):
        self.run(4500)
        assert not self.crashed, self.console
        return self

    def move(self):
        tap(self, possible_move(peek_session(self.nvm).slot), gap=1200)


@functools.cache
def drive():
    """The owner has files just before and after the spare."""
    chance = random.Random(1)
    game = compile_game(GAME)
    files = {"before": chance.randbytes(2000), PATH: game.pop(PATH), "after": chance.randbytes(9)}
    drive = image_of(game | files, DRIVE_SIZE).ljust(DRIVE_SIZE, b"\xff")
    with started(Recorded(BLANK + drive)) as device:
        return bytes(device.flash[SIZE:])


@functools.cache
def rewrite_of(name, on_battery=False):
    with Recorded(SAVES[name] + drive(), on_battery) as device:
        device.start().run(3000)
        # An older save is rewritten as the game starts.
        if name == "a full log":
            assert device.operations == []
            device.move()
        return device.operations, bytes(device.flash)


def cuts_in(flash, operations):
    """The flash as it is left by a cut inside each operation, and by one after it."""
    flash, chance = bytearray(flash), random.Random(1)
    for at, data in operations:
        place = slice(at, at + len(data))
        # Each bit has an even chance of having changed.
        late = chance.randbytes(len(data))
        pairs = zip(flash[place], data, late, strict=True)
        flash[place] = bytes(old & mask | new & ~mask for old, new, mask in pairs)
        yield bytes(flash)
        flash[place] = data
        yield bytes(flash)


def erase_of_nvm_in(operations):
    """Which of `cuts_in` leaves nvm half erased."""
    return 2 * operations.index((0, BLANK))


def half_erased(name):
    operations = rewrite_of(name)[0]
    return list(cuts_in(SAVES[name] + drive(), operations))[erase_of_nvm_in(operations)]


def saved_in(flash):
    return everything_in(peek_session(Nvm(flash[:SIZE])))


def restarted(flash, on_battery=False):
    with Recorded(flash, on_battery) as device:
        device.start()
        assert "damaged" not in device.console
        assert device.flash[SIZE:] == drive()
        return device


@pytest.mark.parametrize("on_battery", [False, True], ids=["on USB", "on a battery"])
def test_a_rewrite_erases_only_nvm_and_a_sector_inside_the_spare_file(on_battery):
    operations, after = rewrite_of("a full log", on_battery)
    spare = operations[0][0]
    # In nvm: the seal, the erase, the records and the header.
    assert [at for at, data in operations] == [spare, spare, 0, 0, 0, 0, spare, spare]
    assert spare % SIZE == 0
    assert after[spare : spare + SIZE] in GAME[PATH]
    assert after[SIZE:] == drive()
    assert files_in(drive(), DRIVE_SIZE)[PATH] == GAME[PATH]


SCATTER = """
import storage
storage.remount("/", readonly=False)
with open("text", "rb") as text, open("/{path}", "wb") as spare, open("other", "wb") as other:
    while piece := text.read({blocks} * 512):
        spare.write(piece)
        other.write(b"x" * 1024)
storage.remount("/", readonly=True)
"""
HOLD = b"""
import storage
from handheld.hardware import spare
print("Held", spare.hold(bytearray(4096)), storage.getmount("/").readonly)
"""


@pytest.mark.parametrize(("blocks", "has_a_sector"), [(1, False), (7, False), (15, True)])
def test_a_file_in_pieces_is_used_only_if_one_holds_a_whole_sector(blocks, has_a_sector):
    module = "lib/handheld/hardware/spare.py"
    scatter = SCATTER.format(path=PATH, blocks=blocks).encode()
    files = {module: GAME[module], "text": GAME[PATH], "boot.py": scatter, "code.py": HOLD}
    with Recorded(BLANK + image_of(files, DRIVE_SIZE).ljust(DRIVE_SIZE, b"\xff")) as device:
        while not device.finished:
            device.run(500)
    # The drive is still read-only to Python, and so writable by a computer.
    assert f"Held {has_a_sector} True" in device.console
    listed = files_in(bytes(device.flash[SIZE:]), DRIVE_SIZE)
    found = {name.lower(): data for name, data in listed.items()}
    assert (found[PATH] != GAME[PATH], set(found["other"])) == (has_a_sector, set(b"x"))


def test_a_cut_in_the_erase_of_nvm_loses_nothing():
    before, after = SAVES["a full log"], rewrite_of("a full log")[1]
    assert saved_in(restarted(half_erased("a full log")).flash) == saved_in(after)
    assert saved_in(after) != saved_in(before)


@pytest.mark.slow
@pytest.mark.parametrize("name", SAVES)
def test_any_cut_loses_at_most_the_move_and_no_byte_of_the_drive(name):
    before, (operations, after) = SAVES[name] + drive(), rewrite_of(name)
    for cut, flash in enumerate(cuts_in(before, operations)):
        found = saved_in(restarted(flash, on_battery=name == "version 1").flash)
        is_early = cut < erase_of_nvm_in(operations)
        assert found == saved_in(after) or (is_early and found == saved_in(before)), cut


@pytest.mark.slow
def test_a_second_cut_during_the_recovery_loses_nothing_more():
    cut_once = half_erased("a full log")
    cuts = list(cuts_in(cut_once, restarted(cut_once).operations))
    assert len(cuts) == 10
    for flash in cuts:
        assert saved_in(restarted(flash).flash) == saved_in(rewrite_of("a full log")[1])


def test_backup_gets_the_copy_and_restore_is_not_undone_by_it(tmp_path, monkeypatch):
    """The display is unplugged, so the game has not opened its save since the cut."""
    if read_uf2(Path(IMAGE)).board.display:
        pytest.skip("a built-in display cannot be unplugged")
    monkeypatch.setattr("pocket2048.paths.user_data_path", lambda name: tmp_path / "data")
    monkeypatch.setattr("pocket2048.install.console.PATIENCE_SECONDS", 30)
    after = rewrite_of("a full log")[1]
    (save := tmp_path / "save.bin").write_bytes(MONTH)
    with Recorded(half_erased("a full log")) as device:
        device.plug_display(False)
        assert device.start().operations == []
        heard = bytearray()
        device.on_serial = heard.extend

        def answer(typed):
            heard.clear()
            device.type(typed.decode())
            device.run(5)
            return bytes(heard)

        with port_to(answer) as port:
            assert main(["save", "restore", str(save), "--port", port]) == 0
    assert backups(tmp_path / "data") == [("save.bin", after[:SIZE])]
    assert restarted(device.flash).flash[:SIZE] == MONTH


def test_the_deepest_rewrite_has_a_copy_in_a_small_heap():
    """Running out of Python's stack, which is small in CircuitPython 9, counts as a doubt."""
    nvm, firmware = Nvm(SAVES["a full log"]), read_uf2(Path(IMAGE))
    # A colour board needs more, and keeps the heap that it has.
    heap = None if firmware.board.display else lab.SMALL_HEAP
    with started(lab.start(firmware, "whereabouts", nvm, heap=heap)) as device:
        player = ConsolePlayer(device)
        player.choose("Deal", "Random")
        player.tap("a")
        assert nvm.erases == 0
        player.pick("Yes")
        device.run(1000)
        lab.check(device)
    assert nvm.erases == 1
    assert "no spare copy" not in device.console


@pytest.mark.parametrize("delay", [180, 250, 330])
def test_a_press_during_the_erases_is_played(delay):
    slot = peek_session(Nvm(SAVES["a full log"])).slot
    with Recorded(SAVES["a full log"] + drive()) as device:
        device.start()
        first = possible_move(slot)
        slot.move(first)
        second = next(way for way in DIRECTIONS if way != first and slot.move(way))
        device.press(first)
        device.press(second, hold=90, delay=delay)
        pressed_at = device.now + delay
        device.run(1500)
        assert pressed_at == pytest.approx(device.erase_times[0], abs=160)
        assert peek_session(device.nvm).slot.game.state() == slot.game.state()
