import random

import pytest

from engine.rules import DIRECTIONS
from pocket2048.bench import lab
from pocket2048.bench.player import ConsolePlayer
from pocket2048.cli import main
from pocket2048.drive.game import compile_game
from pocket2048.virtual import script
from pocket2048.virtual.nvm import SIZE, Nvm, open_session, peek_session
from support.emulator import NEEDS_IMAGE, assert_shows_its_save, emulator, started, tap, watched
from support.handheld import (
    ADD_ON,
    GAME,
    MODULES,
    NEARLY_LOST,
    NEARLY_WON,
    OPENING,
    STICK,
    Handheld,
    failing,
    files_with,
    save_of,
)
from support.reading import read_board, read_page, shows
from support.state import play_of

pytestmark = NEEDS_IMAGE


# Rows of the menu, and presses that look round each and lead back to the game.
LOOKS = {
    "Board": "down a",
    "Records": "right right b b",
    "Settings": "a down a b b",
    "Puzzles": "down a left hold:b up a b down a b b",
    "Deal": "down a up left up b b b",
    "Help": "down b b",
    "Lock": "",
}


@pytest.mark.parametrize(
    ("rows", "keys", "looks"),
    [
        (None, "a left up right down a a hold:b b b", LOOKS),
        (NEARLY_WON, "left a b a down a", {}),
        (NEARLY_LOST, "left b down a b up a a", {}),
    ],
    ids=["from blank", "win", "loss"],
)
def test_the_same_pixels_as_the_simulator(rows, keys, looks):
    saves = [save_of(rows) if rows else Nvm() for _ in range(2)]
    with emulator(saves[0], watched()) as real, Handheld(saves[1], rig=real.rig) as simulated:

        def compare(keys):
            for key in keys.split():
                for device in (real, simulated):
                    script.play(device, script.parse_keys(f"{key} wait:2000"), gap=300)
                assert not real.crashed, real.console
                assert real.panel.image() == simulated.panel.image(), (keys, key)

        compare(keys)
        assert real.panel.image().getbbox()
        for row, keys in looks.items():
            for player in (ConsolePlayer(real), simulated):
                player.choose(row)
            compare(keys)
        # Playing time is left out: a press may fall either side of a second.
        slots = [peek_session(device.nvm).slot for device in (real, simulated)]
        assert play_of(slots[0]) == play_of(slots[1])


def test_source_shows_something_at_once_and_then_plays():
    with emulator(save_of(), form=dict) as device:
        device.run(5000)
        assert shows(device.panel.image(), "Loading...")
        device.run(8000)
        tap(device, "left")
        device.press("b", 600)
        device.run(4500)
        assert peek_session(device.nvm).slot.aided
        assert_shows_its_save(device)


def test_bytecode_of_another_version_is_one_sentence():
    def newer(files):
        return {n: b"C\x07" + d[2:] if n.endswith(".mpy") else d for n, d in files.items()}

    with emulator(save_of(), compile_game(GAME), form=newer) as device:
        device.run(5000)
        assert "flash --source" in device.console
        assert not device.crashed


def test_one_edited_source_file_runs_in_place_of_its_compiled_one():
    edited = GAME["engine/game.py"] + b"print('Edited')"
    files = compile_game(GAME) | {"engine/game.py": edited}
    with started(emulator(save_of(), files, form=dict)) as device:
        tap(device, "left")
        assert "Edited" in device.console
        assert_shows_its_save(device)


def test_a_whole_source_install_under_a_compiled_one_is_refused():
    with emulator(save_of(), GAME | compile_game(GAME), pico_only=True, form=dict) as device:
        pages = [device.run(1000) or read_page(device.panel.image()) for _ in range(12)]
        assert any(page.startswith("Old files hide") for page in pages)


def test_source_beside_a_large_colour_screen_says_that_it_does_not_fit():
    with emulator(save_of(), files_with(ADD_ON), pico_only=True, form=dict) as device:
        device.run(8000)
        assert read_page(device.panel.image()).startswith("Source does not fit")


def test_a_start_that_cannot_fit_says_so_on_the_screen():
    files = files_with(lab.heap_taken_away(35_000))
    with emulator(save_of(), files, pico_only=True, form=dict) as device:
        device.run(16_000)
        assert read_page(device.panel.image()).startswith("Too little memory")


def test_fast_bouncing_presses_are_all_played_across_the_tick_wrap():
    with started(emulator(save_of())) as device:
        game = peek_session(device.nvm).slot.game
        device.run_until(64_000)
        for direction in random.Random(1).choices(DIRECTIONS, k=60):
            tap(device, direction, gap=50)
            game.move(direction)
        device.run(500)
        assert device.now > 66_000
        assert peek_session(device.nvm).slot.game.snapshot() == game.snapshot()
        assert_shows_its_save(device)


def test_a_full_log_is_erased_once_and_the_game_resumes():
    nvm = save_of()
    session = open_session(nvm)
    while len(nvm.contents.rstrip(b"\xff")) < SIZE - 85:
        session.journal.checkpoint()
    while len(nvm.contents.rstrip(b"\xff")) < SIZE - 8:
        session.journal.queue_step("hint")
        session.commit()
    with started(emulator(nvm)) as device:
        tap(device, "left down")
        assert nvm.erases == 0
        tap(device, "right up left down right up")
        assert nvm.erases == 1
        picture = device.panel.image()
    with started(emulator(nvm)) as device:
        assert device.panel.image() == picture
        tap(device, "a " * 8)
        assert (read_board(device.panel.image()), nvm.erases) == (OPENING, 1)


def test_it_sleeps_and_wakes_within_200_ms_without_a_move():
    with started(emulator(save_of())) as device:
        device.run(122_000)
        idle = device.idle_time
        device.run(10_000)
        assert not device.panel.on, device.console
        assert not device.crashed, device.console
        assert device.idle_time - idle > 9_990
        tap(device, "right", gap=200)
        assert read_board(device.panel.image()) == OPENING
        tap(device, "right", gap=800)
        assert not peek_session(device.nvm).slot.history
        tap(device, "right")
        assert len(peek_session(device.nvm).slot.history) == 1
        assert_shows_its_save(device)


def test_a_crash_ctrl_c_and_a_reload_all_lead_back_to_the_game():
    files = failing("engine.session.Session.undo", "ZeroDivisionError")
    with started(emulator(save_of(), files)) as device:
        tap(device, "left a")
        device.run(6000)
        assert device.console.count("ZeroDivisionError") == 1
        tap(device, "down")
        device.type("\x03")
        device.run(1000)
        assert "KeyboardInterrupt" in device.console
        device.console = ""
        device.type("\x04")
        device.run(4000)
        tap(device, "right")
        assert len(peek_session(device.nvm).slot.history) == 3
        assert_shows_its_save(device)


def test_a_held_button_opens_the_button_test():
    with emulator(save_of()) as device:
        device.press("a", hold=6000)
        device.run(6000)
        assert "Buttons down: a" in device.console


def test_a_late_display_and_then_a_bad_pin_explain_themselves():
    with emulator(save_of(), files_with('POCKET2048_UP = "GP99"'), pico_only=True) as device:
        device.plug_display(False)
        device.run(5000)
        assert device.console.count("No pull-ups") == 1
        device.plug_display(True)
        device.run(4000)
        assert "no pin GP99" in read_page(device.panel.image())


def test_a_loose_display_is_started_again():
    with started(emulator(save_of(), pico_only=True)) as device:
        device.plug_display(False)
        device.run(5000)
        device.plug_display(True)
        device.run(3000)
        assert_shows_its_save(device)


@pytest.mark.parametrize(
    "settings",
    [
        '# mine\r\nPOCKET2048_ADDRESS = 0x3D # back\r\nPOCKET2048_UP = "board.gp2"\r\n'
        'POCKET2048_ROTATION = 180\r\nPOCKET2048_ACTIVE_HIGH = 1\r\nPOCKET2048_DISPLAY = "sh1106"',
        'POCKET2048_SCK = "GP18"\nPOCKET2048_MOSI = "GP19"\nPOCKET2048_DC = "GP20"\n'
        'POCKET2048_CS = "GP17"\nPOCKET2048_SPEAKER = "GP8"\nPOCKET2048_NEOPIXEL = "GP9"',
    ],
    ids=["sh1106 upside down", "spi with extras"],
)
def test_settings(settings):
    nvm = save_of()
    session = open_session(nvm)
    session.prefer("sound", 1)
    session.commit()
    with started(emulator(nvm, files_with(settings), pico_only=True)) as device:
        tap(device, "up left")
        slot = peek_session(nvm).slot
        assert len(slot.history) == 2, device.console
        assert not device.crashed, device.console
        assert read_board(device.upright_image()) == slot.game.rows()


@pytest.mark.parametrize("settings", MODULES.values(), ids=MODULES)
def test_each_module_starts_clean_and_comes_back_after_a_glitch(settings):
    with started(emulator(save_of(), files_with(settings), pico_only=True)) as device:
        assert_shows_its_save(device)
        device.plug_display(False)
        device.run(100)
        device.plug_display(True)
        tap(device, "left", gap=2000)
        assert_shows_its_save(device)
        tap(device, "b", gap=600)
        assert shows(device.panel.image(), "New game")
        assert not device.panel.showed_snow


def test_a_thumbstick_with_no_buttons_at_all():
    settings = STICK + 'POCKET2048_A = "none"\nPOCKET2048_B = "none"'
    with started(emulator(save_of(), files_with(settings), pico_only=True)) as device:
        tap(device, "left down right up")
        history = peek_session(device.nvm).slot.history
        assert [direction for _, direction in history] == ["left", "down", "right", "up"]
        assert_shows_its_save(device)


def test_a_fault_page_goes_to_sleep_and_wakes():
    with emulator(save_of(), files_with('POCKET2048_UP = "GP99"'), pico_only=True) as device:
        device.run(130_000)
        assert not device.panel.on
        tap(device, "left", gap=500)
        assert "no pin GP99" in read_page(device.panel.image())


def test_a_traceback_fails_the_command(tmp_path, capsys):
    (tmp_path / "code.py").write_text("print('hello')\nimport typing")
    assert main(["emulate", "--drive", str(tmp_path)]) == 1
    output = capsys.readouterr().out
    assert "hello" in output
    assert "ImportError" in output
