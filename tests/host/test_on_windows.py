"""The README's commands on Windows' Python, under Wine. `bash .ci/check-windows` sets that up."""

import os
import subprocess
import threading
import time

import pytest
from PIL import Image

from pocket2048.drive.files import boot_out
from support.drive import contents, put
from support.images import image

PYTHON = os.environ.get("WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="run `bash .ci/check-windows`")
TOOL = ("-P", "-c", "import sys; from pocket2048.cli import main; sys.exit(main())")
SCRIPT = ("play", "--headless", "--seed", "7", "--keys", "left up b", "--screenshot")


@pytest.fixture
def python(tmp_path):
    """Its F: and G: are the folders of those names."""

    def run(*arguments):
        # Wine needs pipes for all three streams.
        result = subprocess.run(
            ["wine", PYTHON, *arguments], cwd=tmp_path, input=b"", capture_output=True, env=settings
        )
        output = (result.stdout + result.stderr).decode("cp1252", "replace")
        assert result.returncode == 0, output
        return output

    settings = os.environ | {"WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all"}
    run("--version")
    subprocess.run(["wineserver", "--kill"], env=settings)
    for letter in "fg":
        (tmp_path / letter).mkdir()
        (tmp_path / f"wine/dosdevices/{letter}:").symlink_to(tmp_path / letter)
    yield run
    subprocess.run(["wineserver", "--kill"], env=settings)


def restart_once_written(bootloader, size, drive, files):
    while not any(path.stat().st_size == size for path in bootloader.glob("*.uf2")):
        time.sleep(0.05)
    (bootloader / "INFO_UF2.TXT").unlink()
    put(drive, files)


def test_from_a_blank_board_to_the_game_and_back(python, cli, tmp_path):
    uf2, bootloader, drive = image(tmp_path), tmp_path / "f", tmp_path / "g"
    put(bootloader, {"INFO_UF2.TXT": b"Board-ID: RPI-RP2"})
    owners = {"boot_out.txt": boot_out((10, 2, 1), "raspberry_pi_pico"), "code.py": b"mine"}
    board = bootloader, uf2.stat().st_size, drive, owners
    threading.Thread(target=restart_once_written, args=board, daemon=True).start()

    assert "Pocket 2048 is on G:\\" in python(*TOOL, "flash", "--uf2", uf2.name, "--yes")
    assert (drive / "engine/game.mpy").is_file()
    assert "No problems found on G:\\" in python(*TOOL, "check")

    python(*TOOL, *SCRIPT, "windows.png", "--drive", "G:", "--save", "игра.bin")
    assert cli(*SCRIPT, tmp_path / "here.png")[0] == 0
    assert (
        Image.open(tmp_path / "windows.png").tobytes()
        == Image.open(tmp_path / "here.png").tobytes()
    )
    assert "4x4, in play" in python(*TOOL, "save", "show", "игра.bin")
    assert "moves" in python(*TOOL, "review", "игра.bin")
    assert "Wrote" in python(*TOOL, "bundle", "игра.uf2", "--uf2", uf2.name)

    python(*TOOL, "uninstall", "G:\\")
    assert contents(drive) == owners


def test_the_engines_tests_pass(python, request):
    tests = request.config.rootpath / "tests/engine/test_rules.py"
    assert " passed" in python("-P", "-m", "pytest", "-p", "no:cacheprovider", f"Z:{tests}")
