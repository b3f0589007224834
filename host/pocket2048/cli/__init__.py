"""The `pocket2048` command line."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine import VERSION
from engine.rules import SIZES
from engine.slot import LAST_DEAL
from pocket2048 import UserError
from pocket2048.cli import installing, measuring, playing, saves
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.script import LONGEST_MS, MIN_GAP_MS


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
    parser = argparse.ArgumentParser(
        "pocket2048",
        description="2048 for a CircuitPython handheld.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pocket2048 {VERSION}")
    group = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for declare in (_playing, _installing, _saves):
        declare(group)
    for_owners = set(group.choices)
    _measuring(group)
    parser.epilog = "commands for developers:" + "".join(
        f"\n    {name:11}{command.description}"
        for name, command in group.choices.items()
        if name not in for_owners
    )
    return parser


def _command(
    group: Any, function: Callable[[argparse.Namespace], int | None]
) -> Callable[..., Any]:
    """Returns what adds an argument to it."""
    text = function.__doc__
    # argparse lists only the commands that have `help`. The developers' go under their own heading.
    listed = {} if function.__module__ == measuring.__name__ else {"help": text}
    parser: argparse.ArgumentParser = group.add_parser(
        function.__name__, description=text, **listed
    )
    parser.set_defaults(command=function)
    return parser.add_argument


def _playing(group: Any) -> None:
    add = _command(group, playing.play)
    add("--board", metavar="NAME", help=f"{', '.join(BOARDS)}, or a board id (default: pico)")
    add("--deal", type=_within(1, LAST_DEAL), metavar="N", help="start this numbered deal")
    add("--terminal", action="store_true", help="play in the terminal")
    add("--headless", action="store_true", help="play --keys in virtual time, with no window")
    _script_options(add)

    add = _command(group, playing.emulate)
    _uf2_option(add)
    _source_option(add)
    _script_options(add)


def _installing(group: Any) -> None:
    for command in (installing.flash, installing.check, installing.uninstall):
        add = _command(group, command)
        add("drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself if left out")
        if command is not installing.check:
            add("--dry-run", action="store_true", help="say what would be done, and change nothing")
            add("--verbose", action="store_true", help="list every file")
        if command is installing.flash:
            _source_option(add)

    add = _command(group, installing.bundle)
    add("out", type=Path, metavar="OUT", help="a new folder, or a name that ends in .zip or .uf2")
    add("--uf2", type=Path, metavar="FILE", help="CircuitPython's image, to go into a .uf2")
    add("--settings", type=Path, metavar="FILE", help="to become the .uf2's settings.toml")
    _source_option(add)


def _saves(group: Any) -> None:
    save = group.add_parser("save", help="Back up, restore or show a save.")
    actions = save.add_subparsers(title="actions", metavar="ACTION", required=True)
    for action in (saves.backup, saves.restore, saves.show, saves.review):
        add = _command(group if action is saves.review else actions, action)
        add("file", type=Path, metavar="FILE", help="a save, as `play --save` keeps it")
        if action in (saves.backup, saves.restore):
            add("--port", help="the board's serial port; found by itself if left out")
        else:
            add("--json", action="store_true", help="print JSON")
        if action is saves.backup:
            add("--force", action="store_true", help="replace FILE if it exists")
        if action is saves.review:
            add("--size", type=int, choices=SIZES, help="default: the game in play")


def _measuring(group: Any) -> None:
    usual = "default: %(default)s"
    add = _command(group, measuring.bench)
    _uf2_option(add)
    add(
        "--moves", type=_within(2, 1_000_000), help="play only this many moves of the recorded game"
    )

    add = _command(group, measuring.endure)
    _uf2_option(add)
    add("--moves", type=_within(200, 100_000), default=1200, help=usual)
    add("--small-heap", action="store_true", help="leave the game only 145 KB of heap")

    add = _command(group, measuring.soak)
    add("--actions", type=_within(1, 100_000_000), default=200_000, help=usual)
    add("--seed", type=int, default=1, help=usual)

    add = _command(group, measuring.autoplay)
    add("--size", type=int, choices=SIZES, default=4, help=usual)
    add("--games", type=_within(1, 100_000), default=20, help=usual)
    add("--seed", type=int, default=1, help=f"of the first game ({usual})")
    add("--moves", type=_within(1, 100_000_000), help="stop each game here (on 6x6: 10,000)")
    add("--player", choices=("hint", "corner", "random"), default="hint", help=usual)
    add("--weights", type=Path, metavar="FILE", help="default: the shipped weights")
    add("--json", action="store_true", help="print JSON instead of a table")

    add = _command(group, measuring.trial)
    add("--size", type=int, choices=SIZES, default=4, help=usual)
    add("--games", type=_within(1, 100_000), default=200, help=usual)
    add("--seed", type=int, default=1, help=f"of the first game ({usual})")

    add = _command(group, measuring.train)
    # 6 is not offered, but is let through so that `train` can say why.
    add("--size", type=int, choices=SIZES, default=4, metavar="{3,4,5}", help=usual)
    add("--games", type=_within(1, 50_000_000), help="default: as many as the shipped file had")
    add("--seed", type=_within(0, 2**128), default=1, help=usual)
    add("--out", type=Path, metavar="FILE", help="default: the shipped file's name, in this folder")


def _script_options(add: Callable[..., Any]) -> None:
    add("--keys", default="", help='for example "left up b wait:500 hold:down"')
    add(
        "--gap",
        type=_within(MIN_GAP_MS, LONGEST_MS),
        default=300,
        metavar="MS",
        help="from press to press",
    )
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


def _within(least: int, most: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not least <= int(text) <= most:
            limit = f"at least {least}" if int(text) < least else f"at most {most:,}"
            raise argparse.ArgumentTypeError(f"must be {limit}, not {text}")
        return int(text)

    return integer
