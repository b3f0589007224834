from handheld_kit import OPENING, edited


def test_a_small_heap_holds_the_menus_or_the_coach(unstarted):
    device = unstarted()
    device.free_heap = 35_000
    device.start().run(3000)

    def loaded():
        return {"handheld.menus", "handheld.coach"} & device.modules.keys()

    assert loaded() == {"handheld.menus"}
    for _ in range(2):
        device.tap("b")
        assert loaded() == {"handheld.menus"}
        device.tap("down down a", gap=600)
        assert loaded() == {"handheld.coach"}
        assert not hasattr(device.modules["handheld"], "menus")
    assert device.saved.slot.aided


def test_running_out_of_memory_reloads_and_resumes(handheld):
    failing = edited("lib/handheld/scenes/play.py", "self._session.undo()", "bytearray(1 << 60)")
    device = handheld(files=failing)
    device.run(11_000)
    device.tap("left a", gap=1500)
    assert device.console == "Out of memory: starting again.\n"
    assert device.rows() == device.saved.slot.game.rows() != OPENING
