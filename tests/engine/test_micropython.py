import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MICROPYTHON = shutil.which("micropython") or shutil.which("micropython", path=ROOT / ".tools/bin")
pytestmark = pytest.mark.skipif(
    not MICROPYTHON, reason="micropython is not on the PATH; conda-forge has it"
)


def output_of(*command):
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parent)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("part", ["games", "saves", "hints"])
def test_the_same_results_in_a_small_heap(part):
    script = ("seeded_games.py", os.fspath(ROOT), part)
    expected = output_of(sys.executable, *script)
    assert "[[" in expected
    # Pointers here are twice the device's size, and the source is compiled in the same heap.
    assert output_of(MICROPYTHON, "-X", "heapsize=96k", *script) == expected


def test_every_device_file_compiles():
    folders = (ROOT / "engine", ROOT / "board_config", ROOT / "lib/handheld")
    files = [ROOT / "code.py", *(path for folder in folders for path in folder.rglob("*.py"))]
    program = "import sys\nfor f in sys.argv[1:]: compile(open(f).read(), f, 'exec'); print(f)"
    assert len(output_of(MICROPYTHON, "-c", program, *files).splitlines()) == len(files)
