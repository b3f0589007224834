"""`pocket2048 bench`: how fast and how small the firmware is on the emulated Pico."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, median

from tqdm import tqdm

from engine import Game
from engine.rules import DIRECTIONS
from engine.save.journal import AppendingJournal
from engine.save.log import MAX_STEPS
from pocket2048.bench import coaching, lab, slides
from pocket2048.bench.lab import Row, percentile, spread
from pocket2048.drive.files import BOOT_OUT, SETTINGS
from pocket2048.drive.game import game_files
from pocket2048.drive.settings_file import NO_SAFE_MODE_DELAY
from pocket2048.emulator.emulator import Emulator
from pocket2048.sim.simulator import Simulator
from pocket2048.virtual.device import TAP_MS
from pocket2048.virtual.nvm import SIZE, Nvm
from pocket2048.virtual.uf2 import Firmware

_PATIENCE_MS = 20_000
_TWELVE_TILES = {
    "2 to 4096": [[0, 2, 4, 8], [0, 16, 32, 64], [0, 128, 256, 512], [0, 1024, 2048, 4096]],
    "all framed": [[0, 8, 16, 32], [0, 64, 128, 256], [0, 8, 16, 32], [0, 64, 128, 256]],
}


def run(firmware: Firmware, limit: int | None) -> list[Row]:
    """With a `limit`, plays that many moves from the middle of the recorded game."""
    seed, moves = lab.recorded_game()
    count = min(limit or len(moves), len(moves))
    first = (len(moves) - count) // 2
    with ThreadPoolExecutor(2) as pool, tqdm(total=count, unit="move", disable=None) as progress:

        def play(start: int, stop: int) -> slides.Slides:
            game = Game(4, seed)
            for direction in moves[:start]:
                game.move(direction)
            return slides.measure(firmware, game, moves[start:stop], progress.update)

        middle = first + count // 2
        halves = [pool.submit(play, first, middle), pool.submit(play, middle, first + count)]
        others = [pool.submit(twelve_tiles, firmware)]
        # A colour board runs the same engine, so only its drawing is measured.
        if not firmware.board.display:
            others.append(pool.submit(engine_turns, firmware, seed, moves[: first + count]))
            others += [pool.submit(measure, firmware) for measure in _MEASURES]
        rows = [lab.starting_heap(firmware)]
        rows += game_rows(halves[0].result() + halves[1].result())
        return rows + [row for other in others for row in other.result()]


def game_rows(game: slides.Slides) -> list[Row]:
    frames, latencies = game.frames, game.latencies
    collected = sum(change < 0 for change in game.allocated_in_slide)
    return [
        ("Recorded game", f"{len(latencies)} moves, {len(frames)} slide frames"),
        (
            "Switch closure to first changed pixel",
            f"median {median(latencies):.1f} ms, p99 {percentile(latencies, 99):.1f} ms",
        ),
        ("Switch closure until the tiles have landed", f"median {median(game.landings):.0f} ms"),
        ("Slide frame", spread(frames)),
        (
            "Frames per slide",
            f"mean {fmean(game.frame_counts):.1f}, fewest {min(game.frame_counts)}",
        ),
        ("Share of a frame on the wire", f"{sum(game.wire) / sum(frames):.0%}"),
        ("Allocated during a slide", f"median {median(game.allocated_in_slide):.0f} bytes"),
        ("Slides interrupted by a collection", str(collected)),
        ("Allocated per move", f"median {median(game.allocated_per_move or [0]):.0f} bytes"),
        ("Lowest free heap in play", f"{min(game.free) / 1000:.1f} KB"),
        ("Longest collection pause in play", f"{max(game.collections):.1f} ms"),
    ]


def twelve_tiles(firmware: Firmware) -> list[Row]:
    rows = []
    for name, tiles in _TWELVE_TILES.items():
        columns = [list(column) for column in zip(*tiles, strict=True)]
        for direction, position in (("left", tiles), ("up", columns)):
            game = Game.from_rows(position, 1)
            game.score = 20_000
            move = slides.measure(firmware, game, [direction], lambda: None)
            rows.append(
                (
                    f"Twelve tiles, {name}, {direction}",
                    f"{len(move.frames)} frames (mean {fmean(move.frames):.0f} ms, worst "
                    f"{max(move.frames):.0f} ms), landed in {move.landings[0]:.0f} ms",
                )
            )
    return rows


def starting_and_waiting(firmware: Firmware) -> list[Row]:
    seed, moves = lab.recorded_game()
    session, nvm = lab.session_with(Game(4, seed))
    assert isinstance(session.journal, AppendingJournal)
    # The slowest start: a nearly full log that ends just before a checkpoint is due.
    late = len(moves) - MAX_STEPS - 2
    for direction in moves[:late]:
        session.move(direction)
        session.commit()
    while len(nvm.contents.rstrip(b"\xff")) < SIZE - 220 - 2 * MAX_STEPS:
        session.journal.checkpoint()
    session.journal.checkpoint()
    for direction in moves[late : late + MAX_STEPS]:
        session.move(direction)
        session.commit()
    save, direction = bytes(nvm.contents), moves[late + MAX_STEPS]
    # CircuitPython writes this file at its first start, which takes a second longer.
    boot_out = lab.boot_out_of(firmware)
    with lab.start(firmware, "report", Nvm(save), extra={BOOT_OUT: boot_out}) as device:
        shown, played = _picture_and_first_press(device, direction)
        device.run(5000)
        started, idle = device.probes[0][0], device.idle_time
        device.run(10_000)
        busy = 1 - (device.idle_time - idle) / 10_000
        after_a_pause = [_time_to_pixel(device, way, n) for n, way in enumerate(DIRECTIONS * 5)]
        device.press("b", TAP_MS, bounce=0)
        released = device.now + TAP_MS
        device.run(500)
        menu = device.panel.changes[-1] - released
    with lab.start(firmware, "report", Nvm(save), source=True) as device:
        times = [at - device.probes[0][0] for at in _picture_and_first_press(device, direction)]
    quick = {SETTINGS: NO_SAFE_MODE_DELAY, BOOT_OUT: boot_out}
    with lab.start(firmware, "report", Nvm(save), extra=quick) as device:
        at_once = _picture_and_first_press(device, direction)[0]
    return [
        ("code.py to the saved game's picture", f"{shown - started:.0f} ms"),
        ("  and to a press, made then, played and saved", f"{played - started:.0f} ms"),
        ("  the same two from source", f"{times[0]:.0f} ms, {times[1]:.0f} ms"),
        ("Power-on to the picture", f"{shown:.0f} ms, or {at_once:.0f} with no safe-mode delay"),
        ("Press after a pause to first changed pixel", f"median {median(after_a_pause):.1f} ms"),
        ("Release of B to the whole menu", f"{menu:.0f} ms"),
        ("CPU busy, from five seconds after a press", f"{busy:.1%}"),
    ]


def _picture_and_first_press(device: Emulator, direction: str) -> tuple[float, float]:
    """When the whole game is first on the screen, and when a press made then has been saved."""
    saved = bytes(device.nvm.contents)
    with Simulator(game_files(), device.rig, Nvm(saved), seed=1) as simulated:
        simulated.boot()
        picture = simulated.panel.image()
    while device.panel.image() != picture and device.now < _PATIENCE_MS:
        device.run(1)
    shown = device.now
    device.press(direction, bounce=0)
    while device.nvm.contents == saved and device.now < _PATIENCE_MS:
        device.run(1)
    lab.check(device)
    return shown, device.now


def _time_to_pixel(device: Emulator, direction: str, extra_wait: int) -> float:
    """The handheld naps for longer once nobody has pressed anything for a few seconds."""
    closed_at, seen = device.now, len(device.panel.changes)
    device.press(direction, bounce=0)
    # The extra wait makes the presses fall in different parts of a nap.
    device.run(5000 + extra_wait)
    return device.panel.changes[seen] - closed_at


def engine_turns(firmware: Firmware, seed: int, moves: list[str]) -> list[Row]:
    with lab.start(
        firmware, "turns", extra={"game.json": json.dumps([seed, moves]).encode()}
    ) as device:
        lab.run_to_end(device)
        turns = lab.durations(device, "T")
    return [
        ("One engine turn", f"mean {fmean(turns):.2f} ms, p95 {percentile(turns, 95):.2f} ms"),
    ]


_MEASURES = (
    starting_and_waiting,
    coaching.first_hint,
    coaching.hints,
    coaching.reviews,
)
