import pytest

from pocket2048.sim.inspection import app_of, session_equals
from pocket2048.sim.simulator import Reload
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.nvm import SIZE, Nvm, open_session
from support.handheld import GAME, NEARLY_LOST, NEARLY_WON, OPENING, failing, files_with, save_of
from support.saves import DATA, MONTH


def test_power_on_goes_straight_to_the_board_as_it_was(handheld):
    device = handheld(Nvm())
    device.tap("left down right down left down", gap=1000)
    picture = device.panel.image()
    device.power_off()
    assert handheld(device.nvm, seed=8).panel.image() == picture
    assert device.nvm.erases == 0


@pytest.mark.parametrize("board", ["pico", "pico2", "macropad"])
def test_it_dims_sleeps_and_wakes_without_a_move(handheld, board):
    device = handheld(board=board)
    device.run(31_000)
    assert 0 < device.panel.contrast < 5
    assert device.rows() == OPENING
    device.run(91_000)
    assert not device.panel.on
    assert device.circuit.in_light_sleep == (board != "pico2")
    assert device.circuit.glow == (0, 0, 0)
    sent = device.panel.data_bytes
    device.press("right", hold=1500)
    device.run(200)
    assert device.panel.data_bytes - sent >= 1024
    assert (device.rows(), device.panel.contrast) == (OPENING, 255)
    device.run(2000)
    assert device.rows() == OPENING
    device.tap("right")
    assert device.rows() != OPENING


def test_a_cut_in_the_middle_of_a_save_loses_only_that_move(handheld):
    device = handheld()
    device.tap("left")
    picture = device.panel.image()
    device.nvm.cut_after = 1
    device.tap("down")
    assert device.finished
    assert device.nvm.erases == 0
    device = handheld(device.nvm)
    device.run(1000)
    assert (device.panel.image(), device.console) == (picture, "")


def test_a_press_while_dim_is_played(handheld):
    device = handheld()
    device.run(31_000)
    device.tap("right")
    assert device.panel.contrast == 255
    assert device.rows() != OPENING


def test_a_stuck_button_does_not_keep_it_awake(handheld):
    device = handheld()
    device.press("up", hold=500_000)
    device.run(200_000)
    assert not device.panel.on
    device.tap("down")
    assert device.panel.on


def test_a_worn_log_is_rewritten_when_the_screen_dims(handheld):
    nvm = save_of()
    journal = open_session(nvm).journal
    while len(nvm.contents.rstrip(b"\xff")) < 3700:
        journal.checkpoint()
    device = handheld(nvm)
    device.tap("left down")
    device.run(29_000)
    assert nvm.erases == 0
    device.run(2000)
    assert nvm.erases == 1
    device.tap("a a")
    assert device.rows() == OPENING


@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
def test_a_chip_that_always_erases_saves_once_when_the_screen_dims(handheld, board):
    device = handheld(board=board)
    device.tap("left down right down", gap=1000)
    device.run(20_000)
    assert device.nvm.erases == 0
    assert app_of(device).session.has_unsaved_play
    device.run(11_000)
    assert device.nvm.erases == 1
    assert not app_of(device).session.has_unsaved_play
    assert session_equals(device, device.saved)
    device.run(200_000)
    assert device.nvm.erases == 1


def test_it_has_saved_before_locked_shows(handheld):
    device, shown_while_saving = handheld(board="pybadge"), []
    device.tap("left down right down")
    device.nvm.on_write = lambda: shown_while_saving.append(device.shows("LOCKED"))
    device.choose("Lock")
    assert device.shows("LOCKED")
    assert shown_while_saving == [False]
    assert session_equals(device, device.saved)


@pytest.mark.parametrize("rows", [NEARLY_WON, NEARLY_LOST], ids=["win", "loss"])
def test_a_chip_that_always_erases_saves_an_ending_as_the_tiles_land(handheld, rows):
    device = handheld(save_of(rows), board="pybadge")
    device.tap("left")
    game = device.saved.slot.game
    assert game.won or game.over
    assert device.nvm.erases == 1
    device.run(200_000)
    assert device.nvm.erases == 1


def test_with_no_nvm_it_says_so_once_and_plays_on(handheld):
    device = handheld(None)
    device.run(1000)
    assert device.shows("Cannot save")
    device.tap("left down right", gap=1200)
    assert None not in device.rows()[1]
    assert device.console.count("Cannot save") == 1


@pytest.mark.parametrize("board", ["pico", "pybadge"])
def test_damage_is_told_once(handheld, board):
    nvm = Nvm((DATA / "one-bit-flipped.bin").read_bytes())
    device = handheld(nvm, board=board)
    device.run(1000)
    assert device.shows("damaged")
    device.run(5000)
    assert not device.shows("damaged")
    assert device.console == "Part of the save was damaged\n"
    device.power_off()
    device = handheld(nvm, board=board)
    device.run(1000)
    assert (device.console, device.saved.slot.best) == ("", 15580)


def test_a_newer_save_is_erased_only_from_the_menu(handheld):
    newer = b"P2048\x04\xfb".ljust(SIZE, b"\x42")
    device = handheld(Nvm(newer))
    device.run(1000)
    assert device.shows("newer")
    device.tap("left down")
    device.choose("Erase save")
    assert device.nvm.contents == newer
    device.tap("down a")
    assert device.rows() == device.saved.slot.game.rows()


def test_a_crash_is_printed_shown_and_followed_by_the_saved_game(handheld):
    files = failing("engine.session.Session.undo", "ZeroDivisionError")
    device = handheld(files=files, board="macropad")
    device.tap("left a")
    assert "ZeroDivisionError" in device.console
    assert device.text().startswith("ZeroDivisionError")
    device.run(3000)
    device.tap("down")
    assert device.rows() == device.saved.slot.game.rows()
    assert len(device.saved.slot.history) == 2
    device.console = ""


def test_a_crash_at_every_start_ends_the_program(unstarted):
    device = unstarted(files=failing("handheld.scenes.play.Play.enter", "ZeroDivisionError"))
    device.run(30_000)
    assert device.finished
    assert device.console.count("ZeroDivisionError") == 2
    device.console = ""


def test_importing_what_circuitpython_lacks_is_a_crash_and_not_a_missing_file(unstarted):
    device = unstarted(files=GAME | {"engine/rules.py": b"import typing"})
    device.run(1000)
    assert device.crashed
    device.console = ""


def test_ctrl_c_stops_it(handheld):
    device = handheld()
    device.clock.interrupt(KeyboardInterrupt)
    assert device.finished
    assert "KeyboardInterrupt" in device.console
    device.console = ""


@pytest.mark.parametrize("board", ["pico", "thumby"])
@pytest.mark.parametrize("idle", [0, 130_000], ids=["awake", "asleep"])
def test_a_reload_returns_to_the_game(handheld, board, idle):
    device = handheld(board=board)
    device.tap("left")
    device.run(idle)
    device.clock.interrupt(Reload)
    device.run(1000)
    assert device.console == ""
    assert device.rows() == device.saved.slot.game.rows() != OPENING


@pytest.mark.parametrize("call", ["PinAlarm", "light_sleep_until_alarms"])
@pytest.mark.parametrize("error", [ValueError, NotImplementedError, RuntimeError, OSError])
def test_it_dozes_where_pin_alarms_raise(handheld, call, error):
    device = handheld()
    device.circuit.alarm_fault = call, error("not on this pin")
    device.run(130_000)
    assert not device.panel.on
    assert not device.circuit.in_light_sleep
    device.tap("right")
    assert device.rows() == OPENING


@pytest.mark.parametrize(
    ("version", "sleeps"), [("9.2.1", False), ("9.2.4", False), ("9.2.5", True)]
)
def test_sound_survives_sleep(handheld, version, sleeps):
    nvm, boot_out = save_of(), {"boot_out.txt": f"CircuitPython {version}".encode()}
    session = open_session(nvm)
    session.prefer("sound", 1)
    session.commit()
    device = handheld(nvm, files=files_with('POCKET2048_SPEAKER = "GP8"', **boot_out))
    device.run(130_000)
    assert device.circuit.in_light_sleep == sleeps
    device.tap("left left", gap=1000)
    assert any(hertz for _, hertz in device.circuit.tones)


@pytest.mark.parametrize("pin", ["GP99", "GP12"])
def test_a_fault_page_dims_and_sleeps_like_the_game(unstarted, pin):
    device = unstarted(
        files=files_with(f'POCKET2048_UP = "{pin}"'), rig=rig_for(BOARDS["pico"], GAME)
    )
    for _ in range(2):
        device.run(1000)
        bright = device.panel.contrast
        assert pin in device.text()
        device.run(35_000)
        assert 0 < device.panel.contrast < bright
        device.run(90_000)
        assert not device.panel.on
        assert device.circuit.in_light_sleep
        device.tap("down")


def test_a_change_to_the_rules_is_told_once_and_keeps_the_game_and_its_best(handheld):
    device = handheld(Nvm(MONTH))
    device.tap("left down right down " * 15, gap=150)
    rows = device.rows()
    device.quit()
    edited = GAME | {"engine/rules.py": GAME["engine/rules.py"].replace(b"FOUR = 10", b"FOUR = 2")}
    for is_told in (True, False):
        device = handheld(device.nvm, files=edited)
        device.run(1000)
        assert ("could not be replayed" in device.console) == is_told
        device.run(3000)
        assert device.rows() == rows
        assert device.numbers()[2] == "15580"
        device.power_off()


@pytest.mark.parametrize("board", ["pico", "pybadge"])
@pytest.mark.parametrize(("answer", "is_kept"), [("a", True), ("b", True), ("down a", False)])
def test_it_asks_once_before_it_saves_over_another_programs_data(handheld, board, answer, is_kept):
    theirs = b"calibration".ljust(SIZE, b"\xff")
    device = handheld(Nvm(theirs), board=board)
    assert device.shows("Another app's data")
    device.tap(f"{answer} left down right", gap=700)
    device.run(35_000)
    assert device.whereabouts()[0] == "Play"
    assert sum(map(sum, device.rows())) > 8
    assert (device.nvm.contents == theirs) == is_kept
    if is_kept:
        device.choose("Start saving", "Erase it")
    assert device.saved.slot.game.rows() == device.rows()
