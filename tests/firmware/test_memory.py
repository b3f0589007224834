from support.handheld import OPENING, failing, lost_save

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
    assert loaded[120_000] >= {"play", "menus", "help", "coach"}


def test_running_out_of_memory_reloads_and_resumes(handheld):
    device = handheld(files=failing("engine.session.Session.undo", "MemoryError"))
    device.tap("left a", gap=1500)
    assert device.console == "Out of memory: starting again.\n"
    assert device.rows() == device.saved.slot.game.rows() != OPENING
