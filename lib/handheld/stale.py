"""Finds source files that hide a compiled game: CircuitPython imports x.py before x.mpy."""

import os

from board_config.wiring import WiringError

_HERE = __file__.rsplit("/", 1)[0]
# Whichever form was copied last has overwritten this file with its own name.
_FORM = _HERE + "/form.txt"
_FOLDERS = ("/board_config", "/engine", _HERE)


def require_one_version() -> None:
    try:
        with open(_FORM) as form:
            if form.read().strip() != "compiled":
                return
    except OSError:
        return
    stale = [path for folder in _FOLDERS for path in _sources_with_twins(folder)]
    if stale:
        names = ", ".join(sorted(path.lstrip("/") for path in stale))
        raise WiringError(f"Old files hide the new game: run pocket2048 flash, or delete {names}.")


def _sources_with_twins(folder: str) -> list[str]:
    found = []
    try:
        names = os.listdir(folder)
    except OSError:  # not a folder
        return []
    for name in names:
        if name.endswith(".py") and name[:-2] + "mpy" in names and not name.startswith("."):
            found.append(f"{folder}/{name}")
        elif "." not in name:
            found += _sources_with_twins(f"{folder}/{name}")
    return found
