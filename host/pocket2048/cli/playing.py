"""The commands that run the firmware. Each imports its own engine, so that the rest start fast."""

import os
import random
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from pocket2048 import FIRMWARE, UserError, require_yes
from pocket2048.cli.installing import chosen_form, chosen_image
from pocket2048.drive.files import (
    BOOT_OUT,
    ENTRY_POINTS,
    SETTINGS,
    Files,
    identify,
    read_drive,
    read_if_there,
)
from pocket2048.paths import data_folder, require_distinct, require_place
from pocket2048.sim.simulator import Simulator
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual import nvm, save_file, script
from pocket2048.virtual.boards import board_for, find_board
from pocket2048.virtual.device import Device
from pocket2048.virtual.rig import Rig
from pocket2048.virtual.uf2 import read_uf2


def play(options: Namespace) -> int:
    files = _drive_files(options.drive, source=True)
    board = board_for(identify(files.get(BOOT_OUT, b""))[1])
    rig = rig_for(find_board(options.board) if options.board else board, files)
    if rig.caveat:
        print(rig.caveat, file=sys.stderr)
    if options.headless:
        steps = _script(options)
        with (
            _nvm(options.save, options.deal) as memory,
            _simulator(files, rig, memory, options.seed or 0) as device,
        ):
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
    save = options.save or data_folder() / "save.bin"
    seed = random.getrandbits(32) if options.seed is None else options.seed
    with _nvm(save) as memory:
        if options.deal:
            if (slot := nvm.peek_session(memory).slot).begun:
                print(
                    f"Deal {options.deal} replaces your game, which has {slot.game.score} points."
                )
                require_yes()
            _start_deal(memory, options.deal, save)
        with _simulator(files, rig, memory, seed) as device:
            if windowed:
                device.on_console = sys.stdout.write
                window.Window(device).run()
            else:
                terminal.run(device)
                print(device.console, end="")
    return int(device.crashed)


def emulate(options: Namespace) -> int:
    from pocket2048.drive.fat import files_in
    from pocket2048.emulator.emulator import Emulator, node_command

    if not (options.uf2 or options.board) and os.environ.get("CIRCUITPYTHON_UF2"):
        options.uf2 = Path(os.environ["CIRCUITPYTHON_UF2"])
    if not options.uf2:
        # Nothing is fetched for an emulator that cannot run.
        node_command()
    options.uf2 = chosen_image(options.board, options.uf2, ("RP2040",))
    firmware, steps = read_uf2(options.uf2), _script(options)
    as_it_is = firmware.drive and not (options.drive or options.source)
    if as_it_is:
        files = files_in(firmware.drive, firmware.board.drive_size)
    else:
        files = _drive_files(options.drive, options.source)
    rig = rig_for(firmware.board, files)
    with (
        _nvm(options.save) as memory,
        Emulator(firmware, None if as_it_is else files, rig, memory, options.seed or 0) as device,
    ):
        return _run_script(device, steps, options)


def _drive_files(folder: Path | None, source: bool) -> Files:
    if folder is None:
        return chosen_form(source) | {SETTINGS: read_if_there(FIRMWARE / SETTINGS)}
    files = read_drive(folder)
    if not any(name in files for name in ENTRY_POINTS):
        raise UserError(f"{folder} has no code.py. Put the game there with `pocket2048 bundle`.")
    return files


@contextmanager
def _simulator(files: Files, rig: Rig, memory: nvm.Nvm, seed: int) -> Iterator[Simulator]:
    """Leaving is not a power cut, even by Ctrl-C: the game gets the chance to save."""
    with Simulator(files, rig, memory, seed) as device:
        try:
            yield device
        finally:
            device.quit()


@contextmanager
def _nvm(save: Path | None, deal: int | None = None) -> Iterator[nvm.Nvm]:
    with save_file.kept_in(save) if save else nullcontext(nvm.Nvm()) as memory:
        if deal:
            _start_deal(memory, deal, save)
        yield memory


def _start_deal(memory: nvm.Nvm, deal: int, save: Path | None) -> None:
    session = nvm.open_session(memory)
    if session.problem:
        raise UserError(f"{save} was saved by a newer Pocket 2048, so no deal can start in it.")
    if session.journal.was_damaged:
        # The deal is saved before the firmware starts, which leaves it no damage to tell of.
        print("Part of the save was damaged")
    session.new_game(deal)
    session.commit()
    if session.slot.previous:
        print(f"Deal {deal} has replaced your game. To get that back, undo before you move.")


def _script(options: Namespace) -> list[script.Step]:
    for picture in filter(None, (options.screenshot, options.record)):
        require_place(picture)
    names = ("save", "screenshot", "record", "uf2")
    require_distinct(**{name: vars(options).get(name) for name in names})
    return script.parse_keys(options.keys)


def _run_script(device: Device, steps: list[script.Step], options: Namespace) -> int:
    device.on_console = lambda text: print(text, end="", flush=True)
    script.play(device, steps, options.gap, options.screenshot, options.record)
    return int(device.crashed)
