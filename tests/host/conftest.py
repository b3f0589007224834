import functools
from types import SimpleNamespace

import pytest

from pocket2048.cli import main
from pocket2048.drive.files import read_folder
from pocket2048.install import finding, rehearsal
from pocket2048.install.rehearsal import _console
from support.downloads import serving


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps backups and saves out of the real user data folder."""
    folder = tmp_path / "data"
    monkeypatch.setattr("pocket2048.paths.user_data_path", lambda name: folder)
    return folder


@pytest.fixture(autouse=True)
def media(tmp_path, monkeypatch):
    """Its folders stand for the mounted drives, so that no test finds a real board."""
    folder = tmp_path / "media"
    monkeypatch.setattr(
        "psutil.disk_partitions",
        lambda all: [SimpleNamespace(mountpoint=str(path)) for path in folder.glob("*")],
    )
    monkeypatch.setattr(finding, "CHROMEOS_DRIVES", f"{tmp_path}{finding.CHROMEOS_DRIVES}")
    return folder


@pytest.fixture(autouse=True)
def rehearse_each_drive_once(monkeypatch):
    """Most tests flash the same files, and a rehearsal takes longer than the rest of a flash."""
    monkeypatch.setattr(rehearsal, "_console", lambda files: _remembered(frozenset(files.items())))


@pytest.fixture(autouse=True)
def do_not_wait_for_the_disk(monkeypatch):
    """A flash flushes over a hundred files, and the tests that care watch for it themselves."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def read_the_checkout_once(monkeypatch):
    monkeypatch.setattr("pocket2048.drive.game.read_folder", _read_folder)


_read_folder = functools.cache(read_folder)


@functools.cache
def _remembered(files):
    return _console(dict(files))


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def drive(media):
    folder = media / "CIRCUITPY"
    folder.mkdir(parents=True)
    (folder / "boot_out.txt").write_bytes(
        b"Adafruit CircuitPython 10.2.1 on 2026-05-13; Raspberry Pi Pico with rp2040\r\n"
        b"Board ID:raspberry_pi_pico\r\n"
    )
    return folder
