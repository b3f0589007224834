"""No way of playing runs out of memory. docs/performance.md has the method."""

import functools
from pathlib import Path

import pytest

from pocket2048.bench import lab
from pocket2048.bench.walk import Walk
from pocket2048.drive.game import compile_game
from pocket2048.virtual.nvm import Nvm
from pocket2048.virtual.uf2 import read_uf2
from support.emulator import IMAGE, NEEDS_IMAGE, emulator
from support.handheld import Handheld, files_with
from support.saves import DATA
from support.walks import EXTRAS, SCREENS, SEEDS, save_for

pytestmark = [*NEEDS_IMAGE, pytest.mark.slow]
# 6 KB less than a Pico has with CircuitPython 10.3.
WITH_MARGIN = 157_000
# The form of the game, its screen, the free heap when code.py starts, and the presses in all.
CASES = {
    "compiled-oled": (compile_game, "oled", WITH_MARGIN, 1000),
    "compiled-lcd": (compile_game, "lcd", WITH_MARGIN, 1000),
    "compiled-ili9341": (compile_game, "ili9341", WITH_MARGIN, 1000),
    "source-oled": (dict, "oled", WITH_MARGIN, 1000),
    "compiled-st7735r": (compile_game, "st7735r", lab.SMALL_HEAP, 500),
}


@functools.cache
def free_heap():
    return lab.free_heap(read_uf2(Path(IMAGE)))


def walk(case, save, seed, presses):
    form, screen, heap, _ = CASES[case]
    files = files_with(EXTRAS + SCREENS[screen] + lab.heap_taken_away(free_heap() - heap))
    with (
        emulator(Nvm(save), files, pico_only=True, form=form) as real,
        Handheld(Nvm(save), files=files) as simulated,
    ):
        walked = Walk(simulated, real, seed)
        walked.run(presses)
    assert walked.unlike_pictures <= presses // 20


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("case", CASES)
def test_a_random_walk(case, seed):
    walk(case, save_for(seed).contents, seed, CASES[case][3] // len(SEEDS) + 1)


@pytest.mark.parametrize(
    "name", ["save-v1.bin", "v2-one-game.bin", "one-bit-flipped.bin", "lost.bin"]
)
@pytest.mark.parametrize("case", CASES)
def test_it_starts_and_plays_from_a_save_that_is_old_damaged_or_lost(case, name):
    walk(case, (DATA / name).read_bytes(), seed=4, presses=20)
