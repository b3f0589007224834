"""Breaks a copy of the code on purpose, and checks that the tests notice. Run `make mutants`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COPIED = (
    "code.py",
    "puzzles.txt",
    "engine",
    "board_config",
    "lib",
    "host",
    "tests",
    "docs",
    "pyproject.toml",
)
# Name, file, text, its replacement, and the tests that ought to notice.
MUTANTS = [
    ("a double merge", "engine/rules.py", "    mergeable = 0\n            else", "    mergeable = rank\n            else", "engine"),
    ("a spawn after a blocked move", "engine/game.py", "if not slides:", "if 0 not in after:", "engine"),
    ("no debounce", "lib/handheld/hardware/buttons.py", "SCANS = 2", "SCANS = 1", "firmware"),
    ("a queue read during a scan", "lib/handheld/hardware/buttons.py", "microcontroller.disable_interrupts()\n            return", "return", "firmware/test_buttons.py"),
    ("a skipped checkpoint checksum", "engine/save/scan.py", "crc32(memoryview(data)[at:end]) == log.WHOLE", "True", "engine"),
    ("a skipped step check", "engine/save/scan.py", "return data[at + 1] == log.step_check(data[at], (at - first) // log.STEP_SIZE, data[first - 1])", "return True", "engine"),
    ("a stale tile on screen", "lib/handheld/view/board.py", "self._remove(sprite)\n            else", "pass\n            else", "firmware"),
    ("ticks that ignore the wrap", "lib/handheld/common.py", "(ticks_ms() - earlier) & _CLOCK_MASK", "ticks_ms() - earlier", "firmware"),
    ("DEMO where GAME OVER belongs", "lib/handheld/scenes/endings.py", 'capitals("GAME"), capitals("OVER")', 'capitals("DEMO")', "firmware/test_endings.py"),
    ("a hint with no look-ahead", "engine/hint/expectimax.py", "return total // (10 * count)", "return (replies or []).clear() or max(1, self._network.value(after))", "engine/test_hint.py"),
    ("a saved history that cannot be played", "engine/save/v3.py", "if are_legal and outcome", "if outcome", "engine/test_saving.py"),
    ("a log that goes on after a torn record", "engine/save/journal.py", "if save.slot and not save.needs_repair:", "if save.slot:", "engine/test_saving.py"),
    ("a panel that is never restarted", "lib/handheld/app.py", "self._screen.on_press()", "pass", "firmware/test_panels.py"),
    ("a review that ranks the least mistake first", "engine/hint/review.py", "(-point.points, ", "(point.points, ", "engine/test_hint.py"),
    ("a link followed off the drive", "host/pocket2048/install/volume.py", "in _route(drive, name)[:-1])", "in ())", "host/test_flash.py"),
    ("an upward import", "lib/handheld/view/board.py", "REST = 0", "import handheld.hardware.buttons\nREST = 0", "test_layers.py"),
    ("a record that is rewritten", "host/pocket2048/install/flash.py", ", append=True", "", "host/test_histories.py"),
    ("a file written in place", "host/pocket2048/install/volume.py", ".with_name(_DRAFT)", "", "host/test_histories.py"),
    ("a lock that never pauses", "lib/handheld/scenes/lock.py", "if is_deaf or action.held", "if action.held", "firmware/test_pocket.py"),
    ("a deal that sets the best", "engine/records.py", "        if deal:", "        if False:", "engine/test_records.py"),
    ("an unaided best pushed off the list", "engine/records.py", "ranked[BEST_GAMES - 1] = holders[0]", "pass", "engine/test_records.py"),
    ("a number too wide for its tile", "lib/handheld/view/__init__.py", "if font.width(wording) <= width and", "if font.width(wording) <= width + 4 and", "firmware/test_drawing.py"),
    ("a hold that shows the new tile", "lib/handheld/scenes/play.py", "withhold=may_be_taken_back", "withhold=False", "firmware/test_stray_presses.py"),
    ("a hold that goes to the next scene", "lib/handheld/stack.py", "if self._tap and self._tap.name == action.name:", "if True:", "firmware/test_stray_presses.py"),
]  # fmt: skip


def first_failure(path, old, new, tests):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in COPIED:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
        source = (copy / path).read_text()
        assert source.count(old) == 1, f"{path} has changed: update its mutant"
        (copy / path).write_text(source.replace(old, new))
        output = subprocess.run(
            [sys.executable, "-P", "-m", "pytest", "-xq", "--tb=no", "-m", "", f"tests/{tests}"],
            cwd=copy,
            env=os.environ | {"PYTHONPATH": str(copy / "host")},
            capture_output=True,
            text=True,
        ).stdout
    return next(
        (line.split()[1] for line in output.splitlines() if line.startswith("FAILED")), None
    )


def main():
    survivors = 0
    for name, *mutant in MUTANTS:
        failure = first_failure(*mutant)
        survivors += failure is None
        print(f"{name}: {f'caught by {failure}' if failure else 'NOT CAUGHT'}", flush=True)
    return survivors


if __name__ == "__main__":
    sys.exit(main())
