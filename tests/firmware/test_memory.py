import gc

import pytest

from pocket2048.sim.inspection import app_of, scene_name
from pocket2048.virtual.nvm import Nvm, peek_session
from support.handheld import OPENING, after, failing, files_with, save_of
from support.saves import DATA
from support.state import everything_in

CODE = "up down left right"


def alive(name):
    """How many classes of this name there are, in all the simulators."""
    gc.collect()
    return sum(type(each) is type and each.__name__ == name for each in gc.get_objects())


@pytest.mark.parametrize(
    ("rows", "name"),
    [(["Records"], "RecordsPages"), (["Settings", "Clear"], "Question"), (["Watch"], "Network")],
)
def test_a_scenes_code_is_freed_when_it_closes(handheld, rows, name):
    device, before = handheld(), alive(name)
    device.choose(*rows)
    assert alive(name) == before + 1
    while scene_name(device) != "Play":
        device.tap("b")
    assert alive(name) == before


def test_what_only_the_start_needs_is_freed(handheld):
    before = alive("Wiring")
    handheld(board="macropad").tap("left b")
    assert alive("Wiring") <= before


RARE = {"engine.save.mend", "engine.save.older", "handheld.recovery"}


@pytest.mark.parametrize("board", ["pico", "pico2", "pybadge"])
@pytest.mark.parametrize("name", ["save-v1.bin", "v2-one-game.bin", "one-bit-flipped.bin"])
def test_play_begins_from_an_ordinary_start_after_a_repair(handheld, board, name):
    nvm = Nvm((DATA / name).read_bytes())
    before = everything_in(peek_session(nvm))[2]
    device = handheld(nvm, board=board)
    assert scene_name(device) == "Play"
    assert nvm.erases == 1
    assert device.imported & RARE == set()
    assert everything_in(device.saved)[2] == before


def test_play_begins_from_an_ordinary_start_after_a_fault_page(unstarted):
    device = unstarted(board="pico2")
    device.plug_display(False)
    device.run(4000)
    assert "handheld.recovery" in device.imported
    device.plug_display(True)
    device.run(2000)
    assert (device.rows(), device.imported & RARE) == (OPENING, set())


class Deaf(Nvm):
    def __setitem__(self, where, data):
        self.erases += 1


class StuckBit(Nvm):
    """Its last byte cannot be erased, so no rewrite leaves a clean log."""

    def __setitem__(self, where, data):
        super().__setitem__(where, data)
        self.contents[-1] = 0xFE


@pytest.mark.parametrize("board", ["pico", "pybadge"])
@pytest.mark.parametrize("memory", [Deaf, StuckBit])
@pytest.mark.parametrize(
    "name", ["one-bit-flipped.bin", "tiles-then-1.2.bin", "tiles-then-1.2-rewritten.bin"]
)
def test_a_repair_that_fails_makes_no_loop_of_reloads(handheld, name, memory, board):
    files = after("print('Started')")
    device = handheld(memory((DATA / name).read_bytes()), board=board, files=files)
    device.run(20_000)
    assert scene_name(device) in ("Play", "Loss")
    assert device.console.count("Started") == 2
    assert ("damaged" in device.console) == (name == "one-bit-flipped.bin")


def test_a_fault_before_the_screen_is_started_makes_no_loop_of_reloads(unstarted):
    files = after("print('Started')")
    del files["lib/handheld/hardware/buttons.py"]
    device = unstarted(files=files)
    device.run(20_000)
    assert device.console.count("Started") == 2
    assert "is missing" in device.text()


@pytest.mark.parametrize(
    ("method", "keys"),
    [
        ("engine.session.Session.undo", "a"),
        ("handheld.view.rows.RowsView.show", "b"),
        ("handheld.view.motion.Rewind.update", "right a"),
    ],
)
def test_running_out_of_memory_leads_back_to_the_game_at_once(handheld, method, keys):
    device = handheld(files=failing(method, "MemoryError"))
    app = app_of(device)
    device.tap(f"left {keys}")
    assert device.console == "Out of memory. Your game is safe.\n"
    assert device.shows("Out of memory.")
    device.run(3000)
    assert app_of(device) is app
    assert device.rows() == device.saved.slot.game.rows() != OPENING


def test_a_list_is_closed_under_the_scene_that_it_opens(handheld):
    device, before = handheld(), alive("MainMenu")
    device.choose("Records")
    assert alive("MainMenu") == before
    device.tap("b")
    assert device.whereabouts() == ("MainMenu", "Records")


@pytest.mark.parametrize("board", ["pico", "pico2"])
@pytest.mark.parametrize("error", ["MemoryError", "ZeroDivisionError"])
def test_a_fault_inside_the_lock_comes_back_locked(handheld, board, error):
    device = handheld(files=failing("handheld.scenes.lock.Lock.handle", error), board=board)
    device.choose("Lock")
    device.tap("up", gap=4000)
    assert ("Out of memory" in device.console) == (error == "MemoryError")
    assert device.shows("LOCKED")
    device.console = ""


def test_a_loose_display_does_not_unlock_it(handheld):
    device = handheld()
    device.choose("Lock")
    device.tap("up")
    device.plug_display(False)
    device.run(3000)
    device.plug_display(True)
    device.run(2000)
    assert "plug in the display" in device.console
    assert device.shows("LOCKED")
    device.tap(CODE)
    assert device.rows() == OPENING


def test_a_game_that_cannot_start_says_so_and_does_not_reload_for_ever(unstarted):
    program = """
        import engine.session
        def fail(*arguments, **options):
            raise MemoryError
        engine.session.Session = fail
    """
    device = unstarted(files=after(program))
    device.run(20_000)
    assert device.console.count("\n") == 1
    assert device.console.startswith("Too little memory to start")
    assert device.text().startswith("Too little memory to start")


@pytest.mark.parametrize(
    ("board", "version", "plays"),
    [("pico_w", "9.2.4", False), ("pico_w", "9.2.5", True), ("pico", "9.2.1", True)],
)
def test_a_pico_w_needs_a_circuitpython_with_the_room(handheld, board, version, plays):
    boot_out = {"boot_out.txt": f"CircuitPython {version}".encode()}
    device = handheld(files=files_with(**boot_out), board=board)
    assert (device.rows() == OPENING) == plays
    assert ("before CircuitPython 9.2.5" in device.text()) != plays


def test_a_win_needs_no_new_bitmap_for_the_tiles_that_come_back(handheld):
    """They are the largest things that play allocates, and a worn heap may have no gap for one."""
    device = handheld(save_of([[128, 128, 4], [8, 16, 32], [64, 0, 0]]), board="picosystem")
    device.tap("left", gap=500)
    board = app_of(device).stage.board
    before = [sprite.bitmap for sprite in list(board.group)[1:] if hasattr(sprite, "bitmap")]
    device.run(2000)
    new = [sprite for sprite in board.sprites.values() if sprite.bitmap not in before]
    assert device.shows("YOU WIN")
    assert len(board.sprites) == 7
    assert len(new) <= 2
