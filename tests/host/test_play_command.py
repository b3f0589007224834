import contextlib
import io
import itertools
import json
import threading
from types import SimpleNamespace

import blessed
import pytest
from blessed.keyboard import Keystroke
from PIL import Image

from engine import Game
from pocket2048 import FIRMWARE
from pocket2048.drive import compiler
from pocket2048.sim import case, terminal, window
from pocket2048.sim.inspection import app_of
from pocket2048.virtual.nvm import Nvm, peek_session
from pocket2048.virtual.save_file import kept_in
from support.battery import WATCHER
from support.drive import assert_plays_like_the_checkout, put
from support.handheld import OPENING, Handheld, save_of
from support.reading import read_board


def tap_of(place):
    """Of the key in this place, on a Russian keyboard."""
    pygame = window.pygame
    scancode = getattr(pygame, f"KSCAN_{place.replace('enter', 'return').upper()}")
    kinds = (pygame.KEYDOWN, pygame.KEYUP)
    return [pygame.event.Event(kind, key=ord("ж"), scancode=scancode) for kind in kinds]


@pytest.fixture
def screenshot(cli, tmp_path):
    def take(*arguments):
        path = tmp_path / "shot.png"
        assert cli("play", "--headless", "--screenshot", path, *arguments) == (0, "")
        with Image.open(path) as image:
            return image.resize((image.width // 4, image.height // 4), Image.Resampling.NEAREST)

    return take


def test_a_seed_repeats_and_nothing_is_kept(screenshot, data_folder):
    pictures = [
        screenshot("--seed", seed, "--keys", "left up wait:500 hold:down") for seed in (7, 7)
    ]
    assert pictures[0] == pictures[1]
    assert screenshot("--seed", 7, "--keys", "a") != screenshot("--seed", 8, "--keys", "a")
    assert not data_folder.exists()


def test_save_carries_a_game_between_runs(screenshot, tmp_path):
    save = tmp_path / "new folder" / "game.bin"
    first = screenshot("--save", save, "--keys", "left down right up wait:5000", "--gap", 50)
    assert screenshot("--save", save, "--seed", 3) == first
    assert read_board(first) == peek_session(Nvm(save.read_bytes())).slot.game.rows()


@pytest.mark.parametrize("ending", ["script", "closing", "ctrl-c"])
def test_leaving_saves_on_a_chip_that_saves_seldom(cli, tmp_path, monkeypatch, ending):
    (save := tmp_path / "save.bin").write_bytes(save_of().contents)

    def play(view):
        view.step(2000, [])
        for key in ("left", "down"):
            view.step(400, tap_of(key))
        view.step(400, [])
        window.pygame.quit()
        if ending == "ctrl-c":
            raise KeyboardInterrupt

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(window.Window, "run", play)
    script = ["--headless", "--keys", "left down"] if ending == "script" else []
    cli("play", "--board", "pybadge", "--save", save, *script)
    history = peek_session(Nvm(save.read_bytes())).slot.history
    assert [move for _, move in history] == ["left", "down"]


def test_a_recording_has_the_frames_of_the_slide(screenshot, tmp_path):
    save, film = tmp_path / "save", tmp_path / "film.gif"
    save.write_bytes(save_of().contents)
    last = screenshot("--save", save, "--keys", "right", "--record", film)
    with Image.open(film) as gif:
        assert gif.n_frames >= 6
        gif.seek(gif.n_frames - 1)
        final = gif.convert("L").resize(last.size, Image.Resampling.NEAREST)
        assert final.tobytes() == last.convert("L").tobytes()


def test_the_board_comes_from_the_option_or_the_drive(screenshot, cli, drive):
    assert screenshot("--board", "thumby").size == (72, 40)
    (drive / "boot_out.txt").write_text(
        "Adafruit CircuitPython 10.2.1\nBoard ID:tinycircuits_thumby"
    )
    cli("flash", drive)
    assert screenshot("--drive", drive).size == (72, 40)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--headless", "--keys", "left lefft"], "'lefft'"),
        (["--headless", "--keys", "wait:soon"], "wait:MS"),
        (["--headless", "--board", "uno"], "Choose from pico"),
        (["--headless", "--drive", "no such folder"], "not a folder"),
        (["--headless", "--screenshot", "no such folder/a.png"], "Cannot write"),
        (["--keys", "left"], "need --headless"),
        (["--terminal"], "--headless"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, words):
    status, output = cli("play", *arguments)
    assert status == 1
    assert words in output


@pytest.mark.parametrize("length", [8, 4096, 5000])
def test_a_file_that_is_not_a_save_is_left_alone(cli, tmp_path, length):
    text = "my notes".ljust(length)
    (notes := tmp_path / "notes.txt").write_text(text)
    status, output = cli("play", "--headless", "--save", notes, "--keys", "a left")
    assert status == 1
    assert "not a Pocket 2048 save" in output
    assert (notes.read_text(), list(tmp_path.iterdir())) == (text, [notes])


@pytest.mark.parametrize("blank", [b"", bytes(4096), b"\xff" * 4096], ids=["empty", "00", "FF"])
def test_a_blank_file_becomes_a_save(cli, tmp_path, blank):
    (save := tmp_path / "save.bin").write_bytes(blank)
    assert cli("play", "--headless", "--save", save, "--keys", "a left") == (0, "")
    assert cli("save", "show", save)[0] == 0


def test_a_save_that_is_being_played_is_refused_to_a_second_player(cli, tmp_path):
    contents = bytes(save_of().contents)
    (save := tmp_path / "save.bin").write_bytes(contents)
    arguments = "play", "--headless", "--save", save, "--keys", "left"
    with kept_in(save):
        status, output = cli(*arguments)
    assert status == 1
    assert "Another pocket2048" in output
    assert save.read_bytes() == contents
    assert cli(*arguments) == (0, "")
    assert save.read_bytes() != contents


@pytest.mark.parametrize(
    ("program", "error"),
    [
        ("import engine", "ImportError: no module named 'engine'"),
        ("import typing", "ImportError"),
        ("import adafruit_display_text", "ImportError"),
        ("def (", "SyntaxError"),
        ("import board; board.SDA", "AttributeError"),
        ("import alarm, board; alarm.pin.PinAlarm(board.GP1, False)", "TypeError"),
        ("open('log', 'w')", "Read-only"),
        ("import displayio; displayio.Bitmap(2, 2, 2)[2, 0] = 1", "IndexError"),
        ("import displayio; displayio.Bitmap(2, 2, 2)[0, 0] = 2", "ValueError"),
        (
            "from displayio import *; TileGrid(Bitmap(2, 2, 2), pixel_shader=Palette(2))[0] = 1",
            "tile",
        ),
        (
            "import bitmaptools as t, displayio as d; b = d.Bitmap(2, 2, 2); t.blit(b, b, -1, 0)",
            "x must",
        ),
        ("import board, busio; [busio.I2C(board.GP5, board.GP4) for _ in 'ab']", "in use"),
    ],
)
def test_it_raises_where_the_device_would(cli, drive, program, error):
    (drive / "code.py").write_text(program)
    status, output = cli("play", "--headless", "--drive", drive)
    assert status == 1
    assert output.startswith("Traceback")
    assert error in output


def test_the_window_plays_keys_and_shows_the_panel(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame = window.pygame
    with Handheld(save_of()).start() as device:
        view = window.Window(device)
        for key in ("left", "j", "escape", "escape", "d", "enter"):
            assert view.step(100, tap_of(key))
        assert view.step(400, [])
        assert [move for _, move in device.saved.slot.history] == ["left", "down"]
        busy = view.patience()
        for _ in range(2):
            view.step(1500, [])
        assert view.patience() >= 10 * busy
        place = case.SCREEN.inflate(0, -64)
        glass = pygame.image.tobytes(view.case.surface.subsurface(place), "RGB")
        shown = Image.frombytes("RGB", place.size, glass).resize(
            (128, 64), Image.Resampling.NEAREST
        )
        assert read_board(shown.convert("1", dither=Image.Dither.NONE)) == device.rows() != OPENING
        assert not view.step(10, [pygame.event.Event(pygame.QUIT)])
    pygame.quit()


def play_in_the_window(device, keys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame, view = window.pygame, window.Window(device)
    for key in keys:
        assert view.step(400, tap_of(key))
    assert view.step(1500, [])
    pygame.quit()


def play_in_the_terminal(device, keys, monkeypatch):
    named = {key: Keystroke("\x1b", 1, f"KEY_{key.upper()}") for key in keys if len(key) > 1}
    typed = [stroke for key in keys for stroke in (named.get(key, key), "", "", "")]
    strokes = iter([*typed, *[""] * 12, None])
    ticks = itertools.count()
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    monkeypatch.setattr(blessed.Terminal, "cbreak", lambda _: contextlib.nullcontext())
    monkeypatch.setattr(blessed.Terminal, "inkey", lambda *_, **__: as_keystroke(next(strokes)))
    terminal.run(device)


def as_keystroke(key):
    if key is None:
        raise KeyboardInterrupt
    return key if isinstance(key, Keystroke) else Keystroke(key)


@pytest.mark.parametrize("play", [play_in_the_window, play_in_the_terminal])
def test_the_window_and_the_terminal_take_the_same_keys(monkeypatch, play):
    for keys in ("h j l k", "a q s d w", "left down right up left enter", "h j l k h z"):
        with Handheld(save_of()).start() as device:
            play(device, keys.split(), monkeypatch)
            played = [move for _, move in device.saved.slot.history]
            assert played == ["left", "down", "right", "up"], keys
    with Handheld(save_of()).start() as device, Handheld(save_of()).start() as held:
        board = device.panel.image()
        play(device, ["t"], monkeypatch)
        held.hold("b", 600)
        for each in (device, held):
            each.settle()
        assert device.panel.image() == held.panel.image() != board


def test_a_colour_board_is_pictured_and_filmed_upright_in_its_own_colours(
    screenshot, drive, tmp_path
):
    (drive / "code.py").write_text(
        "import board, displayio as d, time\n"
        "palette = d.Palette(1); palette[0] = 0xEFC331; group = board.DISPLAY.root_group\n"
        "group.append(d.TileGrid(d.Bitmap(9, 3, 1), pixel_shader=palette))\n"
        "board.DISPLAY.refresh(); time.sleep(60)"
    )
    picture = screenshot("--board", "sprig", "--drive", drive, "--record", tmp_path / "film.gif")
    assert (picture.size, picture.getbbox()) == ((160, 128), (0, 0, 9, 3))
    assert picture.getpixel((0, 0)) == pytest.approx((0xEF, 0xC3, 0x31), abs=1)
    with Image.open(tmp_path / "film.gif") as gif:
        gif.seek(gif.n_frames - 1)
        assert gif.convert("RGB").getpixel((0, 0)) == picture.getpixel((0, 0))


def test_a_script_sets_the_battery(cli, drive):
    for name, data in WATCHER.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(data)
    arguments = "play", "--headless", "--drive", drive, "--board", "picosystem", "--keys"
    words = cli(*arguments, "battery:3.2 wait:2000")[1].split()
    assert (words[0], words[-1]) == ("fine", "low")


def test_a_colour_picture_shrinks_to_fit_the_terminal():
    class Pens:
        normal = "."
        color_rgb = staticmethod(lambda *colour: f"<{colour[0]}")
        on_color_rgb = staticmethod(lambda *colour: f"/{colour[0]}>")

    image = Image.new("RGB", (4, 4))
    image.paste((200, 0, 0), (0, 0, 2, 2))
    assert terminal.in_colour(image, 4, 2, Pens) == ["<200/200>▀▀<0/0>▀▀.", "<0/0>▀▀▀▀."]
    assert terminal.in_colour(image, 4, 1, Pens) == ["<200/0>▀<0/0>▀."]


def test_with_no_colour_on_a_cp1252_terminal_every_tile_can_be_read(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stdout", screen := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    for side in ("width", "height"):
        monkeypatch.setattr(blessed.Terminal, side, 200)
    rows = [[2 << 4 * row + column for column in range(4)] for row in range(4)]
    rows[0][0] = rows[0][1]
    with Handheld(save_of(rows), board="sprig").start() as device:
        play_in_the_terminal(device, [], monkeypatch)
        lines = screen.buffer.getvalue().decode().splitlines()[:64]
        grid = app_of(device).stage.grid
    for x, y in map(grid.centre, range(16)):
        face = "".join(line[x - 9 : x + 9] for line in lines[y // 2 - 2 : y // 2 + 2])
        assert {" ", "█"} <= set(face)


def test_the_terminal_picture_fits_the_terminal():
    image = Image.new("1", (4, 4))
    for pixel in ((0, 0), (1, 1), (3, 2), (3, 3)):
        image.putpixel(pixel, 1)
    assert terminal.as_text(image, 4, 2) == ["▀▄  ", "   █"]
    assert terminal.as_text(image, 3, 2) == ["⠑⢠"]


def test_a_deal_is_the_engines_game_of_that_seed_and_the_json_names_it(cli, tmp_path):
    save, game = tmp_path / "save.bin", Game(4, seed=2048)
    assert cli("play", "--headless", "--deal", 2048, "--save", save, "--keys", "left down")[0] == 0
    game.move("left")
    game.move("down")
    shown = json.loads(cli("save", "show", save, "--json")[1])["games"]["4"]
    assert shown["rows"] == game.rows()
    assert shown["deal"] == 2048
    assert shown["best_games"][0]["deal"] == 2048
    assert "has replaced your game" in cli("play", "--headless", "--deal", 1, "--save", save)[1]


@pytest.mark.parametrize(("deal", "limit"), [(0, "at least 1"), (10_000, "9,999")])
def test_a_deal_out_of_range_is_refused(cli, capsys, deal, limit):
    with pytest.raises(SystemExit):
        cli("play", "--headless", "--deal", deal)
    assert limit in capsys.readouterr().err


@pytest.mark.parametrize(("answer", "deal"), [("", 0), ("\n", 0), ("y\n", 92)])
def test_a_deal_in_the_window_asks_before_it_replaces_a_game(
    cli, tmp_path, monkeypatch, answer, deal
):
    save = tmp_path / "save.bin"
    save.write_bytes(save_of(score=500).contents)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    monkeypatch.setattr(window.Window, "run", lambda view: view.step(2000, []))
    status, output = cli("play", "--deal", 92, "--save", save)
    assert status == int(not deal)
    assert "has 500 points" in output
    shown = json.loads(cli("save", "show", save, "--json")[1])["games"]["4"]
    assert (shown["deal"] or 0, shown["score"]) == (deal, 0 if deal else 500)


def test_the_names_on_a_drive_may_have_capitals(cli, drive, tmp_path):
    cli("flash", drive)
    (drive / "lib").rename(drive / "Lib")
    (drive / "code.py").rename(drive / "CODE.PY")
    assert_plays_like_the_checkout(cli, drive, tmp_path)


def test_a_file_hides_a_built_in_module_as_on_the_device(cli, drive):
    put(
        drive, {"array.py": b"print('mine')", "time.py": b"1 / 0", "code.py": b"import array, time"}
    )
    assert cli("play", "--headless", "--drive", drive) == (0, "mine\nCode done running.\n")


def test_the_firmware_does_not_wait_for_the_compiler(cli, drive, monkeypatch):
    """On Windows that takes longer than the limit on a stall."""
    cli("flash", drive)
    threads, real = set(), compiler.compiled

    def compiled(name, source):
        threads.add(threading.current_thread())
        return real(name, source)

    monkeypatch.setattr(compiler, "compiled", compiled)
    assert cli("play", "--headless", "--drive", drive) == (0, "")
    assert threads == {threading.current_thread()}


def test_in_another_checkout_it_says_which_game_it_uses(cli, tmp_path, monkeypatch):
    (inside := tmp_path / "host/pocket2048").mkdir(parents=True)
    monkeypatch.chdir(inside)
    for command in (("play", "--headless"), ("bundle", "game.zip")):
        output = cli(*command)[1]
        assert str(FIRMWARE) in output
        assert f'pip install -e "{tmp_path}"' in output
