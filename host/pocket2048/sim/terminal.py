"""The simulator in a terminal, which reports keys but not their release."""

import os
import sys
import time
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from blessed import Terminal
from PIL import Image, ImageOps

from pocket2048.sim.keys import HOLDS, KEYS
from pocket2048.sim.simulator import Simulator

_HELP = "Arrows/WASD/HJKL: move  Z/Enter: A  X/Esc: B  T: hint  M: hold right  ^C: quit"
_TAP_MS, _REST_MS = 30, 25
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def as_text(image: Image.Image, columns: int, rows: int) -> list[str]:
    """Half blocks where they fit, and otherwise braille, which takes a quarter of the room."""
    if image.mode != "1":
        image = ImageOps.contain(image, (min(2 * columns, image.width), 4 * rows))
    # Any tile's number is on the other side of mid-grey from its ground.
    image = image.convert("1", dither=Image.Dither.NONE)

    def lit(x: int, y: int) -> bool:
        return x < image.width and y < image.height and bool(image.getpixel((x, y)))

    if columns >= image.width and rows >= image.height // 2:
        return [
            "".join(" ▀▄█"[lit(x, y) + 2 * lit(x, y + 1)] for x in range(image.width))
            for y in range(0, image.height, 2)
        ]
    return [
        "".join(
            chr(0x2800 + sum(lit(x + dx, y + dy) << i for i, (dx, dy) in enumerate(_BRAILLE_DOTS)))
            for x in range(0, image.width, 2)
        )
        for y in range(0, image.height, 4)
    ]


def in_colour(image: Image.Image, columns: int, rows: int, terminal: Terminal) -> list[str]:
    """Half blocks, each of two coloured pixels. The picture shrinks to fit."""
    scale = min(1, columns / image.width, 2 * rows / image.height)
    width, lines = max(1, int(image.width * scale)), max(1, int(image.height * scale / 2))
    pixels = image.resize((width, 2 * lines), Image.Resampling.BOX).tobytes()
    colours = [pixels[at : at + 3] for at in range(0, len(pixels), 3)]

    def line(top: int) -> str:
        pairs = zip(colours[top : top + width], colours[top + width : top + 2 * width], strict=True)
        runs = (_pen(terminal, *pair) + "▀" * len(list(run)) for pair, run in groupby(pairs))
        return "".join(runs) + str(terminal.normal)

    return [line(top) for top in range(0, len(colours), 2 * width)]


@lru_cache(maxsize=1 << 16)
def _pen(terminal: Terminal, upper: bytes, lower: bytes) -> str:
    """Cached: a terminal with few colours makes blessed search for the nearest."""
    return f"{terminal.color_rgb(*upper)}{terminal.on_color_rgb(*lower)}"


def run(device: Simulator) -> None:
    # If blessed saw this, it would not move the cursor either.
    has_colour = not os.environ.pop("NO_COLOR", "") and device.rig.display.is_colour
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    terminal = Terminal()
    shown = None
    free_at = 0.0
    with (
        terminal.fullscreen(),
        terminal.cbreak(),
        terminal.hidden_cursor(),
        suppress(KeyboardInterrupt),
    ):
        last = time.monotonic()
        while not device.finished:
            keystroke = terminal.inkey(timeout=0.015)
            key = (keystroke.name or keystroke).removeprefix("KEY_").lower()
            button, hold = HOLDS.get(key, (KEYS.get(key, ""), _TAP_MS))
            if button in device.rig.controls:
                start = max(free_at, device.now)
                device.press(button, hold, delay=start - device.now)
                free_at = start + hold + _REST_MS
            elapsed, last = time.monotonic() - last, time.monotonic()
            device.run(min(elapsed * 1000, 100))
            view = device.upright_image(), terminal.width, terminal.height - 1
            if view != shown:
                shown = view
                picture = in_colour(*view, terminal) if has_colour else as_text(*view)
                lines = (line + terminal.clear_eol for line in [*picture, _HELP])
                print(terminal.home + "\n".join(lines), end=terminal.clear_eos, flush=True)
