import json
import os
import shutil
import time

import pytest

from drive_kit import contents, put
from handheld_kit import GAME
from pocket2048.drive.game import compile_game
from pocket2048.install import volume
from pocket2048.install.manifest import MANIFEST, Manifest

LIBRARY = "lib/adafruit_displayio_ssd1306.mpy"
OWNERS = {
    "code.py": b"import mine",
    "code.txt": b"older",
    "settings.toml": b"",
    "engine/__init__.py": b"",
    "lib/adafruit_display_text/label.py": b"their copy",
    LIBRARY: compile_game(GAME)[LIBRARY],
    "lib/mine.py": b"1",
}


@pytest.mark.parametrize("flashes", [[[]], [["--source"]], [[], ["--source"], []]])
def test_the_drive_is_as_it_was(cli, drive, flashes):
    put(drive, OWNERS)
    before = contents(drive)
    for options in flashes:
        cli("flash", drive, *options)
    flashed = contents(drive)
    status, output = cli("uninstall", drive, "--dry-run")
    assert (status, "Would put back code.py" in output, contents(drive)) == (0, True, flashed)
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)
    assert not (drive / "board_config").exists()
    assert "is not on" in cli("uninstall", drive)[1]


def test_edited_files_stay_and_an_edit_of_the_game_is_not_taken_for_a_program(cli, drive):
    put(drive, {"code.py": b"mine"})
    cli("flash", drive)
    put(drive, {"code.py": GAME["code.py"] + b"# edit"})
    cli("flash", drive)
    edit = {"board_config/raspberry_pi_pico.py": b"WIRING = {}"}
    put(drive, edit)
    assert "was edited" in cli("uninstall", drive)[1]
    assert contents(drive).items() > (edit | {"code.py": b"mine"}).items()


def test_a_newer_program_is_left_and_the_earlier_one_is_named(cli, drive, data_folder):
    put(drive, {"code.py": b"earlier"})
    cli("flash", drive)
    put(drive, {"code.py": b"newer"})
    assert str(data_folder) in cli("uninstall", drive)[1]
    assert (drive / "code.py").read_bytes() == b"newer"


def test_a_backup_on_another_computer_is_named(cli, drive, data_folder):
    put(drive, {"code.py": b"mine"})
    cli("flash", drive)
    shutil.rmtree(data_folder)
    assert "the computer that ran flash" in cli("uninstall", drive)[1]


def test_a_dragged_bundle_and_a_copy_by_hand(cli, drive, tmp_path):
    cli("bundle", tmp_path / "game")
    put(drive, contents(tmp_path / "game"))
    cli("flash", drive)
    assert (cli("uninstall", drive)[0], list(contents(drive))) == (0, ["boot_out.txt"])
    put(drive, GAME)
    assert cli("uninstall", drive)[0] == 0
    assert all("adafruit" in name or name == "boot_out.txt" for name in contents(drive))


def test_an_interrupted_uninstall_is_finished_by_the_next(cli, drive, monkeypatch):
    put(drive, OWNERS)
    before = contents(drive)
    cli("flash", drive)
    with monkeypatch.context() as patch:
        patch.setattr(volume, "write_through", lambda *_: open(drive / "gone/x"))  # noqa: SIM115
        assert "rerun" in cli("uninstall", drive)[1]
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)


def test_a_manifest_cannot_name_files_outside(cli, drive, tmp_path):
    cli("flash", drive)
    outside = tmp_path / "outside.py"
    outside.write_bytes(GAME["code.py"])
    manifest = json.loads((drive / MANIFEST).read_text())
    manifest |= dict.fromkeys(
        [str(outside), "../../outside.py", "lib/../../../outside.py"], manifest["code.py"]
    )
    (drive / MANIFEST).write_text(json.dumps(manifest | {"//displaced": ["x/../../../y"]}))
    assert (cli("uninstall", drive)[0], outside.exists()) == (0, True)


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("age", [0, 600])
def test_what_release_1_0_displaced_is_found_by_its_time(cli, drive, data_folder, upgraded, age):
    old = {"code.py": b"from handheld import run", "engine/savelog.py": b"old"}
    put(drive, old | {MANIFEST: Manifest.of(old).encode()})
    put(backup := data_folder / "backups/then", {"code.py": b"mine"})
    os.utime(backup, (time.time() - age,) * 2)
    if upgraded:
        cli("flash", drive)
    output = cli("uninstall", drive)[1]
    assert (contents(drive).get("code.py"), str(backup) in output) == (
        (None, True) if age else (b"mine", False)
    )
