"""One function for each command. Each imports what it needs, so that the rest start quickly."""

import json
import random
import sys
from argparse import Namespace
from pathlib import Path

from platformdirs import user_data_path

from engine.hint.network import WEIGHTS
from pocket2048 import FIRMWARE, UserError
from pocket2048.drive import compiler
from pocket2048.drive.files import (
    BOOT_OUT,
    ENTRY_POINTS,
    SETTINGS,
    Files,
    identify,
    read_folder,
    read_if_there,
)
from pocket2048.drive.game import compile_game, game_files
from pocket2048.drive.settings_file import Version
from pocket2048.install import bundle as bundling
from pocket2048.install import check as checking
from pocket2048.install import flash as flashing
from pocket2048.install.finding import find_drive, require_circuitpython
from pocket2048.sim.simulator import Simulator
from pocket2048.virtual import nvm, script
from pocket2048.virtual.boards import BOARDS, find_board
from pocket2048.virtual.device import Device
from pocket2048.virtual.rig import board_for, rig_for


def play(options: Namespace) -> int:
    """Play the firmware in the simulator."""
    files = _drive_files(options.drive, source=True)
    board_id = identify(files.get(BOOT_OUT, b""))[1]
    board = board_for(board_id, files) if board_id else BOARDS["pico"]
    rig = rig_for(find_board(options.board) if options.board else board, files)
    if options.headless:
        steps = _script(options)
        device = Simulator(files, rig, _nvm(options.save), options.seed or 0)
        return _run_script(device, steps, options)
    if options.keys or options.screenshot or options.record:
        raise UserError("--keys, --screenshot and --record need --headless.")

    from pocket2048.sim import terminal, window

    windowed = not options.terminal and window.has_display()
    if not windowed and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(
            "There is no display and no terminal to play in. To run without either:\n"
            '  pocket2048 play --headless --keys "left up" --screenshot out.png'
        )
    save = options.save or user_data_path("pocket2048") / "save.bin"
    seed = random.getrandbits(32) if options.seed is None else options.seed
    with Simulator(files, rig, _nvm(save), seed) as device:
        if windowed:
            device.on_console = sys.stdout.write
            window.Window(device).run()
        else:
            terminal.run(device)
            print(device.console, end="")
    return int(device.crashed)


def emulate(options: Namespace) -> int:
    """Run the firmware on real CircuitPython, on an emulated RP2040."""
    from pocket2048.emulator.emulator import Emulator
    from pocket2048.emulator.image import read_uf2

    firmware = read_uf2(options.uf2)
    files, steps = _drive_files(options.drive, options.source), _script(options)
    rig = rig_for(firmware.board, files)
    device = Emulator(firmware, files, rig, _nvm(options.save), options.seed or 0)
    return _run_script(device, steps, options)


def flash(options: Namespace) -> None:
    """Copy the game onto a CIRCUITPY drive."""
    drive = find_drive(options.drive)
    flashing.flash(drive, _game(options.source, require_circuitpython(drive)), options.dry_run)


def check(options: Namespace) -> int:
    """Report what the device would misread or miss on a drive."""
    drive = find_drive(options.drive)
    problems = checking.problems(drive, game_files())
    print("\n".join(problems) or f"No problems found on {drive}.")
    return int(bool(problems))


def bundle(options: Namespace) -> None:
    """Write a folder or zip whose contents can be dragged onto the drive."""
    bundling.bundle(options.out, _game(options.source))


def bench(options: Namespace) -> None:
    """Measure speed and memory on the emulated Pico."""
    from pocket2048.bench import speed
    from pocket2048.emulator.image import read_uf2

    _print_rows("Emulated Pico", speed.run(read_uf2(options.uf2), options.moves))


def endure(options: Namespace) -> int:
    """Play one long game on the emulated Pico, watching for leaks and lost presses."""
    from pocket2048.bench import endurance
    from pocket2048.emulator.image import read_uf2

    rows, passed = endurance.run(read_uf2(options.uf2), options.moves)
    _print_rows("Emulated Pico", rows)
    return int(not passed)


def soak(options: Namespace) -> None:
    """Give the simulated firmware random presses and power cuts, on every board."""
    from pocket2048.bench import soak as soaking

    counts = soaking.run(options.actions, options.seed)
    _print_rows(
        "Simulated, with no failure", [(name, f"{n:,}") for name, n in sorted(counts.items())]
    )


def autoplay(options: Namespace) -> None:
    """Play whole games by following the hint."""
    from pocket2048.learn import autoplay as playing

    results = playing.play_games(options.games, options.seed, options.weights or Path(WEIGHTS))
    print(json.dumps(playing.summarise(results)) if options.json else playing.table(results))


def train(options: Namespace) -> None:
    """Train the hint's weights."""
    try:
        from pocket2048.learn import train as training
    except ModuleNotFoundError as error:
        raise UserError(f"Training needs {error.name}. Run: pip install numba") from None
    _require_place(options.out)
    options.out.write_bytes(training.encode(training.train(options.games, options.seed)))
    print(f"Wrote {options.out}. The game uses {WEIGHTS}.")


def _game(source: bool, circuitpython: Version | None = None) -> Files:
    if source:
        return game_files()
    if reason := compiler.mismatch(circuitpython) or compiler.obstacle():
        print(f"Note: using source, which starts more slowly, because {reason}.")
        return game_files()
    return compile_game(game_files())


def _drive_files(folder: Path | None, source: bool) -> Files:
    if folder is None:
        return _game(source) | {SETTINGS: read_if_there(FIRMWARE / SETTINGS)}
    files = read_folder(folder)
    if not any(name in files for name in ENTRY_POINTS):
        raise UserError(f"{folder} has no code.py. Put the game there with `pocket2048 bundle`.")
    return files


def _nvm(save: Path | None) -> nvm.Nvm:
    return nvm.kept_in(save) if save else nvm.Nvm()


def _script(options: Namespace) -> list[script.Step]:
    for picture in filter(None, (options.screenshot, options.record)):
        _require_place(picture)
    return script.parse_keys(options.keys)


def _require_place(path: Path) -> None:
    """Checked first, so that a long run is not wasted."""
    if not path.parent.is_dir() or path.is_dir():
        raise UserError(f"Cannot write {path}: name a file in a folder that exists.")


def _run_script(device: Device, steps: list[script.Step], options: Namespace) -> int:
    with device:
        device.on_console = lambda text: print(text, end="", flush=True)
        script.play(device, steps, options.gap, options.screenshot, options.record)
    return int(device.crashed)


def _print_rows(title: str, rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    print(title, *(f"  {name:{width}}  {value}" for name, value in rows), sep="\n")
