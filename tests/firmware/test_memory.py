import pytest

from support.handheld import OPENING, failing, files_with, lost_save

CODE = "up down left right"


def scenes_loaded(device):
    return {name.split(".")[-1] for name in device.modules if name.startswith("handheld.scenes.")}


def test_the_screens_are_the_same_when_scenes_are_forgotten(unstarted):
    pictures, loaded = {20_000: [], 120_000: []}, {}
    for free, seen in pictures.items():
        device = unstarted(lost_save())
        device.free_heap = free
        device.start().run(1000)
        device.tap("a b")
        for row in ("Records", "Settings", "Help", "Board", "Records"):
            device.pick(row)
            seen.append(device.panel.image())
            device.tap("b")
            seen.append(device.panel.image())
        device.tap("b")
        for _ in range(2):
            device.hold("b", 600)
            seen.append(device.panel.image())
            device.tap("b b")
        loaded[free] = scenes_loaded(device)
    assert pictures[20_000] == pictures[120_000]
    assert loaded[20_000] == {"play"}
    assert loaded[120_000] >= {"play", "menu", "help", "coach"}


def test_running_out_of_memory_reloads_and_resumes(handheld):
    device = handheld(files=failing("engine.session.Session.undo", "MemoryError"))
    device.tap("left a", gap=1500)
    assert device.console == "Out of memory: starting again.\n"
    assert device.rows() == device.saved.slot.game.rows() != OPENING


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
    assert ("No display" in device.console, device.shows("LOCKED")) == (True, True)
    device.tap(CODE)
    assert device.rows() == OPENING


def test_a_game_that_cannot_start_says_so_and_does_not_reload_for_ever(unstarted):
    device = unstarted(files=failing("handheld.scenes.play.Play.update", "MemoryError"))
    device.run(20_000)
    assert device.console.count("\n") == 1
    assert device.console.startswith("Too little memory to start")


@pytest.mark.parametrize(
    ("board", "version", "plays"),
    [("pico_w", "9.2.4", False), ("pico_w", "9.2.5", True), ("pico", "9.2.1", True)],
)
def test_a_pico_w_needs_a_circuitpython_with_the_room(handheld, board, version, plays):
    boot_out = {"boot_out.txt": f"CircuitPython {version}".encode()}
    device = handheld(files=files_with(**boot_out), board=board)
    assert (device.rows() == OPENING) == plays
    assert ("before CircuitPython 9.2.5" in device.text()) != plays
