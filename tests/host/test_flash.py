import os
import shutil
from types import SimpleNamespace

import pytest

from pocket2048.drive import compiler
from pocket2048.drive.game import compile_game
from pocket2048.install import flash, volume
from pocket2048.install.manifest import MANIFEST, RECORD
from support.drive import assert_plays_like_the_checkout, backups, contents, put
from support.handheld import GAME as SOURCE

GAME = compile_game(SOURCE)


def test_a_flashed_drive_holds_just_the_game_and_plays(cli, drive, tmp_path):
    status, output = cli("flash", drive, "--verbose")
    assert status == 0
    assert [line for line in output.splitlines() if "Will" in line][-1] == "Will write code.py"
    files = contents(drive)
    assert files.keys() == {*GAME, MANIFEST, RECORD, "boot_out.txt"}
    assert not any("__pycache__" in name for name in files)
    assert b"The MIT License" in files["lib/handheld/licences.txt"]
    assert cli("check", drive)[0] == 0
    assert_plays_like_the_checkout(cli, drive, tmp_path)


def test_it_prints_a_summary_and_on_a_terminal_a_bar(cli, drive, data_folder, monkeypatch):
    put(drive, {"code.py": b"mine"})
    lines = cli("flash", drive)[1].splitlines()
    assert (len(lines), lines[0]) == (3, f"Backed up code.py to {next(data_folder.glob('*/*'))}")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "Copying:   0%" in cli("flash", drive, "--source")[1]


def test_the_record_grows_only_by_what_is_new(cli, drive):
    sizes = []
    for options in ([], ["--source"], [], ["--source"]):
        cli("flash", drive, *options)
        sizes.append((drive / RECORD).stat().st_size)
    assert sizes[0] < sizes[1] == sizes[2] == sizes[3]


def test_a_second_flash_writes_nothing(cli, drive, monkeypatch):
    cli("flash", drive)
    monkeypatch.setattr(volume, "write_through", lambda *_: pytest.fail("wrote a file"))
    assert "0 files written" in cli("flash", drive)[1]


def test_a_dry_run_changes_nothing(cli, drive, data_folder):
    put(drive, {"code.py": b"print('mine')"})
    before = contents(drive)
    status, output = cli("flash", drive, "--dry-run")
    assert status == 0
    assert contents(drive) == before
    assert not data_folder.exists()
    assert "Would back up code.py" in output


def test_what_it_replaces_is_backed_up_and_the_rest_is_left(cli, drive, data_folder):
    replaced = {"code.py": b"mine", "code.txt": b"old", "engine/game.py": b"my engine"}
    kept = {"settings.toml": b'WIFI = "x"\r\n', "lib/neopixel.mpy": b"C", "engine/mine.py": b"1"}
    put(drive, replaced | kept)
    output = cli("flash", drive)[1]
    assert backups(data_folder) == sorted(replaced.items())
    assert str(data_folder) in output
    assert not (drive / "code.txt").exists()
    assert contents(drive).items() >= (kept | GAME).items()


def test_each_edit_gets_a_backup_of_its_own(cli, drive, data_folder):
    cli("flash", drive)
    for edit in (b"first", b"second"):
        put(drive, {"code.py": GAME["code.py"] + edit})
        cli("flash", drive)
    assert backups(data_folder) == [("code.py", GAME["code.py"] + e) for e in (b"first", b"second")]


def test_an_edit_that_only_shortens_a_file_is_backed_up_too(cli, drive, data_folder):
    cli("flash", drive)
    shortened = GAME["code.py"][: GAME["code.py"].rindex(b"run(")]
    put(drive, {"code.py": shortened})
    cli("flash", drive)
    assert backups(data_folder) == [("code.py", shortened)]


def test_an_upgrade_removes_its_stale_files_and_backs_up_edited_ones(cli, drive, data_folder):
    older = SOURCE | {"code.py": b"older", "engine/gone.py": b"1", "engine/edited.py": b"2"}
    flash.flash(drive, older, [older], dry_run=False, verbose=False)
    edits = {"engine/edited.py": b"mine now", "engine/rules.py": b"my rules"}
    put(drive, edits)
    cli("flash", drive)
    assert contents(drive).keys() - GAME.keys() == {MANIFEST, RECORD, "boot_out.txt"}
    assert backups(data_folder) == sorted(edits.items())


def test_an_upgrade_leaves_no_folder_to_hide_a_module(cli, drive):
    older = {"engine/rules/deep/a.py": b"1", "lib/handheld/gone/b.py": b"2", "code.py": b"3"}
    flash.flash(drive, older, [older], dry_run=False, verbose=False)
    put(drive, {"engine/rules/.DS_Store": b"", "engine/._rules": b""})
    (drive / "engine/game").mkdir()
    cli("flash", drive)
    assert contents(drive).keys() - GAME.keys() == {MANIFEST, RECORD, "boot_out.txt"}
    assert all(contents(folder) for folder in drive.rglob("*/"))


@pytest.mark.parametrize("board_id", ["raspberry_pi_pico", "raspberry_pi_pico_w"])
def test_a_pin_edited_in_a_board_file_is_kept(cli, drive, board_id):
    name = "board_config/raspberry_pi_pico.py"
    put(drive, {"boot_out.txt": f"Adafruit CircuitPython 10.2.1\nBoard ID:{board_id}".encode()})
    cli("flash", drive)
    put(drive, edit := {name: GAME[name].replace(b"GP10", b"GP2")})
    assert f"your edited {name} is kept" in cli("flash", drive, "--source")[1]
    assert contents(drive).items() > edit.items()


@pytest.mark.parametrize("files_written", [0, 1, 20, len(GAME) + 1])
def test_an_interrupted_copy_is_mended(cli, drive, data_folder, monkeypatch, files_written):
    put(drive, {"code.py": b"mine"})
    real, written = volume.write_through, []

    def unplug(path, data, **options):
        written.extend([path] * path.is_relative_to(drive))
        real(path, data if len(written) <= files_written else data[:20], **options)
        if len(written) > files_written:
            raise OSError("Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(volume, "write_through", unplug)
        status, output = cli("flash", drive)
    assert status == 1
    assert "rerun" in output
    assert cli("check", drive)[0] == 1
    assert cli("flash", drive)[0] == 0
    assert contents(drive).items() >= GAME.items()
    assert ("code.py", b"mine") in backups(data_folder)


def test_a_write_that_does_not_read_back_is_an_error(cli, drive, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: os.ftruncate(descriptor, 1))
    status, output = cli("flash", drive)
    assert status == 1
    assert "does not read back" in output


def test_it_leaves_no_apple_double_files(cli, drive):
    put(drive, {"._code.py": b"x", "lib/._handheld": b"x", "._theirs": b"x"})
    cli("flash", drive)
    assert [name for name in contents(drive) if "._" in name] == ["._theirs"]


def test_shadows_are_named(cli, drive):
    rivals = ["adafruit_displayio_ssd1306.mpy", "handheld.py", "main.py"]
    put(drive, dict.fromkeys(rivals, b"old"))
    output = cli("flash", drive)[1]
    assert all(rival in output and (drive / rival).exists() for rival in rivals)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda drive: (drive / "boot_out.txt").unlink(), "no boot_out.txt"),
        (lambda drive: put(drive, {"INFO_UF2.TXT": b"UF2 Bootloader"}), "UF2 bootloader"),
        (lambda drive: put(drive, {"boot_out.txt": b"Adafruit CircuitPython 9.2.0"}), "too old"),
        (lambda drive: put(drive, {"boot_out.txt": b""}), "no CircuitPython version"),
        (lambda drive: put(drive, {"lib": b"a file"}), "in the way"),
        (lambda drive: drive.chmod(0o555), "read-only"),
        (shutil.rmtree, "no drive or folder"),
    ],
)
def test_it_refuses_before_writing(cli, drive, spoil, words):
    spoil(drive)
    before = contents(drive)
    status, output = cli("flash", drive)
    assert (status, contents(drive)) == (1, before)
    assert words in output


def test_it_refuses_a_full_drive(cli, drive, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=200_000, total=2**20))
    status, output = cli("flash", drive)
    assert (status, list(contents(drive))) == (1, ["boot_out.txt"])
    assert "too little space" in output


def test_finding_the_drive(cli, drive, media):
    put(media, {"USB STICK/photo.jpg": b""})
    assert f"is on {drive}" in cli("flash")[1]
    shutil.copytree(drive, media / "RENAMED")
    assert "Several" in cli("flash")[1]
    shutil.rmtree(drive)
    assert f"is on {media / 'RENAMED'}" in cli("flash")[1]


def test_only_flash_could_mean_a_bootloader_beside_a_drive(cli, drive, media):
    put(media, {"RPI-RP2/INFO_UF2.TXT": b""})
    assert "Several" in cli("flash")[1]
    assert f"not on {drive}" in cli("check")[1]
    shutil.rmtree(drive)
    assert "UF2 bootloader" in cli("check")[1]


def test_with_no_drive_the_likely_causes_come_first(cli):
    status, output = cli("flash")
    causes = ("BOOTSEL", "cable", "file manager", "safe mode")
    assert (status, sorted(causes, key=output.index)) == (1, list(causes))


def test_room_is_reckoned_in_the_drives_own_clusters(cli, drive, monkeypatch):
    put(drive, {"song.wav": bytes(90_000), "lib/big/part.mpy": bytes(30_000)})
    # Just the files, in the larger clusters. In the smaller, that leaves room for the rest.
    free = volume.room_for(GAME, 1024)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free, total=2**20))
    monkeypatch.setattr(volume, "cluster_size", lambda _: 1024)
    status, output = cli("flash", drive)
    assert status == 1
    assert "song.wav (88 KB); move off lib/big" in output
    monkeypatch.setattr(volume, "cluster_size", lambda _: 512)
    assert cli("flash", drive)[0] == 0


@pytest.mark.parametrize(
    ("options", "version", "mpy_cross", "words"),
    [
        (["--source"], "10.2.1", compiler.COMPILER, "flash` without --source"),
        ([], "11.0.0", compiler.COMPILER, "with CircuitPython 9 or 10"),
        ([], "10.2.1", "1.20.0", "from a computer that can install mpy-cross"),
    ],
)
def test_source_that_cannot_fit_a_pico_w_says_what_will(
    cli, drive, monkeypatch, options, version, mpy_cross, words
):
    put(drive, {"boot_out.txt": f"CircuitPython {version}".encode(), "song.wav": bytes(900)})
    room = SimpleNamespace(free=976 * 512, total=980 * 512)
    monkeypatch.setattr("shutil.disk_usage", lambda _: room)
    monkeypatch.setattr(volume, "cluster_size", lambda _: 512)
    monkeypatch.setattr(compiler, "version", lambda _: mpy_cross)
    status, output = cli("flash", drive, *options)
    assert status == 1
    assert "even if the drive were empty" in output
    assert words in output
    assert "song.wav" not in output
    assert len(contents(drive)) == 2


def test_the_compiled_game_leaves_24_kb_of_a_pico_w_free(cli, drive):
    """That is flash's own headroom, the record of one more upgrade, and the settings."""
    cli("flash", drive)
    assert volume.room_for(contents(drive), 512) <= 980 * 512 - 24 * 1024


@pytest.mark.parametrize("command", ["flash", "uninstall"])
@pytest.mark.parametrize(
    "link", [MANIFEST, RECORD, "code.py", "lib", "engine/game.py", "engine/hint"]
)
def test_links_out_of_the_drive_are_refused(cli, drive, tmp_path, command, link):
    cli("flash", drive)
    outside = tmp_path / "outside" / "target"
    outside.parent.mkdir()
    (drive / link).rename(outside) if (drive / link).exists() else outside.write_bytes(b"mine")
    (drive / link).symlink_to(outside)
    before = contents(outside.parent)
    status, output = cli(command, drive, *["--source"] * (command == "flash"))
    assert status == 1
    assert "is a link" in output
    assert contents(outside.parent) == before


def test_a_hard_link_keeps_its_other_name_intact(cli, drive, tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    os.link(tmp_path / "mine", drive / MANIFEST)
    assert cli("flash", drive)[0] == 0
    assert (tmp_path / "mine").read_bytes() == b"mine"


def test_it_asks_macos_for_a_full_flush_and_says_to_eject(cli, drive, monkeypatch):
    fcntl, calls = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(volume, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: calls.append(request))
    assert "Eject" in cli("flash", drive)[1]
    assert calls.count(51) > len(GAME)


def test_it_finds_the_drive_on_chromeos(cli, drive, tmp_path):
    mount = tmp_path / "mnt/chromeos/removable/CIRCUITPY"
    shutil.move(drive, mount)
    assert f"is on {mount}" in cli("flash")[1]


@pytest.mark.parametrize(
    ("chip", "words"),
    [("rp2040", "BOOTSEL"), ("nRF52840", "reset button twice"), ("ESP32S3", "page")],
)
def test_advice_fits_the_chip(cli, drive, chip, words):
    put(drive, {"boot_out.txt": f"Adafruit CircuitPython 8.2.0 on 2023; X with {chip}".encode()})
    output = cli("flash", drive)[1]
    assert words in output
    assert ("BOOTSEL" in output) == (chip == "rp2040")


@pytest.mark.parametrize(("version", "status"), [("9.2.4", 1), ("9.2.5", 0)])
def test_a_pico_w_needs_a_circuitpython_with_the_room(cli, drive, version, status):
    (drive / "boot_out.txt").write_text(f"CircuitPython {version}\nBoard ID:raspberry_pi_pico_w")
    result, output = cli("flash", drive)
    assert (result, "too little memory: the game needs 9.2.5" in output) == (status, status == 1)
    assert (drive / "code.py").exists() == (status == 0)
