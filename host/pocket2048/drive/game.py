"""The files that make up the game on a drive, as source or compiled."""

from importlib.metadata import distribution
from pathlib import Path

from pocket2048 import FIRMWARE
from pocket2048.drive import compiler
from pocket2048.drive.files import Files, read_folder

# Tells the firmware which form was copied last. See lib/handheld/launch.py.
FORM = "lib/handheld/form.txt"
PUZZLES = "puzzles.txt"
HOW_TO_COMPILE = "Leave out --source, or if this computer cannot compile, use a release's download."
NOTICES = "lib/handheld/licences.txt"
_BOARD_CODE = ("__init__.py", "faults.py", "panels.py", "settings.py", "wiring.py")
_LIBRARIES = {
    "adafruit-circuitpython-displayio-sh1107": ["adafruit_displayio_sh1107.py"],
    "adafruit-circuitpython-displayio-ssd1306": ["adafruit_displayio_ssd1306.py"],
    "adafruit-circuitpython-ili9341": ["adafruit_ili9341.py"],
    "adafruit-circuitpython-st7735r": ["adafruit_st7735r.py"],
    "adafruit-circuitpython-st7789": ["adafruit_st7789.py"],
    "adafruit-circuitpython-display-text": [
        "adafruit_display_text/__init__.py",
        "adafruit_display_text/label.py",
    ],
}


def game_files() -> Files:
    """Everything that goes onto the device, as source, with code.py last."""
    files = {
        f"lib/{name}": Path(str(distribution(package).locate_file(name))).read_bytes()
        for package, names in _LIBRARIES.items()
        for name in names
    }
    files[NOTICES] = _licences()
    for folder in ("engine", "board_config", "lib/handheld"):
        files |= {f"{folder}/{name}": data for name, data in read_folder(FIRMWARE / folder).items()}
    return files | {name: (FIRMWARE / name).read_bytes() for name in (PUZZLES, "code.py")}


def is_board_file(name: str) -> bool:
    folder, _, file = name.partition("/")
    return folder == "board_config" and file.endswith(".py") and file not in _BOARD_CODE


def is_for_editing(name: str) -> bool:
    return name == PUZZLES or is_board_file(name)


def is_source(game: Files) -> bool:
    return "engine/game.py" in game


def twin_of(name: str) -> str | None:
    """The same module in its other form."""
    stem, _, suffix = name.rpartition(".")
    return {"py": f"{stem}.mpy", "mpy": f"{stem}.py"}.get(suffix)


def compile_game(source: Files) -> Files:
    """code.py and the board files stay readable, since owners edit them."""
    files = {}
    for name, data in source.items():
        if name.endswith(".py") and name != "code.py" and not is_board_file(name):
            name, data = name.removesuffix("py") + "mpy", compiler.compiled(name, data)
        files[name] = data
    return files | {FORM: b"compiled\n"}


def sources_behind(files: Files) -> Files:
    """The source of each .mpy among these files that this game compiles to."""
    if not any(name.endswith(".mpy") for name in files) or compiler.obstacle():
        return {}
    return {
        twin: data
        for name, data in game_files().items()
        if (twin := twin_of(name)) in files and files[twin] == compiler.compiled(name, data)
    }


def _licences() -> bytes:
    """Compiling drops the notice at the top of a library, which must travel with it."""
    holders: dict[bytes, bytes] = {}
    for package in _LIBRARIES:
        texts = (file for file in distribution(package).files or () if file.name == "LICENSE")
        heading, start, rest = next(texts).read_binary().partition(b"Permission")
        # To spare the drive, terms that several share are given once.
        terms = (start + rest).strip()
        holders[terms] = holders.get(terms, b"") + f"{package}\n".encode() + heading
    return b"\n\n".join(headings + terms for terms, headings in holders.items())
