"""The log's records: a header, then checkpoints, each followed by steps. See docs/saving.md.

Unwritten bytes are 0xFF, so the log grows in flash without an erase.
"""

from binascii import crc32
from collections import namedtuple

from engine.rules import DIRECTIONS, const
from engine.slot import HINT, UNDO

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

# How many steps may follow one checkpoint. Start-up has to replay them all.
MAX_STEPS = 100
STEP_SIZE = 2
# The playing times, in seconds, that a move's step can carry.
STEP_SECONDS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30)
# What opened a checkpoint in versions 1 and 2.
OLD_MARK = b"\xc5\x1d"

MARK = b"\xc5\x2d"
HEADER_SIZE = 7
# The CRC of any bytes that end in their own CRC.
SEALED = 0x2144DF1C

# Views of the intact checkpoints' payloads, oldest first; the codes of the steps after the last;
# that checkpoint's last byte; where those steps end; and whether nothing was skipped.
Contents = namedtuple("Contents", ("payloads", "steps", "salt", "end", "is_clean"))

_MAGIC = const(b"P2048")
_PAYLOAD_AT = const(4)
_CRC_SIZE = const(4)
# Each has four bits set, so a half-written one is never another. C5 is left for the marks.
_STEP_CODES = const(
    b"\x0f\x17\x1b\x1d\x1e\x27\x2b\x2d\x2e\x33\x35\x36\x39\x3a\x3c\x47\x4b\x4d\x4e\x53\x55\x56"
    b"\x59\x5a\x5c\x63\x65\x66\x69\x6a\x6c\x71\x72\x74\x78\x87\x8b\x8d\x8e\x93\x95\x96\x99\x9a"
    b"\x9c\xa3\xa5\xa6\xa9\xaa\xac\xb1\xb2\xb4\xb8\xc3\xc6\xc9\xca\xcc\xd1\xd2\xd4\xd8\xe1\xe2"
)
# One for each direction and time. The aids' codes follow.
_MOVE_CODES = const(64)
_AIDS = (UNDO, HINT)
# A checkpoint is longer than this many steps.
_SAMPLE_EVERY = const(16)


def header(version: int) -> bytes:
    return _MAGIC + bytes((version, version ^ 0xFF))


def version_of(data: bytes | bytearray) -> int | None:
    """None if the header is missing or damaged."""
    version = data[len(_MAGIC)]
    return version if data.startswith(header(version)) else None


def with_crc(body: bytes) -> bytes:
    return body + crc32(body).to_bytes(_CRC_SIZE, "little")


def checkpoint_record(payload: bytes) -> bytes:
    return with_crc(MARK + len(payload).to_bytes(2, "little") + payload)


def read(data: bytes | bytearray) -> Contents:
    view = memoryview(data)
    payloads = []
    end = HEADER_SIZE
    is_clean = True
    start = next_checkpoint(data, 0)
    while start < len(data):
        is_clean = is_clean and _holds_only_steps(data, end, start)
        end = claimed_end(data, start)
        payloads.append(view[start + _PAYLOAD_AT : end - _CRC_SIZE])
        start = next_checkpoint(data, end)
    steps = []
    for code in step_codes(data, end):
        if code not in _STEP_CODES:
            break
        steps.append(code)
    salt = data[end - 1]
    end += STEP_SIZE * len(steps)
    is_clean = is_clean and data.count(b"\xff", end) == len(data) - end
    return Contents(payloads, steps, salt, end, is_clean)


def _holds_only_steps(data: bytes | bytearray, start: int, stop: int) -> bool:
    """These steps are not replayed. A sample is enough to find a damaged checkpoint among them."""
    if (stop - start) % STEP_SIZE:
        return False
    for at in range(stop - STEP_SIZE, start - 1, -_SAMPLE_EVERY * STEP_SIZE):
        if not is_step(data, at, start):
            return False
    return True


def next_checkpoint(data: bytes | bytearray, at: int) -> int:
    """Where the first intact checkpoint from here on starts, or else where the data ends."""
    at = data.find(MARK, at)
    while at >= 0 and not is_checkpoint(data, at):
        at = data.find(MARK, at + 1)
    return at if at >= 0 else len(data)


def is_checkpoint(data: bytes | bytearray, at: int) -> bool:
    end = claimed_end(data, at)
    has_payload = at + _PAYLOAD_AT + _CRC_SIZE < end <= len(data)
    if not has_payload or data[at] != MARK[0] or data[at + 1] != MARK[1]:
        return False
    return crc32(memoryview(data)[at:end]) == SEALED


def claimed_end(data: bytes | bytearray, at: int) -> int:
    """Where a checkpoint that starts here would end, going by its length."""
    end = at + _PAYLOAD_AT + _CRC_SIZE
    if at + _PAYLOAD_AT > len(data):
        return end
    return end + data[at + 2] + 256 * data[at + 3]


def encode_step(step: str, seconds: int) -> int:
    if step in _AIDS:
        return _STEP_CODES[_MOVE_CODES + _AIDS.index(step)]
    return _STEP_CODES[STEP_SECONDS.index(seconds) * len(DIRECTIONS) + DIRECTIONS.index(step)]


def decode_step(code: int) -> tuple[str, int] | None:
    index = _STEP_CODES.find(bytes((code,)))
    if index >= _MOVE_CODES:
        return _AIDS[index - _MOVE_CODES], 0
    time, direction = divmod(index, len(DIRECTIONS))
    return (DIRECTIONS[direction], STEP_SECONDS[time]) if index >= 0 else None


def step_record(code: int, index: int, salt: int) -> bytes:
    """The second byte ties a step to its place. `salt` is the last byte of its checkpoint."""
    return bytes((code, _check(code, index, salt)))


def _check(code: int, index: int, salt: int) -> int:
    return (code + 29 * index + salt) % 251


def is_step(data: bytes | bytearray, at: int, first: int) -> bool:
    """Whether the check holds, for a step after the checkpoint which ends at `first`."""
    index = (at - first) // STEP_SIZE
    return at + 1 < len(data) and data[at + 1] == _check(data[at], index, data[first - 1])


def step_codes(data: bytes | bytearray, first: int) -> "Iterator[int]":
    """The codes that follow the checkpoint which ends at `first`, while their checks hold."""
    for index in range(min(MAX_STEPS, (len(data) - first) // STEP_SIZE)):
        at = first + index * STEP_SIZE
        if not is_step(data, at, first):
            return
        yield data[at]
