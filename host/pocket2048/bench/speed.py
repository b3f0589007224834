"""`pocket2048 bench`: how fast and how small the firmware is on the emulated Pico."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, median

from tqdm import tqdm

from engine import Game
from engine.save.journal import AppendingJournal
from engine.save.log import MAX_STEPS
from pocket2048.bench import coaching, lab, slides
from pocket2048.bench.lab import Row, percentile, spread
from pocket2048.virtual.device import TAP_MS
from pocket2048.virtual.nvm import SIZE
from pocket2048.virtual.uf2 import Firmware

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
    with lab.start(firmware, "report", nvm) as device:
        # Every byte of the screen is sent twice: blank, and then the game.
        while device.panel.data_bytes < 2048 and not device.finished:
            device.run(1)
        shown = device.now
        device.press(moves[late + MAX_STEPS], bounce=0)
        saved = bytes(nvm.contents)
        while nvm.contents == saved and device.now < shown + 5000:
            device.run(1)
        played = device.now
        device.run(5000)
        lab.check(device)
        started, idle = device.probes[0][0], device.idle_time
        device.run(10_000)
        busy = 1 - (device.idle_time - idle) / 10_000
        device.press("b", TAP_MS, bounce=0)
        released = device.now + TAP_MS
        device.run(500)
        menu = device.panel.changes[-1] - released
    with lab.start(firmware, "report", nvm, source=True) as device:
        device.boot()
        lab.check(device)
        began = device.probes[0][0]
        last = device.panel.changes[-1] - began
    return [
        ("From source, to the game", f"{last:.0f} ms"),
        ("First line of code.py to a playable saved game", f"{shown - started:.0f} ms"),
        ("  a press at that instant is played and saved within", f"{played - shown:.0f} ms"),
        ("Release of B to the whole menu", f"{menu:.0f} ms"),
        ("CPU busy, from five seconds after a press", f"{busy:.1%}"),
    ]


def engine_turns(firmware: Firmware, seed: int, moves: list[str]) -> list[Row]:
    with lab.start(firmware, "turns", game_json=json.dumps([seed, moves]).encode()) as device:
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
