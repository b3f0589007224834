"""Every scene fits, on the heap that people have and on smaller ones."""

from pathlib import Path

import pytest

from pocket2048.bench import lab
from pocket2048.bench.player import ConsolePlayer
from pocket2048.bench.tour import tour
from pocket2048.virtual.nvm import Nvm
from pocket2048.virtual.uf2 import read_uf2
from support.emulator import IMAGE, NEEDS_IMAGE, assert_shows_its_save, emulator
from support.handheld import ADD_ON, GAME, after, files_with
from support.saves import MONTH

pytestmark = NEEDS_IMAGE
PICO, SPRIG, PICOSYSTEM = "raspberry_pi_pico", "hack_club_sprig", "pimoroni_picosystem"
SOUND = 'POCKET2048_SPEAKER = "GP6"\n'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "settings", "heap", "source", "least"),
    [
        pytest.param(PICO, SOUND, None, False, 20_000, id="pico"),
        pytest.param(PICO, SOUND, lab.SMALL_HEAP, False, 0, id="pico at 145 KB"),
        pytest.param(PICO, SOUND, 155_000, False, 0, id="pico at 155 KB"),
        pytest.param(PICO, SOUND, None, True, 0, id="pico from source"),
        pytest.param(PICO, SOUND + ADD_ON, None, False, 0, id="add-on"),
        pytest.param(SPRIG, "", 150_000, False, 0, id="sprig at 150 KB"),
        pytest.param(PICOSYSTEM, "", None, False, 0, id="picosystem"),
    ],
)
def test_two_tours_never_run_short(board, settings, heap, source, least):
    firmware = read_uf2(Path(IMAGE))
    if firmware.board.id != board:
        pytest.skip(f"needs the image for {board}")
    save, extra = Nvm(MONTH), {"settings_toml": settings.encode()}
    with lab.start(firmware, "whereabouts", save, source, heap, **extra) as device:
        player = ConsolePlayer(device)
        device.boot()
        device.run(10_000)
        for _ in range(2):
            tour(player)
        lab.check(device)
        assert min(player.free_heaps().values()) > least, player.free_heaps()
        device.run(2000)
        assert_shows_its_save(device)


def test_the_compiled_game_leaves_room_in_circuitpythons_table_of_names():
    """At the 1,260th name it grows by 9 KB in one piece, which a heap in use cannot give."""
    scenes = [Path(name).stem for name in GAME if name.startswith("lib/handheld/scenes/")]
    scenes.remove("__init__")
    program = f"""
        import gc
        from handheld.app import App

        def run(self):
            for name in "{" ".join(scenes)}".split():
                __import__("handheld.scenes." + name)
                self.stack._forget_other_modules()
            gc.collect()
            free = gc.mem_free()
            count = 0
            while count < 100 and gc.mem_free() > free - 4000:
                hasattr(gc, str(1000 + count))
                gc.collect()
                count += 1
            print("Room for", count, "names")
            raise SystemExit

        App.run = run
    """
    with emulator(Nvm(MONTH), after(program, files_with(SOUND)), pico_only=True) as device:
        lab.run_to_end(device)
        assert 20 < int(device.console.partition("Room for")[2].split()[0]) < 100
