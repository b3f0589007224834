"""`pocket2048 check`: what would stop the game on this drive from working as intended."""

from pathlib import Path

from pocket2048.boards import BOARDS, board_with_id
from pocket2048.drive import BOOT_OUT, SETTINGS, Files, identify
from pocket2048.install import settings_check
from pocket2048.install.finding import OLDEST, dotted
from pocket2048.settings_file import LATEST


def read_if_there(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def problems(drive: Path, game: Files) -> list[str]:
    found = list(_file_problems(drive, game))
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


def compiled_twins(drive: Path, game: Files) -> list[str]:
    """The .mpy files that the game's .py files are preferred to."""
    twins = (name.removesuffix(".py") + ".mpy" for name in game if name.endswith(".py"))
    return [twin for twin in twins if (drive / twin).is_file()]


def _file_problems(drive: Path, game: Files) -> list[str]:
    found = []
    for name, data in game.items():
        path = drive / name
        if path.is_file():
            there = path.read_bytes()
            if data.startswith(there) and data.rstrip() != there.rstrip():
                found.append(f"{name} is cut short: run `pocket2048 flash`.")
        elif not path.with_suffix(".mpy").is_file():
            found.append(f"{name} is missing: run `pocket2048 flash`.")
    if len(found) == len(game):
        return ["The game's files are missing: run `pocket2048 flash`."]
    return found


def _shadows(drive: Path, game: Files) -> list[str]:
    """CircuitPython looks at the top of the drive before lib, and at folders before files."""
    found = []
    for ours in sorted({name.split("/")[1] for name in game if name.startswith("lib/")}):
        stem = ours.removesuffix(".py")
        rivals = [stem, f"{stem}.py", f"{stem}.mpy"] + ([f"lib/{stem}"] if stem != ours else [])
        found += [
            f"{rival} is imported instead of the game's lib/{ours}: remove or rename it."
            for rival in rivals
            if (drive / rival).exists()
        ]
    return found
