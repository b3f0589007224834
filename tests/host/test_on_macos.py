"""What Finder and macOS do to a drive, acted out on this computer."""

import errno
import sys
import zipfile
from pathlib import PurePosixPath
from types import SimpleNamespace

import pytest

from pocket2048.drive import fat
from pocket2048.drive.files import boot_out
from pocket2048.drive.settings_file import LATEST
from pocket2048.install import volume
from pocket2048.virtual.boards import BOARDS, SOLD
from support.drive import assert_plays_like_the_checkout, contents, put
from support.handheld import ADD_ON


def bundled(cli, tmp_path, *options):
    assert cli("bundle", tmp_path / "game.zip", *options)[0] == 0
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_finder_copies(files):
    paths = {part for name in map(PurePosixPath, files) for part in (name, *name.parents[:-1])}
    return files | {str(path.with_name(f"._{path.name}")): bytes(4096) for path in paths}


def test_a_picos_zip_fits_with_finders_files_and_room_to_spare(cli, tmp_path):
    files = as_finder_copies(bundled(cli, tmp_path, "--board", "pico"))
    size = BOARDS["pico"].drive_size
    assert size - len(fat.image_of(files, size)) > 24 * 1024


@pytest.mark.parametrize("name", SOLD)
def test_each_boards_zip_has_all_that_it_needs(cli, drive, tmp_path, name):
    put(drive, bundled(cli, tmp_path, "--board", name))
    put(drive, {"boot_out.txt": boot_out(LATEST, SOLD[name].id)})
    assert cli("check", drive) == (0, f"No problems found on {drive}.\n")
    assert cli("play", "--headless", "--drive", drive, "--keys", "left up b") == (0, "")


def test_a_picos_zip_plays_with_the_oled_or_the_add_on(cli, drive, tmp_path):
    put(drive, files := bundled(cli, tmp_path, "--board", "pico"))
    assert "board_config/pybadge.py" not in files
    assert_plays_like_the_checkout(cli, drive, tmp_path)
    put(drive, {"settings.toml": ADD_ON.encode()})
    assert cli("play", "--headless", "--drive", drive, "--keys", "left") == (0, "")


def test_flash_clears_a_drive_that_finder_has_filled(cli, drive, tmp_path, monkeypatch):
    files = list(bundled(cli, tmp_path).items())
    put(drive, as_finder_copies(dict(files[:-30]) | {"song.wav": b"mine"}))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0, total=2**20))
    monkeypatch.setattr(volume, "cluster_size", lambda _: 1024)
    before = contents(drive)
    assert "Would remove engine/._game.mpy" in cli("flash", drive, "--dry-run")[1]
    assert contents(drive) == before
    status, output = cli("flash", drive)
    assert (status, "._ files" in output) == (0, True)
    assert [name for name in contents(drive) if "._" in name] == ["._song.wav"]


def test_a_drive_that_refuses_a_full_sync_is_still_written(tmp_path, monkeypatch):
    asked = []

    def refuse(descriptor, command):
        asked.append(command)
        raise OSError(errno.ENOTTY, "Inappropriate ioctl for device")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=refuse, F_FULLFSYNC=51))
    monkeypatch.setattr(volume, "sys", SimpleNamespace(platform="darwin"))
    volume.write_through(tmp_path / "file", b"whole")
    assert (asked, (tmp_path / "file").read_bytes()) == ([51], b"whole")
