"""Reads settings.toml as CircuitPython does, which is not quite as TOML says."""

import re
from dataclasses import dataclass

Version = tuple[int, ...]
# The latest CircuitPython that the game is tested on, which is the one that `flash` installs.
LATEST: Version = (10, 3, 1)
# From 10.3, this stops CircuitPython from waiting a second at power-on for a request for safe mode.
NO_SAFE_MODE_DELAY = b"CIRCUITPY_SAFE_MODE_DELAY = 0\n"
_RAW_TEXT_SINCE = (10, 2)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?')


@dataclass(frozen=True)
class Entry:
    line: int
    key: str
    value: str
    # The [section] above it, which hides it from the device.
    section: str | None


def entries(data: bytes) -> list[Entry]:
    found = []
    section = None
    for number, line in enumerate(data.decode(errors="replace").split("\n"), 1):
        line = line.strip(" \t\r")
        if line.startswith("["):
            section = section or line
        elif "=" in line and not line.startswith("#"):
            key, value = line.split("=", 1)
            found.append(Entry(number, key.rstrip(" \t"), value.lstrip(" \t"), section))
    return found


def is_malformed(value: str) -> bool:
    return not value or (value.startswith('"') and not _QUOTED.fullmatch(value))


def getenv(data: bytes, version: Version, key: str) -> str | int | None:
    visible = (entry.value for entry in entries(data) if entry.key == key and not entry.section)
    value = next(visible, None)
    if value is None:
        return None
    if quoted := _QUOTED.fullmatch(value):
        return re.sub(r"\\(.)", r"\1", quoted[1])
    bare = value.split("#")[0].rstrip()
    if version >= _RAW_TEXT_SINCE:
        return None if is_malformed(value) else bare
    return int(bare, 0)
