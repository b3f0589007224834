import shutil
import struct
import subprocess
import zipfile

import pytest

from pocket2048.drive import fat
from pocket2048.drive.game import compile_game
from pocket2048.install.leaflet import READ_ME, SAMPLE
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.uf2 import read_uf2
from support.drive import assert_plays_like_the_checkout, contents, settings_problems
from support.handheld import GAME
from support.images import FAMILIES, image

# Where the drive starts, and its size, in KiB. From CircuitPython's source.
DRIVES = {
    "pico": (1024, 1024),
    "pico_w": (1540, 508),
    "zero": (1024, 1024),
    "feather": (1024, 7168),
    "qtpy": (1024, 7168),
    "xiao": (1024, 1024),
    "macropad": (1024, 7168),
    "thumby": (1024, 1024),
    "sprig": (1024, 1024),
    "picosystem": (1024, 15360),
    "picopad": (1540, 508),
    "ugame22": (1024, 1024),
    "pico2": (1024, 3072),
    "pico2_w": (1540, 2556),
    "thumby_color": (1024, 15360),
}


def test_a_bundle_is_the_same_as_a_folder_and_as_a_zip(cli, tmp_path):
    folder, archive, empty = tmp_path / "game", tmp_path / "game.zip", tmp_path / "empty"
    empty.mkdir()
    assert [cli("bundle", out)[0] for out in (folder, archive, empty)] == [0, 0, 0]
    with zipfile.ZipFile(archive) as opened:
        assert {name: opened.read(name) for name in opened.namelist()} == contents(folder)
    assert contents(empty) == contents(folder)
    assert "settings.toml" not in contents(folder)
    assert "SDA GP4, SCL GP5, UP GP10" in (folder / READ_ME).read_text()
    assert "pygamer\n    Ready-made" in (folder / READ_ME).read_text()
    assert_plays_like_the_checkout(cli, folder, tmp_path)
    sample = (folder / SAMPLE).read_bytes().replace(b"\n# ", b"\n")
    assert settings_problems(sample, "raspberry_pi_pico") == []


def test_a_bundle_overwrites_nothing(cli, drive):
    assert cli("bundle", drive)[0] == 1
    assert list(contents(drive)) == ["boot_out.txt"]


@pytest.mark.parametrize("name", ["game", "game.zip", "game.uf2", "."])
def test_a_bundle_that_fails_leaves_nothing(cli, tmp_path, name):
    resource = pytest.importorskip("resource")
    options = ["--uf2", image(tmp_path)] * name.endswith("uf2")
    (folder := tmp_path / "out").mkdir()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, limits[1]))
    try:
        status, _ = cli("bundle", folder / name, *options)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, list(folder.iterdir())) == (1, [])
    assert cli("bundle", folder / name, *options)[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize("board", DRIVES)
def test_a_uf2_has_whole_sectors_a_sound_drive_and_no_nvm(cli, tmp_path, board):
    out, settings = tmp_path / "game.uf2", tmp_path / "mine.toml"
    settings.write_bytes(b"\xef\xbb\xbfPOCKET2048_ROTATION = 180\r\n")
    family = FAMILIES[BOARDS[board].platform]
    source = image(tmp_path, BOARDS[board].id)
    status, output = cli("bundle", out, "--uf2", source, "--settings", settings)
    assert status == 0
    assert "REPLACES" in output
    blocks = list(struct.iter_unpack("<8s6I476sI", out.read_bytes()))
    assert [block[4:6] for block in blocks] == [(n, len(blocks)) for n in range(len(blocks))]
    assert {(block[6], block[8]) for block in blocks} == {(family, 0x0AB16F30)}
    offset, size = (kib * 1024 for kib in DRIVES[board])
    pages = [block[2] - 0x10000000 for block in blocks]
    assert pages == [*range(0, 4096, 256), *range(offset, pages[-1] + 1, 256)]
    assert len(pages) % 16 == 0

    firmware = read_uf2(out)
    assert firmware.board.id == BOARDS[board].id
    files = fat.files_in(firmware.drive, size)
    assert files.items() >= compile_game(GAME).items()
    assert files["settings.toml"] == b"CIRCUITPY_SAFE_MODE_DELAY = 0\nPOCKET2048_ROTATION = 180\r\n"
    assert struct.unpack_from("<H", firmware.drive, 19)[0] * 512 == size
    assert struct.unpack_from("<HH", firmware.drive, 24) == (63, 255)
    assert firmware.drive[512:515] == b"\xf8\xff\xff"


@pytest.mark.parametrize("size", sorted({size for _, size in DRIVES.values()}))
@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["fsck.fat", "-n", "-l", "drive"], "/code.py"),
        (["mdir", "-/b", "-i", "drive"], "::/code.py"),
    ],
    ids=["fsck.fat", "mdir"],
)
def test_other_tools_read_the_drive(tmp_path, size, command, words):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    drive = fat.image_of(compile_game(GAME), size * 1024)
    (tmp_path / "drive").write_bytes(drive.ljust(size * 1024, b"\xa5"))
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert report.returncode == 0
    assert report.stderr == ""
    assert words in report.stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"board_id": "adafruit_feather_rp2040_rfm"}, "A adafruit_feather_rp2040_rfm with"),
        ({"board_id": "adafruit_fruit_jam", "chip": "RP2350"}, "A adafruit_fruit_jam with"),
        ({"board_id": "pybadge"}, "A pybadge with"),
        ({"version": "9.2.0"}, "CircuitPython 9.2.0"),
        ({"version": "11.0.0"}, "CircuitPython 11.0.0"),
    ],
)
def test_any_other_image_is_refused_by_name(cli, tmp_path, options, words):
    status, output = cli("bundle", tmp_path / "game.uf2", "--uf2", image(tmp_path, **options))
    assert status == 1
    assert words in output
    assert not (tmp_path / "game.uf2").exists()


@pytest.mark.parametrize("line", ["POCKET2048_ROTATION = 90", 'POCKET2048_DISPLAY = "builtin"'])
def test_settings_that_would_stop_the_game_stop_a_uf2(cli, tmp_path, line):
    out, settings = tmp_path / "game.uf2", tmp_path / "mine.toml"
    settings.write_text(line)
    status, output = cli("bundle", out, "--uf2", image(tmp_path), "--settings", settings)
    assert status == 1
    assert line.split()[0] in output
    assert not out.exists()


def test_bad_settings_and_a_drive_too_small_stop_a_uf2(cli, tmp_path):
    out, settings = tmp_path / "game.uf2", tmp_path / "mine.toml"
    settings.write_text("ROTATION = 180")
    assert (
        "POCKET2048_ROTATION"
        in cli("bundle", out, "--uf2", image(tmp_path), "--settings", settings)[1]
    )
    settings.write_text("# " + "x" * 200_000)
    pico_w = image(tmp_path, "raspberry_pi_pico_w")
    assert "too much" in cli("bundle", out, "--uf2", pico_w, "--settings", settings)[1]
    assert not out.exists()


def test_a_uf2_keeps_the_owners_own_safe_mode_delay(cli, tmp_path):
    out, settings = tmp_path / "game.uf2", tmp_path / "mine.toml"
    settings.write_bytes(mine := b"CIRCUITPY_SAFE_MODE_DELAY = 2\n")
    cli("bundle", out, "--uf2", image(tmp_path), "--settings", settings)
    assert fat.files_in(read_uf2(out).drive, 1 << 20)["settings.toml"] == mine
