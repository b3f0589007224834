import hashlib
import json
import shutil
from pathlib import Path

import pytest

from pocket2048.drive.game import compile_game
from pocket2048.install import volume
from pocket2048.install.manifest import MANIFEST, RECORD, Manifest
from support.drive import contents, put
from support.handheld import GAME

LIBRARY = "lib/adafruit_displayio_ssd1306.mpy"
OWNERS = {
    "code.py": b"from asyncio import run",
    "code.txt": b"older",
    "settings.toml": b"",
    "engine/__init__.py": b"",
    "lib/adafruit_display_text/label.py": b"their copy",
    LIBRARY: compile_game(GAME)[LIBRARY],
    "lib/mine.py": b"1",
}


@pytest.mark.parametrize("flashes", [[[]], [["--source"]], [[], ["--source"], []]])
@pytest.mark.slow
def test_the_drive_is_as_it_was(cli, drive, flashes):
    put(drive, OWNERS)
    before = contents(drive)
    for options in flashes:
        cli("flash", drive, *options)
    flashed = contents(drive)
    status, output = cli("uninstall", drive, "--dry-run")
    assert status == 0
    assert "Would put back code.py" in output
    assert contents(drive) == flashed
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)
    assert not (drive / "board_config").exists()
    assert "is not on" in cli("uninstall", drive)[1]


def test_the_latest_program_comes_back_and_the_earlier_one_is_named(cli, drive, data_folder):
    for program in (b"earlier", b"from asyncio import run"):
        put(drive, {"code.py": program})
        cli("flash", drive)
    status, output = cli("uninstall", drive)
    assert (status, (drive / "code.py").read_bytes()) == (0, program)
    assert Path(output.split("of yours is at ")[1].strip()).read_bytes() == b"earlier"


def test_an_edited_file_stays_and_what_its_folder_hides_is_named(cli, drive):
    put(drive, {"board_config.py": b"mine"})
    cli("flash", drive)
    put(drive, edit := {"board_config/raspberry_pi_pico.py": b"WIRING = {}"})
    output = cli("uninstall", drive)[1]
    assert "was edited" in output
    assert "hides your board_config.py" in output
    assert contents(drive).items() > edit.items()


@pytest.mark.parametrize("emptied", ["code.py", MANIFEST, "engine/weights.bin"])
@pytest.mark.parametrize("flashed_again", [False, True])
@pytest.mark.slow
def test_a_file_that_a_cut_left_empty_is_not_the_owners(cli, drive, emptied, flashed_again):
    put(drive, OWNERS)
    before = contents(drive)
    cli("flash", drive)
    put(drive, {emptied: b"", "board_config/.DS_Store": b"Bud1"})
    if flashed_again:
        cli("flash", drive)
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)


@pytest.mark.parametrize("options", [[], ["--source"]])
@pytest.mark.parametrize("ending", ["py", "mpy"])
@pytest.mark.slow
def test_a_library_updated_between_flashes_comes_back_whole(cli, drive, options, ending):
    put(drive, OWNERS)
    cli("flash", drive, *options)
    shutil.rmtree(folder := drive / "lib/adafruit_display_text")
    put(folder, new := {f"{n}.{ending}": b"new" for n in ("__init__", "label", "bitmap_label")})
    cli("flash", drive, *options)
    assert (cli("uninstall", drive)[0], contents(folder)) == (0, new)


def test_a_library_completed_around_the_games_files_stays_whole(cli, drive):
    cli("flash", drive, "--source")
    put(folder := drive / "lib/adafruit_display_text", {"bitmap_label.py": b"theirs"})
    whole = contents(folder)
    assert cli("uninstall", drive)[0] == 0
    assert contents(folder) == whole
    assert len(whole) == 3


def test_a_newer_program_is_left_and_the_earlier_one_is_named(cli, drive, data_folder):
    put(drive, {"code.py": b"earlier"})
    cli("flash", drive)
    put(drive, {"code.py": b"newer"})
    assert str(data_folder) in cli("uninstall", drive)[1]
    assert (drive / "code.py").read_bytes() == b"newer"


def test_another_computer_names_the_backups_and_the_first_finishes(cli, drive, data_folder):
    put(drive, OWNERS)
    before = contents(drive)
    cli("flash", drive)
    backup = next(data_folder.glob("*/*/code.py")).relative_to(data_folder)
    away = data_folder.rename(data_folder.with_name("away"))
    status, output = cli("uninstall", drive)
    assert status == 1
    assert f"{backup} on the computer that ran flash" in output
    away.rename(data_folder)
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)


def test_a_bundle_dragged_over_a_flashed_drive_loses_no_backup(cli, drive, tmp_path):
    put(drive, OWNERS)
    before = contents(drive)
    cli("flash", drive)
    cli("bundle", tmp_path / "game")
    put(drive, contents(tmp_path / "game"))
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)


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
    assert cli("uninstall", drive)[0] == 0
    assert outside.exists()


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_drive_from_release_1_1(cli, drive, data_folder, upgraded):
    old = {"code.py": b"game", "lib/handheld/gone/old.mpy": b"old", LIBRARY: OWNERS[LIBRARY]}
    notes = {"//displaced": ["then/code.py"], "//shared": [LIBRARY]}
    before = contents(drive) | {"code.py": b"mine", LIBRARY: OWNERS[LIBRARY]}
    put(drive, old | {MANIFEST: json.dumps(Manifest.of(old).hashes | notes).encode()})
    put(data_folder / "backups/then", {"code.py": b"mine"})
    if upgraded:
        cli("flash", drive)
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)
    assert not (drive / "lib/handheld").exists()


@pytest.mark.parametrize("upgraded", [False, True])
def test_release_1_0_named_no_backup_so_they_are_listed(cli, drive, data_folder, upgraded):
    # It listed a library as the game's whether or not the owner had it first, and left an .mpy.
    owners = {"lib/adafruit_display_text/label.py": b"whose?", LIBRARY: b"theirs"}
    old = {"code.py": b"game", "engine/savelog.py": b"old", LIBRARY[:-3] + "py": b"game"}
    listed = old | {name: data for name, data in owners.items() if name != LIBRARY}
    before = contents(drive) | owners
    put(drive, old | owners | {MANIFEST: Manifest.of(listed).encode()})
    put(data_folder / "backups/then", {"code.py": b"mine", "lib/adafruit_x.py": b"mine"})
    if upgraded:
        cli("flash", drive)
    status, output = cli("uninstall", drive)
    assert (status, contents(drive)) == (1, before)
    assert output.endswith(f"{data_folder / 'backups'}\n  then: code.py, lib/adafruit_x.py\n")


def test_a_drive_that_lost_its_record_points_at_the_backups(cli, drive, data_folder):
    put(drive, {"code.py": b"mine"})
    cli("flash", drive)
    (drive / RECORD).unlink()
    assert f"Backups are in {data_folder}" in cli("uninstall", drive)[1]


@pytest.mark.parametrize("had_lib", [False, True])
def test_an_empty_lib_is_left_only_if_it_was_there_before(cli, drive, had_lib):
    if had_lib:
        (drive / "lib").mkdir()
    for command in ("flash", "flash", "uninstall"):
        assert cli(command, drive)[0] == 0
    assert (drive / "lib").exists() == had_lib


def test_a_file_that_release_1_3_listed_is_the_games(cli, drive):
    listed = {"engine/gone.mpy": [hashlib.sha256(b"old").hexdigest()[:16]]}
    before = contents(drive)
    put(drive, {"engine/gone.mpy": b"old", MANIFEST: json.dumps(listed).encode()})
    assert (cli("uninstall", drive)[0], contents(drive)) == (0, before)


def test_what_release_1_3_backed_up_of_a_later_game_is_not_the_owners(cli, drive, monkeypatch):
    put(drive, OWNERS)
    before = contents(drive)
    cli("flash", drive)
    with monkeypatch.context() as as_1_3:
        # It knows no shortened hash, so it takes every file of this release for the owner's.
        as_1_3.setattr(Manifest, "owners_among", lambda self, found, forms: found)
        assert "Backed up" in cli("flash", drive, "--source")[1]
    cli("flash", drive)
    assert cli("uninstall", drive)[0] == 0
    assert contents(drive) == before
