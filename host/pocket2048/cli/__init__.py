"""The `pocket2048` command line. A command's module is imported only when it is run."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from engine import VERSION
from engine.rules import SIZES
from engine.slot import LAST_DEAL
from pocket2048 import FIRMWARE, UserError, in_words
from pocket2048.virtual import LONGEST_MS, MIN_GAP_MS
from pocket2048.virtual.boards import BOARDS

_SAVE = "a save, as `play --save` keeps it"
# What the extra named "emulator" installs.
_EMULATOR_PACKAGES = ("rp2040py", "pyfatfs", "pkg_resources")


def main(argv: list[str] | None = None) -> int:
    options = build_parser().parse_args(argv)
    # On Windows, a pipe cannot take every character of a name.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        return _run(options)
    except (UserError, OSError) as error:
        message = in_words(error) if isinstance(error, OSError) else error
        print(f"pocket2048: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(options: argparse.Namespace) -> int:
    module, function = options.command.split(".")
    if function in ("play", "emulate", "flash", "bundle"):
        _note_another_checkout()
    try:
        return int(getattr(import_module(f"{__name__}.{module}"), function)(options) or 0)
    except ModuleNotFoundError as error:
        if str(error.name).split(".")[0] not in _EMULATOR_PACKAGES:
            raise
        raise UserError(
            'The emulator is an extra. Install it with: pip install "pocket2048[emulator]"'
        ) from None


def _note_another_checkout() -> None:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "host/pocket2048").is_dir() and not folder.samefile(FIRMWARE):
            print(
                f"Note: this uses the game in {FIRMWARE}, and not any edits in {folder}.\n"
                f'To use those, run: pip install -e "{folder}"',
                file=sys.stderr,
            )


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


def _command(group: Any, function: str, text: str) -> Callable[..., Any]:
    """`function` is "module.name", in this package. Returns what adds an argument to it."""
    module, name = function.split(".")
    # argparse lists only the commands that have `help`. The developers' go under their own heading.
    listed = {} if module == "measuring" else {"help": text}
    parser: argparse.ArgumentParser = group.add_parser(name, description=text, **listed)
    parser.set_defaults(command=function)
    return parser.add_argument


def _playing(group: Any) -> None:
    add = _command(group, "playing.play", "Play the firmware in the simulator.")
    add("--board", metavar="NAME", help=f"{', '.join(BOARDS)}, or a board id (default: pico)")
    add("--deal", type=_within(1, LAST_DEAL), metavar="N", help="start this numbered deal")
    add("--terminal", action="store_true", help="play in the terminal")
    add("--headless", action="store_true", help="play --keys in virtual time, with no window")
    _script_options(add)

    text = "Run the firmware on real CircuitPython, on an emulated RP2040."
    add = _command(group, "playing.emulate", text)
    _image_options(add, "(default: $CIRCUITPYTHON_UF2, or else the Pico's)")
    _source_option(add)
    _script_options(add)


def _installing(group: Any) -> None:
    text = "Put the game on a board, and CircuitPython first if it is in its bootloader."
    add = _command(group, "installing.flash", text)
    _drive_option(add)
    _image_options(add, "if it is in its bootloader")
    add("--yes", action="store_true", help="replace its firmware without asking")
    _change_options(add)
    _source_option(add)

    text = "Report what the device would misread or miss on a drive."
    _drive_option(_command(group, "installing.check", text))

    text = "Take the game off a drive, and put back what flash displaced."
    add = _command(group, "installing.uninstall", text)
    _drive_option(add)
    _change_options(add)

    text = "Write a folder or zip to drag onto the drive, or a .uf2 that replaces the whole drive."
    add = _command(group, "installing.bundle", text)
    add("out", type=Path, metavar="OUT", help="a new folder, or a name that ends in .zip or .uf2")
    _image_options(add, "and put it into a .uf2, or fit a zip to that board")
    add("--settings", type=Path, metavar="FILE", help="to become the .uf2's settings.toml")
    _source_option(add)


def _saves(group: Any) -> None:
    save = group.add_parser("save", help="Back up, restore or show a save.")
    actions = save.add_subparsers(title="actions", metavar="ACTION", required=True)

    add = _command(actions, "saves.backup", "Copy the board's save to a file.")
    _transfer_options(add)
    add("--force", action="store_true", help="replace FILE if it exists")

    text = "Copy a save from a file to the board, backing up the one that is there."
    _transfer_options(_command(actions, "saves.restore", text))

    _reading_options(_command(actions, "saves.show", "Print a save's boards and records."))

    text = "Print the turning points of a saved game, as the handheld would."
    add = _command(group, "saves.review", text)
    _reading_options(add)
    add("--size", type=int, choices=SIZES, help="default: the game in play")


def _measuring(group: Any) -> None:
    usual = "default: %(default)s"
    text = "Measure speed and memory on an emulated Pico, Sprig or PicoSystem."
    add = _command(group, "measuring.bench", text)
    _uf2_option(add)
    add(
        "--moves", type=_within(2, 1_000_000), help="play only this many moves of the recorded game"
    )

    text = "Watch a long emulated game for leaks and lost presses."
    add = _command(group, "measuring.endure", text)
    _uf2_option(add)
    add("--moves", type=_within(200, 100_000), default=1200, help=usual)
    add("--small-heap", action="store_true", help="leave the game only 145 KB of heap")

    text = "Give every simulated board random presses and power cuts."
    add = _command(group, "measuring.soak", text)
    add("--actions", type=_within(1, 100_000_000), default=200_000, help=usual)
    add("--seed", type=int, default=1, help=usual)

    add = _command(group, "measuring.autoplay", "Play whole games by following the hint.")
    add("--size", type=int, choices=SIZES, default=4, help=usual)
    add("--games", type=_within(1, 100_000), default=20, help=usual)
    add("--seed", type=int, default=1, help=f"of the first game ({usual})")
    add("--moves", type=_within(1, 100_000_000), help="stop each game here (on 6x6: 10,000)")
    add("--player", choices=("hint", "corner", "random"), default="hint", help=usual)
    add("--weights", type=Path, metavar="FILE", help="default: the shipped weights")
    add("--json", action="store_true", help="print JSON instead of a table")

    add = _command(group, "measuring.trial", "Measure whether the review blames the right moves.")
    add("--size", type=int, choices=SIZES, default=4, help=usual)
    add("--games", type=_within(1, 100_000), default=200, help=usual)
    add("--seed", type=int, default=1, help=f"of the first game ({usual})")

    add = _command(group, "measuring.train", "Train the hint's weights.")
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


def _drive_option(add: Callable[..., Any]) -> None:
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself if left out")


def _change_options(add: Callable[..., Any]) -> None:
    add("--dry-run", action="store_true", help="say what would be done, and change nothing")
    add("--verbose", action="store_true", help="list every file")


def _image_options(add: Callable[..., Any], use: str) -> None:
    add("--board", metavar="NAME", help=f"fetch CircuitPython for this board {use}")
    add("--uf2", type=Path, metavar="FILE", help="use this image of CircuitPython instead")


def _transfer_options(add: Callable[..., Any]) -> None:
    add("file", type=Path, metavar="FILE", help=_SAVE)
    add("--port", help="the board's serial port; found by itself if left out")


def _reading_options(add: Callable[..., Any]) -> None:
    add("file", type=Path, metavar="FILE", help=_SAVE)
    add("--json", action="store_true", help="print JSON")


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
