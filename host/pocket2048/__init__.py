"""The laptop side of Pocket 2048: simulator, installer, emulator, benchmarks and training."""

import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries the firmware inside this package; a checkout has it at the top.
FIRMWARE = _HERE / "firmware" if (_HERE / "firmware").is_dir() else _HERE.parents[1]

# Last, so that the firmware's code.py does not shadow the standard library's `code`.
sys.path.append(str(FIRMWARE))


class UserError(Exception):
    """A problem that the user can mend. The message names the cause and the remedy."""
