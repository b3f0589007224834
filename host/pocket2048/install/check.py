"""`pocket2048 check`: what would stop the game on this drive from working as intended."""

import codecs
import re
from pathlib import Path

from board_config.settings import PREFIX
from board_config.wiring import WiringError
from pocket2048 import UserError
from pocket2048.drive import compiler, settings_file
from pocket2048.drive.files import BOOT_OUT, SETTINGS, Files, identify, read_if_there
from pocket2048.drive.game import (
    FORM,
    NOTICES,
    PUZZLES,
    compile_game,
    game_files,
    is_board_file,
    is_for_editing,
    twin_of,
)
from pocket2048.drive.importer import REPLACEABLE
from pocket2048.install import boot_check, parts, puzzles_check, rehearsal, settings_check, spare
from pocket2048.install.finding import too_old
from pocket2048.install.manifest import MANIFEST, Manifest, is_library, present
from pocket2048.install.settings_check import KEYS
from pocket2048.sim.wiring import load_board_file, rig_for
from pocket2048.virtual.boards import TABLE, board_for

_NAMED_ONE_BY_ONE = 5
# Nobody edits this file, so as source it stands for a whole install. The device goes by it too.
_PACKAGE = "lib/handheld/__init__.py"
_MEND = "run `pocket2048 flash`."
_WIFI_KEY = "CIRCUITPY_WIFI_SSID"


def problems(drive: Path, game: Files) -> list[str]:
    manifest = Manifest.on(drive, [MANIFEST])
    if not manifest.hashes and not (drive / "lib/handheld").is_dir():
        return [f"Pocket 2048 is not on {drive}: {_MEND}"]
    found = _file_problems(drive, game, manifest)
    version = identify(read_if_there(drive / BOOT_OUT))[0]
    if read_if_there(drive / FORM).strip() == b"compiled" and (why := compiler.mismatch(version)):
        found.append(f"The game is compiled, but {why}: {_MEND}")
    if (drive / _PACKAGE).is_file() and (problem := source_problem(drive)):
        found.append(problem)
    if (drive / "code.txt").is_file():
        found.append("code.txt runs instead of the game's code.py: remove it.")
    return found + warnings(drive, game)


def source_problem(drive: Path) -> str | None:
    """Why the game could not run from source on this drive's board, if it could not."""
    return rehearsal.source_problem(_with_settings_of(drive))


def _with_settings_of(drive: Path) -> Files:
    return game_files() | {name: read_if_there(drive / name) for name in (SETTINGS, BOOT_OUT)}


def warnings(drive: Path, game: Files) -> list[str]:
    """The problems that flashing does not mend."""
    files = _with_settings_of(drive)
    version, board = identify(files[BOOT_OUT])[0], rehearsal.board_of(files)
    board.require_modules()
    if marked := _marked_sources(drive, game):
        return marked
    try:
        name, declared = _board_file(drive)
    except UserError as error:
        return [f"{error}: mend it, or delete it and {_MEND}"]
    found = [f"{name}.py has {key}, which is not a setting." for key in declared if key not in KEYS]
    # Anything that it prints would pass for the game's complaint.
    files[f"board_config/{name.lower()}.py"] = f"WIRING = {declared}".encode()
    if version and (reason := too_old(version, board.id)):
        found.append(reason)
    else:
        found += settings_check.problems(files)
    for name in ("boot.py", "boot.txt"):
        found += boot_check.problems(name, read_if_there(drive / name))
    if board.has_radio and _joins_wifi(files[SETTINGS]):
        found.append(
            f"{SETTINGS} has {_WIFI_KEY}, which delays every start by up to 8 s and leaves the "
            "radio draining the battery: remove that line, or put a # before it."
        )
    found += puzzles_check.problems(read_if_there(drive / PUZZLES), files[PUZZLES])
    return found + _misnamed_settings(drive) + _shadows(drive, game)


def verdict(drive: Path, game: Files) -> list[str]:
    """For a drive on which no problem was found."""
    board = board_for(identify(read_if_there(drive / BOOT_OUT))[1])
    if board.id not in TABLE:
        return [
            f"The game's files are whole. {board.id} is not known here, so it could not be tried."
        ]
    found = [f"No problems found on {drive}."]
    if caveat := rig_for(board, _with_settings_of(drive)).caveat:
        found.append(caveat)
    if read_if_there(drive / FORM).strip() == b"compiled":
        edited = [
            name for name in game if name.endswith(".py") and len(present(drive, [name])) == 2
        ]
        found += [f"Note: {name} runs in place of {twin_of(name)}." for name in edited]
    name, declared = _board_file(drive)
    usual = load_board_file(board, game, name)
    keys = [key for key in usual | declared if usual and declared.get(key) != usual.get(key)]
    if changes := ", ".join(f"{key} is {declared.get(key, 'not set')}" for key in keys):
        found.append(f"Note: the drive's board file differs from this version's: {changes}.")
    return found


def _board_file(drive: Path) -> tuple[str, dict[str, str]]:
    """The name and wiring of the one that the game would use. It may import the owner's files."""
    paths = [*drive.rglob("*.py"), drive / SETTINGS, drive / BOOT_OUT]
    files = {path.relative_to(drive).as_posix().lower(): read_if_there(path) for path in paths}
    for name, data in game_files().items():
        if not (is_board_file(name) and name in files):
            files[name] = data
    wiring = settings_check.wiring_of(files, load_board_file)
    try:
        declared = wiring.declared
    except WiringError:  # a setting is at fault, and the rehearsal will say so
        declared = {}
    return wiring.file_name, declared


def _joins_wifi(settings: bytes) -> bool:
    entries = settings_file.entries(settings)
    return any(e.key == _WIFI_KEY and not e.section and e.value[:2] != '""' for e in entries)


def _marked_sources(drive: Path, game: Files) -> list[str]:
    names = {name.replace(".mpy", ".py") for name in game} | {"boot.py"}
    names |= {f"board_config/{path.name}" for path in drive.glob("board_config/*.py")}
    return [
        f"{name} begins with a byte-order mark, which is a SyntaxError on the device: save it as "
        "UTF-8 with no BOM."
        for name in sorted(names)
        if name.endswith(".py") and read_if_there(drive / name).startswith(codecs.BOM_UTF8)
    ]


def _misnamed_settings(drive: Path) -> list[str]:
    """Editors add endings of their own, which the laptop then hides."""
    found, has_settings = [], (drive / SETTINGS).is_file()
    for name in sorted(path.name for path in drive.iterdir()):
        if not re.fullmatch(r"settings?(\.toml)?\.(txt|rtfd?|toml)", name, re.IGNORECASE):
            continue
        # Beside real settings, a settings.txt may be another program's.
        is_meant = ".toml" in name.lower() or PREFIX.encode() in read_if_there(drive / name)
        if name.lower() == SETTINGS or (has_settings and not is_meant):
            continue
        if has_settings:
            remedy = f"move its lines into {SETTINGS}, and delete it"
        elif ".rtf" in name.lower():
            remedy = f"save it as plain text, named {SETTINGS}"
        else:
            remedy = f"rename it to {SETTINGS}"
        found.append(f"The device does not read {name}: {remedy}.")
    return found


def _file_problems(drive: Path, game: Files, manifest: Manifest) -> list[str]:
    """A file is intact if it is as installed, or as this version has it, in either form."""
    is_compiled = read_if_there(drive / FORM).strip() == b"compiled"
    current = game | ({} if compiler.obstacle() else compile_game(game) | {FORM: game[FORM]})
    # Another version's install has other files, which its manifest lists.
    listed = [name for name in manifest.hashes if "/" in name or name in game]
    if is_compiled and (drive / _PACKAGE).is_file():
        return [f"Old source files hide the compiled game: {_MEND}"]
    found, missing = [], []
    for module in dict.fromkeys(name.replace(".mpy", ".py") for name in listed or game):
        twin = None if module == "code.py" else twin_of(module)
        forms = [name for name in (module, twin) if name and (drive / name).is_file()]
        if not forms:
            missing.append(twin if is_compiled and twin in {*current, *listed} else module)
        elif is_compiled and len(forms) == 2:
            pass  # the owner's edit, which runs in place of the compiled file
        elif module == spare.SPARE:
            found += _spare_problems(read_if_there(drive / module), game[module])
        elif not _is_intact(forms[0], read_if_there(drive / forms[0]), current, manifest):
            found.append(f"{forms[0]} is edited or damaged: {_MEND}")
    if missing:
        missing = _needed_among(missing, drive)
    if len(missing) > _NAMED_ONE_BY_ONE:
        return [
            f"{len(missing)} of the game's files are missing, such as {missing[0]}: {_MEND}",
            *found,
        ]
    return [f"{name} is missing: {_MEND}" for name in missing] + found


def _needed_among(names: list[str], drive: Path) -> list[str]:
    """A copy by hand may leave out what this handheld does not use."""
    wiring = settings_check.wiring_of(_with_settings_of(drive))
    try:
        displays = [wiring["DISPLAY"]]
    except WiringError:  # the rehearsal will say why
        displays = []
    return [
        name
        for name in names
        if name != NOTICES and not parts.is_unused(name, [wiring.file_name], displays)
    ]


def _spare_problems(data: bytes, original: bytes) -> list[str]:
    if spare.is_sound(data, original) or spare.holds_save(data):
        return []
    fault = "is damaged" if len(data) == spare.SIZE else f"has {len(data)} bytes, not {spare.SIZE}"
    return [f"{spare.SPARE} {fault}, so a power cut could lose the save: {_MEND}"]


def _is_intact(name: str, data: bytes, current: Files, manifest: Manifest) -> bool:
    # What owners edit is checked by loading it.
    if name == FORM or is_for_editing(name) or manifest.owns(name, data):
        return True
    if is_library(name) and name.endswith(".mpy") and name not in manifest.hashes:
        # circup installs Adafruit's own build.
        return data.startswith(b"C\x06")
    if name not in current:
        return name not in manifest.hashes and data.startswith(b"C\x06")
    # Git on Windows may have changed the line endings.
    return data == current[name] or (
        name.endswith((".py", ".txt")) and data.splitlines() == current[name].splitlines()
    )


def _shadows(drive: Path, game: Files) -> list[str]:
    """CircuitPython looks at the top of the drive before lib, and at folders before files."""
    libraries = {name.split("/")[1].split(".")[0] for name in game if name.startswith("lib/")}
    modules = [*libraries, *REPLACEABLE, *(f"lib/{name}" for name in REPLACEABLE)]
    found = [
        f"{name}{ending} is imported instead of the {Path(name).name} that the game needs: "
        "remove or rename it."
        for name in sorted(modules)
        for ending in ("", ".py", ".mpy")
        if (drive / f"{name}{ending}").exists()
    ]
    for name in game:
        folder = name.removesuffix(".py").removesuffix(".mpy")
        if "/" in name and (drive / folder).is_dir():
            found.append(f"The folder {folder} hides the game's module: remove or rename it.")
    return found
