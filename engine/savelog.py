"""The save format: a header, then checkpoints, each followed by two-byte steps.

Unwritten bytes are 0xFF, so the log grows in flash without an erase. See docs/saving.md.
"""

from binascii import crc32

from engine.rules import SIZES

VERSION = 1
_MAGIC = b"P2048"
HEADER = _MAGIC + bytes((VERSION, VERSION ^ 0xFF))
_MARK = b"\xc5\x1d"

# With a checkpoint's 32 moves of history, this keeps a boot within 100 replayed moves.
MAX_STEPS = 60
# Each code has four bits set, so a half-programmed code is never another one.
_CODES = {"up": 0x0F, "down": 0x33, "left": 0x55, "right": 0x69, "undo": 0x96, "hint": 0xAA}
_STEPS = {code: step for step, code in _CODES.items()}


def is_newer(data: bytes) -> bool:
    return data[:5] == _MAGIC and data[5] == data[6] ^ 0xFF and data[5] > VERSION


def checkpoint_record(payload: bytes) -> bytes:
    body = _MARK + bytes((len(payload),)) + payload
    return body + crc32(body).to_bytes(4, "little")


def step_record(step: str, index: int, checkpoint: bytes) -> bytes:
    code = _CODES[step]
    return bytes((code, _check(code, index, checkpoint)))


def _check(code: int, index: int, checkpoint: bytes) -> int:
    """Ties a step to its place after its checkpoint. It is never 0xFF, which means unwritten."""
    return (code + 29 * index + checkpoint[-1]) % 251


def checkpoints(data: bytes) -> list[tuple[int, bytes]]:
    """(offset, record) of the last intact checkpoint of each board size, newest first."""
    found: list[tuple[int, bytes]] = []
    missing = list(SIZES)
    at = data.rfind(_MARK, 0, len(data) - 2)
    while at >= 0 and missing:
        size = data[at + 3]
        if size in missing:
            record = data[at : at + data[at + 2] + 7]
            if record == checkpoint_record(payload_of(record)):
                missing.remove(size)
                found.append((at, record))
        at = data.rfind(_MARK, 0, at)
    return found


def payload_of(checkpoint: bytes) -> bytes:
    return checkpoint[3:-4]


def steps_after(data: bytes, offset: int, checkpoint: bytes) -> list[str]:
    """The intact steps that follow the checkpoint at this offset."""
    steps: list[str] = []
    first = offset + len(checkpoint)
    for at in range(first, min(first + 2 * MAX_STEPS, len(data) - 1), 2):
        code = data[at]
        if code not in _STEPS or data[at + 1] != _check(code, len(steps), checkpoint):
            break
        steps.append(_STEPS[code])
    return steps
