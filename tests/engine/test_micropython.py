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
    assert output_of(MICROPYTHON, "-X", "heapsize=128k", *script) == expected


def test_every_device_file_compiles():
    folders = (ROOT / "engine", ROOT / "board_config", ROOT / "lib/handheld")
    files = [ROOT / "code.py", *(path for folder in folders for path in folder.rglob("*.py"))]
    program = "import sys\nfor f in sys.argv[1:]: compile(open(f).read(), f, 'exec'); print(f)"
    assert len(output_of(MICROPYTHON, "-c", program, *files).splitlines()) == len(files)


def run_shipped(folder, files, *arguments):
    """Runs the bytecode that `flash` installs. Only its first byte differs from MicroPython's."""
    game = pytest.importorskip("pocket2048.drive.game", reason="needs the package's dependencies")
    if reason := game.compiler.obstacle():
        pytest.skip(reason)
    for name, data in game.compile_game(files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"M" + data[1:] if name.endswith(".mpy") else data)
    assert not list(folder.rglob("*.py"))
    # Pointers here are twice the device's size.
    return output_of(MICROPYTHON, "-X", "heapsize=128k", *arguments)


@pytest.mark.parametrize("part", ["games", "saves", "old_saves", "damaged_saves", "hints"])
def test_the_shipped_bytecode_gives_the_same_results(part, tmp_path):
    engine = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in (ROOT / "engine").rglob("*")
        if path.suffix in (".py", ".bin")
    }
    found = run_shipped(tmp_path, engine, "seeded_games.py", tmp_path, part)
    assert found == output_of(sys.executable, "seeded_games.py", ROOT, part)


def test_private_names_mean_the_same_when_compiled(tmp_path):
    files = {
        "parent.py": b"class Parent:\n def __init__(self):\n  self._stage, self._entered = 1, 2",
        "child.py": b"from parent import Parent\n_COUNT = 0\nclass Child(Parent):\n"
        b" def show(self):\n  global _COUNT\n  _COUNT += 1\n  self._own = 3\n"
        b"  print(self._stage, self._entered, self._own, _COUNT)",
    }
    program = f"import sys; sys.path.append({str(tmp_path)!r}); import child; child.Child().show()"
    assert run_shipped(tmp_path, files, "-c", program) == "1 2 3 1\n"
