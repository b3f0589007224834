import pytest

from pocket2048.bench.lab import BALLAST
from pocket2048.learn.autoplay import load_network
from pocket2048.learn.review_trial import turning_points
from pocket2048.virtual.nvm import Nvm, peek_session
from support.emulator import NEEDS_IMAGE, assert_shows_its_save, emulator, started, tap
from support.handheld import GAME, files_with, keys_for, lost_save
from support.reading import read_board, shows

pytestmark = NEEDS_IMAGE


def run_until_shown(device, *texts):
    deadline = device.now + 30_000
    while not any(shows(device.panel.image(), text) for text in texts):
        assert (device.now < deadline, device.crashed) == (True, False), device.console
        device.run(250)


def test_lose_review_retry_cut_the_power_and_resume():
    lost = peek_session(lost_save()).slot
    session = peek_session(lost_save())
    session.retry(1)
    session.slot.aided, session.slot.peak = False, None
    session.journal.rewrite()
    nvm = session.journal._sector._memory
    point = turning_points(lost, load_network())[0]
    with started(emulator(nvm)) as device:
        tap(device, lost.history[-1].direction, gap=1500)
        assert peek_session(nvm).slot.game.over
        device.press("b", 600)
        run_until_shown(device, "1 /")
        device.run(600)
        tap(device, "a", gap=600)
        slot = peek_session(nvm).slot
        assert (slot.game.state(), slot.aided) == (lost.history[-point.moves_ago].before, True)
        tap(device, point.better, gap=600)
        picture = device.panel.image()
    with started(emulator(nvm)) as device:
        assert device.panel.image() == picture
        assert_shows_its_save(device)
        assert not peek_session(nvm).slot.game.over


HEAPS = pytest.mark.parametrize("ballast", [b"", BALLAST], ids=["pico", "pico w"])


def with_sound(ballast):
    return files_with('POCKET2048_SPEAKER = "GP8"', **{"code.py": ballast + GAME["code.py"]})


def press(device, keys):
    """A small heap takes a moment to load whatever A or B opens."""
    for key in keys.split():
        tap(device, key, gap=1200 if key in "ab" else 300)


def assert_back_in_the_game(device, size):
    rows = read_board(device.panel.image(), size)
    rows = [[1024 if tile == "1K" else tile for tile in row] for row in rows]
    assert rows == peek_session(device.nvm).slot.game.rows()
    assert ("Error" in device.console, "memory" in device.console) == (False, False)


@HEAPS
@pytest.mark.parametrize("size", [4, 5, 6])
def test_every_scene_fits_in_the_heap(ballast, size):
    """From a first start, whose welcome leaves the least room, with sound and a full history."""
    with started(emulator(Nvm(), with_sound(ballast), pico_only=True)) as device:
        press(device, "a a " + keys_for("Board") + " down" * (size - 4) + " a")
        press(device, keys_for("Deal") + " a")
        tap(device, "left down right down " * 20, gap=200)
        device.press("b", 600)
        device.run(4000)
        slot = peek_session(device.nvm).slot
        assert (slot.game.size, slot.deal, slot.aided, len(slot.history)) == (size, 1, True, 32)
        for item, words in (("Records", "BEST"), ("Settings", "Sound"), ("Progress", "TOP OF"),
                            ("Help", "Join")):  # fmt: skip
            press(device, keys_for(item))
            assert shows(device.panel.image(), words), (item, device.console)
            press(device, "b b")
        press(device, keys_for("Watch"))
        device.run(8000)
        assert shows(device.panel.image(), "DEMO"), device.console
        press(device, f"b {keys_for('Lock')} a")
        assert shows(device.panel.image(), "LOCKED")
        press(device, f"up down left right {keys_for('New game')} down a a b b")
        assert peek_session(device.nvm).slot.game.state() == slot.game.state()
        assert_back_in_the_game(device, size)
        press(device, keys_for("Settings") + " up a down a")
        run_until_shown(device, "P O C K E T")
        assert "memory" not in device.console


@pytest.mark.parametrize("size", [4, 6])
def test_a_review_fits_in_the_heap_of_a_pico_w(size):
    with started(emulator(lost_save(size), with_sound(BALLAST), pico_only=True)) as device:
        press(device, keys_for("Review", lost=True))
        run_until_shown(device, "RETRY")
        press(device, "a b b")
        assert not peek_session(device.nvm).slot.game.over
        assert_back_in_the_game(device, size)
