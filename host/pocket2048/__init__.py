"""The laptop side of Pocket 2048: simulator, installer, emulator, benchmarks and training."""

import errno
import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries the firmware inside this package; a checkout has it at the top.
FIRMWARE = _HERE / "firmware" if (_HERE / "firmware").is_dir() else _HERE.parents[1]

# Last, so that the firmware's code.py does not shadow the standard library's `code`.
sys.path.append(str(FIRMWARE))


class UserError(Exception):
    """A problem that the user can mend. The message names the cause and the remedy."""


def in_words(error: OSError, advice: str = "") -> str:
    """`advice` is for a cause that has no remedy of its own."""
    if error.errno == errno.ENOSPC:
        advice = "Make room there, and try again."
    elif error.errno in (errno.EROFS, errno.EACCES):
        advice = "It may be read-only, or open in another program."
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{error.strerror or error}. {advice}".strip()


def ask(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        raise UserError("Nothing was changed.") from None


def require_yes() -> None:
    if ask("Go on? [y/N] ").lower() not in ("y", "yes"):
        raise UserError("Nothing was changed.")
