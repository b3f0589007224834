"""Plays moves on the emulated firmware, and times their frames."""

import random
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from engine import Game
from pocket2048 import UserError
from pocket2048.bench import lab
from pocket2048.emulator.emulator import Emulator
from pocket2048.virtual.device import BOUNCE_MS
from pocket2048.virtual.uf2 import Firmware

_GAP_MS = (250, 350)


@dataclass
class Slides:
    """Times are in milliseconds. Frames in which nothing moved are left out."""

    latencies: list[float] = field(default_factory=list)
    landings: list[float] = field(default_factory=list)
    frames: list[float] = field(default_factory=list)
    frame_counts: list[int] = field(default_factory=list)
    wire: list[float] = field(default_factory=list)
    allocated_in_slide: list[int] = field(default_factory=list)
    allocated_per_move: list[int] = field(default_factory=list)
    free: list[int] = field(default_factory=list)
    collections: list[float] = field(default_factory=list)

    def __add__(self, other: "Slides") -> "Slides":
        return Slides(**{name: mine + vars(other)[name] for name, mine in vars(self).items()})


def measure(firmware: Firmware, game: Game, moves: list[str], tick: Callable[[], object]) -> Slides:
    result = Slides()
    with lab.start(firmware, "probe", lab.session_with(game)[1]) as device:
        _play(device, moves, result, tick)
        _read_frames(device, result)
    if (played := len(result.frame_counts)) != len(moves):
        raise UserError(f"{len(moves)} moves were pressed, but {played} were played.")
    return result


def _play(device: Emulator, moves: list[str], result: Slides, tick: Callable[[], object]) -> None:
    chance = random.Random(1)
    device.boot()
    device.run(3000)
    for direction in moves:
        closed_at, seen = device.now, len(device.panel.changes)
        device.press(direction, bounce=chance.uniform(0, BOUNCE_MS))
        device.run(chance.uniform(*_GAP_MS) * (2 if device.rig.display.is_colour else 1))
        lab.check(device)
        result.latencies.append(device.panel.changes[seen] - closed_at)
        landed = next(at for at, tag, _ in reversed(device.probes) if tag == "s")
        result.landings.append(landed - closed_at)
        tick()


def _read_frames(device: Emulator, result: Slides) -> None:
    ends = [end for end, _ in device.transfers]
    start = 0.0
    for at, tag, _ in device.probes:
        if tag == "S":
            result.frame_counts.append(0)
        elif tag == "F":
            start = at
        elif tag == "f":
            sent = device.transfers[bisect_left(ends, start) : bisect_left(ends, at)]
            if sent:
                result.frame_counts[-1] += 1
                result.frames.append(at - start)
                result.wire.append(sum(duration for _, duration in sent))
    before, after = lab.numbers(device, "S"), lab.numbers(device, "s")
    result.allocated_in_slide = [end - begin for begin, end in zip(before, after, strict=True)]
    heap = [(tag, used) for _, tag, used in device.probes if tag in "cC"]
    result.allocated_per_move = [b[1] - a[1] for a, b in pairwise(heap) if a[0] + b[0] == "cC"]
    result.free = lab.numbers(device, "M")
    result.collections = lab.durations(device, "G")
