import pytest

from support.handheld import OPENING, edited, lost_save


def test_a_small_heap_shows_the_same_screens_as_a_large_one(unstarted):
    pictures = {35_000: [], 120_000: []}
    for free, seen in pictures.items():
        device = unstarted(lost_save())
        device.free_heap = free
        device.start().run(1000)
        for item in ("Records", "Settings", "Help", "Board", "Records"):
            device.choose(item)
            seen.append(device.panel.image())
            device.tap("b b")
        device.tap("a")
        for _ in range(2):
            device.hold("b", 600)
            seen.append(device.panel.image())
            device.tap("b b")
    assert pictures[35_000] == pictures[120_000]


@pytest.mark.parametrize("line", ["_networks.clear()", "_networks: dict[int, Network] = {}"])
def test_a_scene_that_does_not_fit_says_so_and_the_game_goes_on(handheld, line):
    device = handheld(files=edited("lib/handheld/scenes/coach.py", line, "bytearray(1 << 60)"))
    device.hold("b", 900)
    assert device.shows("Low memory")
    device.tap("right")
    assert device.rows() == device.saved.slot.game.rows() != OPENING


def test_running_out_of_memory_reloads_and_resumes(handheld):
    failing = edited("lib/handheld/scenes/play.py", "self._session.undo()", "bytearray(1 << 60)")
    device = handheld(files=failing)
    device.run(11_000)
    device.tap("left a", gap=1500)
    assert device.console == "Out of memory: starting again.\n"
    assert device.rows() == device.saved.slot.game.rows() != OPENING


def test_a_scene_that_fits_only_a_moment_later_opens_all_the_same(handheld):
    once = "_coach(parts: Parts, sizes=[0, 1 << 60]) -> Coach:\n    bytearray(sizes.pop())"
    device = handheld(
        files=edited("lib/handheld/scene_table.py", "_coach(parts: Parts) -> Coach:", once)
    )
    device.hold("b", 1500)
    assert (bool(device.arrow()), device.console) == (True, "")
