"""Imports run one way, type-only ones included. pyproject.toml has import-linter's contracts."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LINT = """
import sys
from importlinter.cli import lint_imports
sys.path += ["lib"]
sys.exit(lint_imports(no_cache=True))
"""


def lint(folder):
    environment = os.environ | {"PYTHONPATH": str(folder / "host"), "PYTHONUTF8": "1"}
    command = [sys.executable, "-P", "-c", LINT]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )


def test_imports_run_one_way():
    result = lint(ROOT)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("path", "line", "contract"),
    [
        ("lib/handheld/view/stage.py", "import handheld.hardware.buttons", "firmware's layers"),
        (
            "lib/handheld/scenes/play.py",
            "if TYPE_CHECKING: import handheld.app",
            "firmware's layers",
        ),
        ("lib/handheld/view/layout.py", "import handheld.view.stage", "No cycles"),
        ("engine/rules.py", "def f(): import pocket2048", "the laptop's code"),
    ],
)
def test_the_check_can_fail(tmp_path, path, line, contract):
    for folder in ("engine", "board_config", "lib", "host"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / path).open("a") as file:
        print(line, file=file)
    assert f"{contract} BROKEN" in lint(tmp_path).stdout
