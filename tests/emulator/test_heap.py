"""Every scene fits, however the game was started. With -s, each test prints its figures."""

from pathlib import Path

import pytest

from pocket2048.bench import lab
from pocket2048.bench.player import ConsolePlayer
from pocket2048.bench.tour import tour
from pocket2048.virtual.nvm import Nvm, open_session
from pocket2048.virtual.uf2 import read_uf2
from support.emulator import IMAGE, NEEDS_IMAGE, assert_shows_its_save
from support.handheld import ADD_ON
from support.saves import DATA

pytestmark = [*NEEDS_IMAGE, pytest.mark.slow]
PICO, SPRIG = "raspberry_pi_pico", "hack_club_sprig"
EXTRAS = 'POCKET2048_SPEAKER = "GP6"\nPOCKET2048_NEOPIXEL = "GP7"\nPOCKET2048_BATTERY = "GP26"\n'
# The Sprig has its own speaker, and measures its own battery.
SPRIG_EXTRAS = 'POCKET2048_NEOPIXEL = "GP27"\n'
# CircuitPython 10.3 leaves a Pico 7 KB less than 10.2.1, whose heap is cut to match.
HEAP = 156_000 if IMAGE and b"CircuitPython 10.3" not in Path(IMAGE).read_bytes() else None
STARTS = {
    "usual": "month.bin",
    "version 1": "save-v1.bin",
    "version 2": "v2-one-game.bin",
    "damaged": "one-bit-flipped.bin",
    "fault": "month.bin",
}


def toured(board, settings, heap, start="usual", source=False):
    """The least free heap after a collection, and how many more names there is room for."""
    firmware = read_uf2(Path(IMAGE))
    if firmware.board.id != board:
        pytest.skip(f"needs the image for {board}")
    save = Nvm((DATA / STARTS[start]).read_bytes())
    if start == "usual":
        session = open_session(save)
        session.prefer("sound", 1)
        session.commit()
    extra = {"settings_toml": settings.encode()}
    with lab.start(firmware, "whereabouts", save, source, heap, **extra) as device:
        if start == "fault":
            show_a_fault(device)
        device.boot()
        device.run(10_000)
        player = ConsolePlayer(device)
        tour(player)
        device.run(2000)
        lab.check(device)
        assert_shows_its_save(device)
        free = player.free_heaps()
        device.type("?")
        device.press("left")
        lab.run_to_end(device)
        names = int(device.console.rpartition("Room")[2].split()[0])
    print(f"\n{min(free.values())} bytes free, room for {names} names. By scene: {free}")
    return min(free.values()), names


def show_a_fault(device):
    """An OLED is plugged in late. An LCD cannot be seen to be missing, so the game crashes."""
    device.plug_display(device.rig.display.is_colour)
    device.run(5000)
    if device.rig.display.is_colour:
        device.type("!")
        device.press("left")
        device.run(2500)
        assert "ZeroDivisionError" in device.console
        # The page has no colour.
        assert len(device.panel.image().getcolors()) == 2
        device.console = ""
    else:
        assert "display" in device.console
        device.plug_display(True)
        device.run(2000)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(("screen", "least"), [("", 25_000), (ADD_ON, 15_000)], ids=["oled", "lcd"])
def test_a_pico_has_room_to_spare(screen, least, start):
    free, names = toured(PICO, EXTRAS + screen, HEAP, start)
    assert free >= least
    assert names >= 120


def test_a_colour_handheld_with_a_small_heap_never_runs_short():
    assert toured(SPRIG, SPRIG_EXTRAS, lab.SMALL_HEAP)[1] >= 120


def test_source_never_runs_short():
    assert toured(PICO, EXTRAS, HEAP, source=True)[0] > 0
