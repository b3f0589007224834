import importlib.util
import os
import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

ROOT = Path(__file__).resolve().parents[1]

# With the root first on the path, pdb would import the firmware's code.py as `code`.
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != ROOT]
sys.path += [str(ROOT), str(ROOT / "host")]

# No test, nor any program that one starts, may fetch from the real server. This names none.
os.environ["CIRCUITPYTHON_MIRROR"] = "nowhere"

INSTALLED = all(importlib.util.find_spec(name) for name in ("PIL", "displayio", "platformdirs"))
collect_ignore = (
    [] if INSTALLED else ["board_config", "emulator", "firmware", "host", "test_layers.py"]
)


def pytest_terminal_summary(terminalreporter):
    if not INSTALLED:
        terminalreporter.write_line("Only tests/engine ran. For the rest: pip install -e .[test]")


def pytest_addoption(parser):
    parser.addoption("--pockets", type=int, default=4, help="how many pockets try the lock")
