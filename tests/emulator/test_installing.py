import time
from pathlib import Path

import pytest
from PIL import Image

from generators import release
from pocket2048.cli import main
from pocket2048.virtual.nvm import Nvm, open_session
from pocket2048.virtual.uf2 import read_uf2
from support.downloads import serving
from support.drive import backups
from support.emulator import IMAGE, NEEDS_IMAGE, assert_shows_its_save, emulator, started, tap
from support.handheld import OPENING, lost_save, save_of
from support.reading import read_board
from support.serial import port_to
from support.state import everything_in

pytestmark = NEEDS_IMAGE


def run(*arguments):
    return main([str(argument) for argument in arguments])


def test_a_bundled_uf2_boots_as_it_is_with_its_settings_and_keeps_the_save(tmp_path):
    game, settings, save = tmp_path / "game.uf2", tmp_path / "mine.toml", tmp_path / "save.bin"
    settings.write_text("POCKET2048_ROTATION = 180")
    save.write_bytes(save_of().contents)
    assert run("bundle", game, "--uf2", IMAGE, "--settings", settings) == 0
    assert run("emulate", "--uf2", game, "--save", save, "--screenshot", tmp_path / "x.png") == 0
    with Image.open(tmp_path / "x.png") as picture:
        screen = picture.resize((picture.width // 4, picture.height // 4)).rotate(180)
    assert read_board(screen) == OPENING


def test_the_releases_file_for_the_pico_boots(tmp_path, monkeypatch):
    monkeypatch.setattr("pocket2048.paths.user_data_path", lambda name: tmp_path / "data")
    firmware = read_uf2(Path(IMAGE))
    monkeypatch.setattr(release, "SOLD", {"it": firmware.board})
    with serving(monkeypatch) as server:
        server.images[firmware.board.id] = Path(IMAGE).read_bytes()
        release.release(tmp_path / "dist")
    [game], save = (tmp_path / "dist").glob("*.uf2"), tmp_path / "save.bin"
    save.write_bytes(save_of().contents)
    assert run("emulate", "--uf2", game, "--save", save, "--keys", "left") == 0
    assert len(open_session(Nvm(save.read_bytes())).slot.history) == 1


@pytest.mark.parametrize("idle", [0, 125_000], ids=["awake", "asleep"])
def test_a_save_goes_to_the_laptop_and_another_comes_back(tmp_path, monkeypatch, idle):
    monkeypatch.setattr("pocket2048.paths.user_data_path", lambda name: tmp_path / "data")
    monkeypatch.setattr("pocket2048.install.console.PATIENCE_SECONDS", 30)
    copy, other = tmp_path / "copy.bin", tmp_path / "other.bin"
    other.write_bytes(lost_save().contents)
    with started(emulator(save_of())) as device:
        tap(device, "left down")
        device.run(idle)
        before, heard = bytes(device.nvm.contents), bytearray()
        device.on_serial = heard.extend

        def answer(typed):
            heard.clear()
            device.type(typed.decode())
            device.run(5)
            return bytes(heard)

        with port_to(answer) as port:
            assert run("save", "backup", copy, "--port", port) == 0
            assert run("save", "restore", other, "--port", port) == 0
            restored_at = device.now
            while device.now < restored_at + 200:
                time.sleep(0.05)
        # Stopping the game saves its position, so the bytes differ from those before.
        backed_up = everything_in(open_session(Nvm(copy.read_bytes())))
        assert backed_up == everything_in(open_session(Nvm(before)))
        assert backups(tmp_path / "data") == [("save.bin", copy.read_bytes())]
        assert device.nvm.contents == other.read_bytes()
        device.console = ""
        device.run(4000)
        assert device.finished is False
        if device.rig.display.width == 128:
            assert_shows_its_save(device)
