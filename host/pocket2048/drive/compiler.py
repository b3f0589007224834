"""Compiles source to CircuitPython's bytecode, with MicroPython's compiler.

The pinned version writes what CircuitPython 10.2.1's own compiler does, but for the first byte.
"""

import subprocess
import tempfile
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.settings_file import Version

COMPILER = "1.29.0.post2"
# These major versions of CircuitPython load format 6, which is what the compiler writes.
_MATCHING = (9, 10)


def mismatch(circuitpython: Version | None) -> str | None:
    if circuitpython and circuitpython[0] not in _MATCHING:
        return f"CircuitPython {circuitpython[0]}'s bytecode is not known to match the compiler's"
    return None


def obstacle() -> str | None:
    """Why this computer cannot compile, if it cannot."""
    try:
        if version("mpy-cross") == COMPILER:
            compiled("probe.py", b"")
            return None
    except (PackageNotFoundError, ImportError, OSError):
        pass
    return f"this computer has no working compiler (mpy-cross {COMPILER})"


@cache
def compiled(name: str, source: bytes) -> bytes:
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_bytes(source)
        # Tracebacks name the module. The device holds that name anyway, and a path would take heap.
        module = name.removeprefix("lib/").removesuffix(".py").replace("/", ".")
        module = module.removesuffix(".__init__")
        # -O3 leaves out line numbers, which would take 3 KB of the heap.
        run = mpy_cross.run(
            "-O3", "-s", module, "-o", made, given, stderr=subprocess.PIPE, text=True
        )
        errors = run.communicate()[1]
        if run.returncode:
            raise UserError(f"{name} does not compile:\n{errors.replace(str(given), name)}")
        return b"C" + made.read_bytes()[1:]
