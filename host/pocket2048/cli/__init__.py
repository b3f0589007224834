"""The `pocket2048` command line."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pocket2048 import UserError
from pocket2048.cli import commands
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.script import MIN_GAP_MS


def main(argv: list[str] | None = None) -> int:
    options = build_parser().parse_args(argv)
    try:
        return int(options.command(options) or 0)
    except (UserError, OSError) as error:
        print(f"pocket2048: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("pocket2048", description="2048 for a CircuitPython handheld.")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(function: Callable[[argparse.Namespace], int | None]) -> Callable[..., Any]:
        text = function.__doc__
        sub = subparsers.add_parser(function.__name__, help=text, description=text)
        sub.set_defaults(command=function)
        return sub.add_argument

    add = command(commands.play)
    add("--board", metavar="NAME", help=f"{', '.join(BOARDS)}, or a board id (default: pico)")
    add("--terminal", action="store_true", help="play in the terminal")
    add("--headless", action="store_true", help="play --keys in virtual time, with no window")
    _script_options(add)

    add = command(commands.flash)
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself if left out")
    add("--dry-run", action="store_true", help="say what would be done, and change nothing")
    _source_option(add)

    add = command(commands.check)
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself if left out")

    add = command(commands.bundle)
    add("out", type=Path, metavar="OUT", help="a new folder, or a name that ends in .zip")
    _source_option(add)

    add = command(commands.emulate)
    _uf2_option(add)
    _source_option(add)
    _script_options(add)

    add = command(commands.bench)
    _uf2_option(add)
    add("--moves", type=_at_least(2), help="play only this many moves of the recorded game")

    add = command(commands.endure)
    _uf2_option(add)
    add("--moves", type=_at_least(200), default=1200, help="default: %(default)s")

    add = command(commands.soak)
    add("--actions", type=_at_least(1), default=200_000, help="default: %(default)s")
    add("--seed", type=int, default=1, help="default: %(default)s")

    add = command(commands.autoplay)
    add("--games", type=_at_least(1), default=20, help="default: %(default)s")
    add("--seed", type=int, default=1, help="of the first game (default: %(default)s)")
    add("--weights", type=Path, metavar="FILE", help="default: the shipped weights")
    add("--json", action="store_true", help="print JSON instead of a table")

    add = command(commands.train)
    add("--games", type=_at_least(1), default=100_000, help="default: %(default)s")
    add("--seed", type=_at_least(0), default=1, help="default: %(default)s")
    add("--out", type=Path, default="weights.bin", metavar="FILE", help="default: %(default)s")
    return parser


def _script_options(add: Callable[..., Any]) -> None:
    add("--keys", default="", help='for example "left up b wait:500 hold:down"')
    add("--gap", type=_at_least(MIN_GAP_MS), default=300, metavar="MS", help="from press to press")
    add("--seed", type=int, help="seeds the virtual hardware's randomness")
    add("--screenshot", type=Path, metavar="PNG", help="taken once the screen has settled")
    add("--record", type=Path, metavar="GIF", help="film the run")
    add("--drive", type=Path, metavar="DIR", help="run exactly what is in this folder")
    add("--save", type=Path, metavar="FILE", help="keep the nvm in this file")


def _source_option(add: Callable[..., Any]) -> None:
    add("--source", action="store_true", help="use .py files instead of compiled .mpy files")


def _uf2_option(add: Callable[..., Any]) -> None:
    image = os.environ.get("CIRCUITPYTHON_UF2") or None
    add("--uf2", type=Path, default=image, metavar="FILE", help="default: $CIRCUITPYTHON_UF2")


def _at_least(least: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}, not {text}")
        return int(text)

    return integer
