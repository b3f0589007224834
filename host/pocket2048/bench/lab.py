"""Emulated Picos set up for measuring, and the reading of their reports."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from engine import Game
from engine.rules import DIRECTIONS
from engine.session import Session
from engine.slot import Slot
from pocket2048 import UserError
from pocket2048.drive.files import SETTINGS, Files
from pocket2048.drive.game import compile_game, game_files
from pocket2048.emulator.emulator import Emulator
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.nvm import Nvm, open_session
from pocket2048.virtual.uf2 import Firmware

Row = tuple[str, str]
_PROGRAMS = ("hints", "turns")
_HERE = Path(__file__).parent
_MEASURED = ("raspberry_pi_pico", "hack_club_sprig", "pimoroni_picosystem")
# The least heap that the game is tested in. A PyBadge should start with about 150 KB.
SMALL_HEAP = 145_000
_USUAL_STACK = 2048


def heap_taken_away(size: int) -> str:
    """A line for settings.toml that gives this much of the heap to Python's call stack instead."""
    return f"CIRCUITPY_PYSTACK_SIZE = {_USUAL_STACK + max(0, size)}\n"


def probed(code: bytes, modules: str) -> bytes:
    """This code.py, importing the modules once the game has started, so that it starts as usual."""
    return code.replace(b"    app.run()", f"    import {modules}\n    app.run()".encode())


def recorded_game() -> tuple[int, list[str]]:
    """The seed and moves of a game that the hint played to 2048."""
    record = json.loads((_HERE / "game.json").read_text())
    by_initial = {direction[0]: direction for direction in DIRECTIONS}
    return record["seed"], [by_initial[initial] for initial in "".join(record["moves"])]


def session_with(game: Game) -> tuple[Session, Nvm]:
    """A save of this game, as the device would have made it."""
    nvm = Nvm()
    session = open_session(nvm, seed=0)
    session.slot = Slot(game, session.slot.records())
    session.remember("has_a", 1)
    session.remember("has_b", 1)
    session.journal.rewrite()
    nvm.erases = 0
    return session, nvm


def start(
    firmware: Firmware,
    module: str,
    nvm: Nvm | None = None,
    source: bool = False,
    heap: int | None = None,
    extra: Files | None = None,
) -> Emulator:
    """The drive as `flash` leaves it, and a `module` of device/ that watches the game.

    Those that are programs themselves run instead of it.
    """
    if firmware.board.id not in _MEASURED:
        raise UserError("Measurements need the image for the Pico, the Sprig or the PicoSystem.")
    files = game_files() | {
        path.name: path.read_bytes() for path in (_HERE / "device").glob("*.py")
    }
    files = files if source else compile_game(files)
    files |= extra or {}
    program = f"import {module}\n".encode()
    if module == "report":
        program += b"report.report('B')\n" + files["code.py"]
    elif module not in _PROGRAMS:
        program = probed(files["code.py"], module)
    files["code.py"] = program
    if heap:
        files[SETTINGS] = heap_taken_away(free_heap(firmware) - heap).encode()
    return Emulator(firmware, files, rig_for(firmware.board, files), nvm, seed=1)


def free_heap(firmware: Firmware) -> int:
    """When code.py starts. An image with modules left out has more, and hides faults."""
    return int(_printed(firmware, "__import__('gc').mem_free()"))


def boot_out_of(firmware: Firmware) -> bytes:
    """The boot_out.txt that this image writes."""
    return bytes.fromhex(_printed(firmware, "open('boot_out.txt', 'rb').read().hex()"))


def _printed(firmware: Firmware, expression: str) -> str:
    files = {"code.py": f"print('Answer', {expression})".encode()}
    with Emulator(firmware, files, rig_for(firmware.board, game_files()), None, seed=1) as device:
        run_to_end(device)
        return device.console.rpartition("Answer")[2].split()[0]


def starting_heap(firmware: Firmware, heap: int | None = None) -> Row:
    return "Free heap when code.py starts", f"{(heap or free_heap(firmware)) / 1000:.1f} KB"


def run_to_end(device: Emulator) -> None:
    while not device.finished:
        device.run(1000)
    check(device)


def check(device: Emulator) -> None:
    if device.crashed or "memory" in device.console:
        raise UserError(f"The firmware failed:\n{device.console}")


def numbers(device: Emulator, tag: str) -> list[int]:
    return [number for _, found, number in device.probes if found == tag]


def spans(device: Emulator, tag: str) -> list[tuple[float, float]]:
    """From each capital `tag` to the next small one."""
    found, start = [], 0.0
    for at, seen, _ in device.probes:
        if seen == tag:
            start = at
        elif seen == tag.lower():
            found.append((start, at))
    return found


def durations(device: Emulator, tag: str) -> list[float]:
    return [end - start for start, end in spans(device, tag)]


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(times: list[float]) -> str:
    return (
        f"mean {fmean(times):.1f} ms, p95 {percentile(times, 95):.1f} ms, worst {max(times):.1f} ms"
    )
