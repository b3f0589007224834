"""Finds the faults in settings.toml: those that the device names, and those it cannot see."""

import codecs
import difflib
import re
from collections.abc import Callable, Iterator
from functools import partial

from board_config.settings import I2C_PINS, OPTIONS, PINS, PREFIX, SPI_PINS
from board_config.wiring import Wiring, WiringError
from pocket2048.drive import settings_file
from pocket2048.drive.files import BOOT_OUT, SETTINGS, Files, identify
from pocket2048.drive.settings_file import LATEST, Entry
from pocket2048.install import rehearsal
from pocket2048.sim.wiring import declared_on_drive
from pocket2048.virtual.boards import TABLE
from pocket2048.virtual.rig import board_module

KEYS = ("ADD_ON", *PINS, *OPTIONS)
_NAMES = [PREFIX + key for key in KEYS]
# A key that was appended to a file with no final newline, after a value or a comment.
_GLUED = re.compile(rf"\s*(?:[^#=]+=|#).*?[^\s#]({PREFIX}\w+)\s*=")
_BOM = "\ufeff"


def problems(files: Files) -> list[str]:
    """`files` is a drive with the game's source on it."""
    data = files.get(SETTINGS, b"")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["settings.toml is saved as UTF-16, which the device cannot read: save it as UTF-8."]
    if data.startswith(rb"{\rtf"):
        return [
            "settings.toml is saved as rich text, which the device cannot read: save it as plain "
            "text. In TextEdit, that is Format > Make Plain Text."
        ]
    if re.search(rb"\r[^\r\n]", data):
        return ["settings.toml has lines that end in a lone CR: save it with LF or CRLF endings."]
    found = []
    reported: set[str] = set()
    first_lines: dict[str, int] = {}
    entries = settings_file.entries(data)
    for entry in entries:
        first_line = first_lines.setdefault(entry.key, entry.line)
        if problem := _lacks_prefix(entry, entries) or _entry_problem(entry, first_line):
            found.append(f"settings.toml line {entry.line}: {problem}")
            reported.add(entry.key)
    for number, line in enumerate(data.decode(errors="replace").split("\n"), 1):
        if re.match(rf"[\s{_BOM}]*pocket_?2048[^=]*$", line, re.IGNORECASE):
            found.append(f'settings.toml line {number}: there is no "=" after the key.')
        elif glued := _GLUED.match(line.strip(_BOM)):
            found.append(f"settings.toml line {number}: {glued[1]} needs a line of its own.")

    if rehearsal.board_of(files).id not in TABLE:
        return found
    # A line that has been named would only be named again, in other words.
    named = {entry.line for entry in entries if entry.key in reported}
    lines = enumerate(data.split(b"\n"), 1)
    files = files | {SETTINGS: b"\n".join(line for number, line in lines if number not in named)}
    # The I2C pins' own faults would only mislead someone whose display is SPI.
    if PREFIX + "SCK" not in reported and (problem := _spi_without_clock(wiring_of(files))):
        return [*found, problem]
    if bad_values := list(dict.fromkeys(_bad_values(files))):
        return found + bad_values
    if complaint := rehearsal.complaint(files):
        found.append(complaint)
    return found


def wiring_of(files: Files, load: Callable[..., dict[str, str]] = declared_on_drive) -> Wiring:
    version = identify(files.get(BOOT_OUT, b""))[0] or LATEST
    board = rehearsal.board_of(files)
    getenv = partial(settings_file.getenv, files[SETTINGS], version)
    return Wiring(board_module(board), getenv, partial(load, board, files))


def _bad_values(files: Files) -> Iterator[str]:
    """The device stops at the first, and reads some keys only late or never."""
    for entry in settings_file.entries(files[SETTINGS]):
        key = entry.key.removeprefix(PREFIX)
        if key != entry.key and key in (*PINS, *OPTIONS):
            try:
                wiring_of(files)[key]
            except WiringError as error:
                yield str(error)


def _lacks_prefix(entry: Entry, entries: list[Entry]) -> str | None:
    key = entry.key.removeprefix(_BOM).upper()
    # Under another program's heading, or beside the real key, it is that program's.
    is_theirs = entry.section and "2048" not in entry.section
    if key not in KEYS or is_theirs or any(other.key == PREFIX + key for other in entries):
        return None
    return f"{key} is ignored: write {PREFIX}{key}" + (
        ", above every [section]." if entry.section else "."
    )


def _suggestion(key: str) -> list[str]:
    """Every key shares the prefix, so the two parts are compared apart."""
    parts = re.fullmatch(r"([A-Z]*[_ -]?\d+)[_ .-]*(.*)", key.upper())
    if not parts or not difflib.get_close_matches(parts[1] + "_", [PREFIX], cutoff=0.75):
        return []
    return [PREFIX + name for name in difflib.get_close_matches(parts[2], KEYS, 1, cutoff=0.7)]


def _entry_problem(entry: Entry, first_line: int) -> str | None:
    key = entry.key.removeprefix(_BOM)
    alike = _suggestion(key)
    if key.lstrip().startswith("#") or not (alike or key.upper().startswith("POCKET")):
        return None
    if "\xa0" in key + entry.value.split("#")[0]:
        return f"{key.strip()} has a non-breaking space, as pasted from a page: retype the line."
    if key not in _NAMES:
        return f"{key} is not a setting" + (f": did you mean {alike[0]}?" if alike else ".")
    if key != entry.key:
        return f"a byte-order mark hides {key}: put a comment on the first line."
    if entry.section:
        return f"{entry.section} hides {key}: move it above every [section]."
    if first_line != entry.line:
        return f"{key} is already set on line {first_line}, which wins: remove one of them."
    if re.search("[“”‘’„]", entry.value.split("#")[0]):
        return f'{key} has a curly quote: use plain double quotes (").'
    if not entry.value.split("#")[0]:
        return f'{key} has no value: give it one, or "none".'
    if settings_file.is_malformed(entry.value):
        return f"{key} has an unclosed quote or text after its value: put the value in one pair."
    return None


def _spi_without_clock(wiring: Wiring) -> str | None:
    try:
        given = [key for key in SPI_PINS if wiring[key]]
        if not given or wiring.display_pins() != I2C_PINS:
            return None
    except WiringError:
        return None
    if "MOSI" in given:
        return (
            f"Without {PREFIX}SCK the display is taken for I2C, which ignores {', '.join(given)}: "
            "set it to the pin of the module's clock, labelled SCK, SCL, CLK or D0."
        )
    return (
        f"A display with {' and '.join(given)} is SPI, even if it is labelled SCL and SDA: set "
        f"its SCL as {PREFIX}SCK and its SDA as {PREFIX}MOSI, on an SPI pair of the board's pins."
    )
