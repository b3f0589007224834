"""The optional hardware on real CircuitPython. A test skips an image whose board lacks its part."""

import random
import textwrap
from pathlib import Path

import pytest

from board_config.panels import LCDS
from pocket2048.bench import lab
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.nvm import open_session, peek_session
from pocket2048.virtual.uf2 import read_uf2
from support.battery import WATCHER, verdicts
from support.emulator import IMAGE, NEEDS_IMAGE, emulator, started, tap
from support.handheld import (
    ADD_ON,
    GAME,
    I2S,
    LCD,
    SPI,
    Handheld,
    after,
    files_with,
    lcd_settings,
    save_of,
    screen_settings,
)
from support.scanner import SCANNERS

pytestmark = NEEDS_IMAGE


@pytest.fixture
def rig():
    return rig_for(read_uf2(Path(IMAGE)).board, GAME)


def assert_plays_like_the_simulator(files, **options):
    with started(emulator(save_of(), files, **options)) as real:
        with Handheld(save_of(), files=files, rig=real.rig).start() as simulated:
            for device in (real, simulated):
                tap(device, "left down right up left a b", gap=600)
                device.settle()
            assert real.panel.image() == simulated.panel.image()
        history = peek_session(real.nvm).slot.history
        assert [move for _, move in history] == ["left", "down", "right", "up"], real.console
        assert not real.panel.showed_snow


@pytest.mark.parametrize("settings", SCANNERS.values(), ids=SCANNERS)
def test_buttons_on_a_scanner(settings):
    assert_plays_like_the_simulator(files_with(settings), pico_only=True)


@pytest.mark.parametrize(
    "settings",
    [
        screen_settings("ssd1305", 128, 32) + 'POCKET2048_RESET = "GP3"',
        screen_settings("sh1106", 128, 64) + SPI + 'POCKET2048_COM_PINS = "sequential"',
        screen_settings("ssd1305", 128, 64),
        screen_settings("sh1107", 128, 128) + "POCKET2048_ROTATION = 90",
        "POCKET2048_MIRROR = 1",
    ],
    ids=[
        "ssd1305 with reset",
        "sh1106 with sequential rows",
        "tall ssd1305",
        "a quarter turn",
        "mirrored",
    ],
)
def test_less_usual_modules(settings):
    assert_plays_like_the_simulator(files_with(settings), pico_only=True)


LCD_MODULES = {"-".join(map(str, row[:4])): lcd_settings(*row[:4]) for row in LCDS} | {
    "the add-on": ADD_ON,
    "no cs": LCD.replace('"GP17"', '"none"'),
    "every correction": lcd_settings("st7735r", tab="green")
    + "".join(f"POCKET2048_{key} = 1\n" for key in ("MIRROR", "INVERT", "SWAP_RED_BLUE")),
}


@pytest.mark.parametrize("module", LCD_MODULES)
def test_a_wired_colour_panel(module):
    assert_plays_like_the_simulator(files_with(LCD_MODULES[module]), pico_only=True)


def test_a_collection_before_the_display_exists_does_not_shut_its_bus():
    collecting = """
        import gc, adafruit_st7789
        def collect_first(*bus, driver=adafruit_st7789.ST7789, **options):
            [bytes(64) for _ in range(50)]
            gc.collect()
            return driver(*bus, **options)
        adafruit_st7789.ST7789 = collect_first
    """
    assert_plays_like_the_simulator(after(collecting, files_with(LCD)), pico_only=True)


@pytest.mark.parametrize(
    ("board", "settings", "gpio"),
    [
        ("raspberry_pi_pico", I2S, 8),
        ("raspberry_pi_pico", 'POCKET2048_SPEAKER_PIO = "GP8"', 8),
        ("hack_club_sprig", "", 9),
    ],
    ids=["i2s", "pio", "sprig"],
)
def test_an_amplifier_is_sent_a_tone_and_otherwise_nothing(rig, board, settings, gpio):
    """The emulator does not keep PIO's time, so the pitch is left to the simulator."""
    if rig.board.id != board:
        pytest.skip(f"needs the image for {board}")
    session = open_session(nvm := save_of())
    session.prefer("sound", 1)
    session.commit()
    with started(emulator(nvm, files_with(settings))) as device:
        for direction, merges in (("left", True), ("right", False)):
            before = device.edges
            tap(device, direction, gap=700)
            after_it = device.edges
            device.run(500)
            assert (after_it[gpio] > before[gpio] + 20) == merges
            assert device.edges[6:12] == after_it[6:12]
        assert not device.crashed, device.console


def test_a_board_with_no_file_borrows_the_picos_wiring():
    program = """
        import board
        from handheld import launch
        class Twin:
            board_id = "unheard_of"
            def __getattr__(self, name):
                return getattr(board, name)
        launch.board = Twin()
    """
    assert_plays_like_the_simulator(after(program), pico_only=True)


def test_a_built_in_display(rig):
    if not rig.board.display:
        pytest.skip("needs the image of a board with a display")
    assert_plays_like_the_simulator(GAME)


def test_a_backlight_dims_goes_off_and_comes_back(rig):
    is_pico = rig.board.id == "raspberry_pi_pico"
    if not is_pico and "BACKLIGHT" not in rig.display.pins:
        pytest.skip("needs the image of a Pico, or of a board with a backlight")
    with started(emulator(save_of(), files_with(ADD_ON) if is_pico else GAME)) as device:
        panel, picture = device.panel, device.panel.image()
        assert panel.backlight == 1
        device.run(35_000)
        assert panel.backlight == pytest.approx(0.05, abs=0.001)
        device.run(95_000)
        assert not panel.awake
        assert panel.backlight == 0
        tap(device, "left", gap=1000)
        assert panel.backlight == 1
        assert panel.image() == picture
        assert not device.crashed


def test_the_battery(rig):
    if not rig.battery:
        pytest.skip("needs the image of a board that measures its battery")
    with started(emulator(save_of(), WATCHER)) as device:
        assert verdicts(device, 4, 1.8, 4) == "fine low fine"


def test_no_event_is_left_behind_when_scans_interrupt_the_reading():
    """Read with interrupts on, the queue falls behind up to seven times in these 13,824 events."""
    program = """
        import board, os, random, time
        from board_config.wiring import Wiring
        from handheld.hardware.connect import start_buttons

        buttons = start_buttons(Wiring(board, os.getenv))
        count = 0
        while time.monotonic() < 45:
            time.sleep(0.05)
            # Otherwise every read would come just after a tick.
            for _ in range(random.randrange(300)):
                pass
            while buttons._read_event():
                count += 1
        print("Read", count)
    """
    files = GAME | {"code.py": textwrap.dedent(program).encode()}
    chance, presses = random.Random(1), 0
    with emulator(None, files, pico_only=True) as device:
        device.run(4000)
        while device.now < 42_000:
            for button in ("up", "down", "left", "right", "a", "b"):
                device.press(button, 14, bounce=0)
                device.run(5 + chance.random())
                presses += 1
        lab.run_to_end(device)
        assert f"Read {2 * presses}\n" in device.console


def test_ctrl_c_in_a_tight_loop_of_reads_never_leaves_interrupts_off():
    program = """
        import board, os
        from board_config.wiring import Wiring
        from handheld.hardware.connect import start_buttons

        buttons = start_buttons(Wiring(board, os.getenv))
        while True:
            try:
                while True:
                    buttons._read_event()
            except KeyboardInterrupt:
                print("Stopped")
    """
    files = GAME | {"code.py": textwrap.dedent(program).encode()}
    chance = random.Random(1)
    with emulator(None, files, pico_only=True) as device:
        device.run(5000)
        for _ in range(100):
            device.type("\x03")
            device.run(20 + chance.random())
        assert device.console.count("Stopped") == 100
