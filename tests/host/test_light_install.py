"""A command imports only what it needs, and only the emulator needs the extra."""

import os
import subprocess
import sys

import pytest

from support.handheld import save_of
from support.images import image

PROGRAM = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
from pocket2048.cli import main
sys.exit(main(sys.argv[2:]))
"""
EXTRA = "rp2040py pyfatfs pkg_resources"


def run_without(packages, command, folder):
    return subprocess.run(
        [sys.executable, "-P", "-c", PROGRAM, packages, *command.split()],
        cwd=folder,
        env=os.environ | {"XDG_DATA_HOME": str(folder)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("command", ["--version", "flash --help"])
def test_the_command_line_itself_imports_no_library(tmp_path, command):
    libraries = f"{EXTRA} PIL pygame tqdm requests psutil platformdirs mpremote displayio"
    assert run_without(libraries, command, tmp_path).returncode == 0


@pytest.mark.parametrize(
    "command",
    [
        "play --headless",
        "flash media/CIRCUITPY",
        "bundle game.uf2 --uf2 image.uf2",
        "save show save.bin",
    ],
)
def test_the_owners_commands_need_no_extra(tmp_path, drive, command):
    image(tmp_path)
    (tmp_path / "save.bin").write_bytes(save_of().contents)
    result = run_without(EXTRA, command, tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("command", ["save show save.bin", "review save.bin"])
def test_reading_a_save_needs_no_serial_port_library(tmp_path, command):
    (tmp_path / "save.bin").write_bytes(save_of().contents)
    assert run_without("serial mpremote adafruit_board_toolkit", command, tmp_path).returncode == 0


@pytest.mark.parametrize("command", ["emulate --board pico", "bench"])
def test_the_emulator_names_its_extra(tmp_path, command):
    result = run_without(EXTRA, command, tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.endswith('pip install "pocket2048[emulator]"\n')
