"""How long the hint and the review take on the emulated Pico."""

import json
from itertools import islice

from engine import Game
from engine.rules import SIZES
from pocket2048.bench import lab
from pocket2048.bench.lab import Row
from pocket2048.emulator.emulator import Emulator
from pocket2048.learn.autoplay import hinted_moves, load_network
from pocket2048.learn.players import CORNER_ORDER
from pocket2048.virtual.uf2 import Firmware

_POSITIONS = 60
_LONGEST_GAME = 4000
_LOST_GAMES = {3: 1, 4: 3, 5: 1, 6: 1}


def hints(firmware: Firmware) -> list[Row]:
    """On positions from all through a game that the hint plays."""
    rows = []
    for size in SIZES:
        game = Game(size, 1)
        seen = [game.cells for _ in islice(hinted_moves(game, load_network(size)), _LONGEST_GAME)]
        positions = [seen[n * len(seen) // _POSITIONS] for n in range(_POSITIONS)]
        listed = json.dumps([size, positions]).encode()
        with lab.start(firmware, "hints", extra={"positions.json": listed}) as device:
            lab.run_to_end(device)
            rows.append((f"One hint, {size}x{size}", lab.spread(lab.durations(device, "H"))))
    return rows


def reviews(firmware: Firmware) -> list[Row]:
    """Of a corner player's lost games, from the request to the first mistake, and to the end."""
    rows = []
    for size, games in _LOST_GAMES.items():
        seconds = []
        for seed in range(games):
            session, nvm = lab.session_with(Game(size, seed))
            while any(session.move(direction) for direction in CORNER_ORDER):
                session.commit()
            with lab.start(firmware, "probe", nvm) as device:
                end = _time_to_answer(device, 10_000)
                asked, found = (_first(device, tag) for tag in "HL")
                first = next(at for at in device.panel.changes if at > found) - asked
                seconds.append(f"{first / 1000:.1f} and {end / 1000:.1f} s")
        rows.append((f"Review's first mistake and end, {size}x{size}", ", ".join(seconds)))
    return rows


def first_hint(firmware: Firmware) -> list[Row]:
    """On an opening board, whose many empty cells make the widest search."""
    with lab.start(firmware, "probe", lab.session_with(Game(4, 1))[1]) as device:
        waited = _time_to_answer(device, 5000)
        return [
            ("First hint, loading included", f"{waited:.0f} ms"),
            (
                "Free heap with the hint, after a collection",
                f"{min(lab.numbers(device, 'K')) / 1000:.1f} KB",
            ),
            ("Longest collection pause with the hint", f"{max(lab.durations(device, 'G')):.1f} ms"),
        ]


def _first(device: Emulator, wanted: str) -> float:
    return next(at for at, tag, _ in device.probes if tag == wanted)


def _time_to_answer(device: Emulator, patience_ms: int) -> float:
    """Holds B, and returns the milliseconds from that request to the last changed pixel."""
    device.boot()
    device.run(3000)
    device.press("b", hold=700)
    device.run(patience_ms)
    lab.check(device)
    asked = _first(device, "H")
    # The panel is restarted in a later pause, so stop at the collection that follows the work.
    rested = next(at for at, tag, _ in device.probes if tag == "G" and at > asked)
    return max(at for at in device.panel.changes if at <= rested) - asked
