"""`pocket2048 check`: what would stop the game on this drive from working as intended."""

from pathlib import Path

from pocket2048.drive import compiler
from pocket2048.drive.files import BOOT_OUT, SETTINGS, Files, identify, read_if_there
from pocket2048.drive.game import FORM, compile_game, twin_of
from pocket2048.drive.settings_file import LATEST
from pocket2048.install import settings_check
from pocket2048.install.finding import OLDEST, dotted
from pocket2048.virtual.boards import BOARDS, board_with_id

_MEND = "run `pocket2048 flash`."


def problems(drive: Path, game: Files) -> list[str]:
    found = list(_file_problems(drive, game))
    version = identify(read_if_there(drive / BOOT_OUT))[0]
    if read_if_there(drive / FORM).strip() == b"compiled" and (why := compiler.mismatch(version)):
        found.append(f"The game is compiled, but {why}: {_MEND}")
    if (drive / "code.txt").is_file():
        found.append("code.txt runs instead of the game's code.py: remove it.")
    return found + warnings(drive, game)


def warnings(drive: Path, game: Files) -> list[str]:
    """The problems that flashing does not mend. A folder with no boot_out.txt counts as a Pico."""
    version, board_id = identify(read_if_there(drive / BOOT_OUT))
    board = (board_with_id(board_id) or board_id) if board_id else BOARDS["pico"]
    found = settings_check.problems(read_if_there(drive / SETTINGS), version or LATEST, board)
    if version and version < OLDEST:
        found.append(
            f"CircuitPython {dotted(version)} is too old: install {dotted(OLDEST)} or later."
        )
    for misnamed in (f"{SETTINGS}.txt", "settings.txt", "setting.toml"):
        if (drive / misnamed).is_file() and not (drive / SETTINGS).is_file():
            found.append(f"The device does not read {misnamed}: rename it to {SETTINGS}.")
    return found + _shadows(drive, game)


def _file_problems(drive: Path, game: Files) -> list[str]:
    """`game` is the source. Either form of each module will do."""
    found, absent = [], 0
    is_compiled = read_if_there(drive / FORM).strip() == b"compiled"
    built = {} if compiler.obstacle() else compile_game(game)
    for name, source in game.items():
        twin = twin_of(name)
        forms = [each for each in (name, twin) if each and (drive / each).is_file()]
        if not forms:
            absent += 1
            found.append(f"{twin if is_compiled and twin in built else name} is missing: {_MEND}")
        elif is_compiled and len(forms) == 2 and name != "code.py":
            found.append(f"{name} hides the compiled {twin}: {_MEND}")
        elif _is_cut_short(drive / forms[0], source if forms[0] == name else built.get(forms[0])):
            found.append(f"{forms[0]} is cut short: {_MEND}")
    return [f"The game's files are missing: {_MEND}"] if absent == len(game) else found


def _is_cut_short(path: Path, whole: bytes | None) -> bool:
    there = path.read_bytes()
    return whole is not None and whole.startswith(there) and whole.rstrip() != there.rstrip()


def _shadows(drive: Path, game: Files) -> list[str]:
    """CircuitPython looks at the top of the drive before lib, and at folders before files."""
    found = []
    for ours in sorted({name.split("/")[1] for name in game if name.startswith("lib/")}):
        stem = ours.split(".")[0]
        rivals = [stem, f"{stem}.py", f"{stem}.mpy"] + ([f"lib/{stem}"] if stem != ours else [])
        found += [
            f"{rival} is imported instead of the game's lib/{ours}: remove or rename it."
            for rival in rivals
            if (drive / rival).exists()
        ]
    return found
