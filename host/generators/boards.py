"""Writes the table of boards from circuitpython-stubs. Run `make boards`."""

import re
from importlib.metadata import distribution
from pathlib import Path

TABLE = Path(__file__).parents[1] / "pocket2048/virtual/boards.txt"
_HEADING = """\
# Made by `make boards` from the board definitions in circuitpython-stubs {} (MIT licence).
# id | port | a screen of its own | modules of note that it lacks | the names of each pin
# An RP2040's or RP2350's pins are in the order of their GPIO numbers, with - for a nameless one.
"""
_MODULES = (
    "displayio bitmaptools keypad busdisplay binascii alarm analogio audiobusio audiocore audioio "
    "fourwire i2cdisplaybus memorymap neopixel_write pwmio rp2pio terminalio wifi"
)


def table() -> str:
    stubs = distribution("circuitpython-stubs")
    paths = Path(str(stubs.locate_file("board_definitions"))).glob("*/__init__.pyi")
    rows = sorted(_row(path.read_text(encoding="utf-8")) for path in paths)
    return _HEADING.format(stubs.version) + "".join(rows)


def _row(stub: str) -> str:
    facts = dict(re.findall(r"(?m)^ - ([\w ]+): (.*)", stub))
    lacks = [name for name in _MODULES.split() if name not in facts["Included modules"].split(", ")]
    names: dict[str, list[str]] = {}
    for name, pin in re.findall(r"(?m)^(\w+): microcontroller.Pin +# (\w+)", stub):
        names.setdefault(pin, []).append(name)
    order = [f"GPIO{gpio}" for gpio in range(48)] if facts["port"] == "raspberrypi" else names
    pins = " ".join(",".join(names.get(pin, "-")) for pin in order).rstrip(" -")
    screen = "screen" if "DISPLAY: displayio.Display" in stub else ""
    return "|".join((facts["board_id"], facts["port"], screen, " ".join(lacks), pins)) + "\n"


if __name__ == "__main__":
    TABLE.write_text(table(), encoding="utf-8", newline="\n")
