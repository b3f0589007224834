"""What every version shares: a header, checkpoints that can be found and verified, and steps.

Unwritten bytes are 0xFF, so the log grows in flash without an erase.
"""

from binascii import crc32

from engine.rules import SIZES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# With a checkpoint's 32 moves of history, this keeps a boot within 100 replayed moves.
MAX_STEPS = 60
STEP_SIZE = 2
# Left unwritten after a torn record, so that no later byte can pass for the end of its check.
GAP = 4

_MAGIC = b"P2048"
_MARK = b"\xc5\x1d"
_LENGTH_AT, _PAYLOAD_AT = 2, 3
_CRC_SIZE = 4


def header(version: int) -> bytes:
    return _MAGIC + bytes((version, version ^ 0xFF))


def version_of(data: bytes) -> int | None:
    """None if the header is missing or damaged."""
    version = data[len(_MAGIC)]
    return version if data.startswith(header(version)) else None


def checkpoint_record(payload: bytes) -> bytes:
    body = _MARK + bytes((len(payload),)) + payload
    return body + crc32(body).to_bytes(_CRC_SIZE, "little")


def payload_of(checkpoint: bytes) -> bytes:
    return checkpoint[_PAYLOAD_AT:-_CRC_SIZE]


def checkpoints(data: bytes) -> "Iterator[tuple[int, bytes]]":
    """(offset, record) of intact checkpoints, newest first.

    One that begins like a newer one is of the same size and length, and has nothing to add.
    """
    seen = []
    at = data.rfind(_MARK, 0, len(data) - 2)
    while at >= 0:
        # Every payload begins with the size of its board.
        kind = data[at + _LENGTH_AT : at + _PAYLOAD_AT + 1]
        if kind not in seen and kind[0] and kind[1] in SIZES:
            record = data[at : at + _PAYLOAD_AT + kind[0] + _CRC_SIZE]
            if record == checkpoint_record(payload_of(record)):
                seen.append(kind)
                yield at, record
        at = data.rfind(_MARK, 0, at)


def step_record(code: int, index: int, checkpoint: bytes) -> bytes:
    return bytes((code, _check(code, index, checkpoint)))


def step_codes(data: bytes, first: int, checkpoint: bytes) -> "Iterator[int]":
    """The codes that follow this checkpoint from offset `first`, while their checks hold."""
    for index in range(min(MAX_STEPS, (len(data) - first) // STEP_SIZE)):
        at = first + index * STEP_SIZE
        if data[at + 1] != _check(data[at], index, checkpoint):
            return
        yield data[at]


def _check(code: int, index: int, checkpoint: bytes) -> int:
    """Ties a step to its place after its checkpoint. It is never 0xFF, which means unwritten."""
    return (code + 29 * index + checkpoint[-1]) % 251
