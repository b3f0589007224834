"""The log's records: a header, then checkpoints, each followed by steps. See docs/saving.md.

Unwritten bytes are 0xFF, so the log grows in flash without an erase.
"""

from binascii import crc32
from collections import namedtuple

from engine.rules import DIRECTIONS, const
from engine.slot import HINT, UNDO

# How many steps may follow one checkpoint. Start-up has to replay them all.
MAX_STEPS = 100
STEP_SIZE = 2
# The playing times, in seconds, that a move's step can carry.
STEP_SECONDS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30)
# The newest format.
VERSION = 3
MARK = b"\xc5\x2d"
# What opened a checkpoint in versions 1 and 2. Its length then had one byte, not two.
OLD_MARK = b"\xc5\x1d"
# After the header, this release leaves room for a seal, which is written just before an erase.
HEADER_SIZE = 7
SEAL_END = 11
# The CRC of any bytes that end in their own CRC.
WHOLE = 0x2144DF1C

# Views of the intact checkpoints' payloads, oldest first; the codes of the steps after the last;
# that checkpoint's last byte; where those steps end; and whether nothing was skipped.
Contents = namedtuple("Contents", ("payloads", "steps", "salt", "end", "is_clean"))

_MAGIC = const(b"P2048")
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


def checkpoint_record(payload: bytes) -> bytes:
    record = MARK + len(payload).to_bytes(2, "little") + payload
    return record + crc32(record).to_bytes(_CRC_SIZE, "little")


def mark_of(data: bytes | bytearray) -> bytes:
    """What opens a checkpoint, going by the header."""
    return MARK if data[len(_MAGIC)] >= VERSION else OLD_MARK


def payload_offset(data: bytes | bytearray) -> int:
    return 4 if mark_of(data) == MARK else 3


def first_record(data: bytes | bytearray) -> int:
    """Where the records begin. A log with no room for a seal has a board's size at `SEAL_END`."""
    has_seal = data[SEAL_END] == MARK[0] or data[HEADER_SIZE:SEAL_END] == b"\xff\xff\xff\xff"
    return SEAL_END if has_seal and mark_of(data) == MARK else HEADER_SIZE


def read(data: bytes | bytearray) -> Contents:
    payloads = []
    view = memoryview(data)
    end = first_record(data)
    is_clean = bool(version_of(data)) and data.count(b"\xff", HEADER_SIZE, end) == end - HEADER_SIZE
    offset = payload_offset(data)
    start = next_checkpoint(data, 0)
    while start < len(data):
        is_clean = is_clean and _holds_only_steps(data, end, start)
        end = claimed_end(data, start)
        payloads.append(view[start + offset : end - _CRC_SIZE])
        start = next_checkpoint(data, end)
    steps_end = end_of_steps(data, end)
    steps = [data[at] for at in range(end, steps_end, STEP_SIZE)]
    is_clean = is_clean and data.count(b"\xff", steps_end) == len(data) - steps_end
    return Contents(payloads, steps, data[end - 1], steps_end, is_clean)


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
    mark = mark_of(data)
    at = data.find(mark, at)
    while at >= 0 and not is_checkpoint(data, at):
        at = data.find(mark, at + 1)
    return at if at >= 0 else len(data)


def is_checkpoint(data: bytes | bytearray, at: int) -> bool:
    end = claimed_end(data, at)
    # No checkpoint is shorter than that of an empty save.
    if not at + 9 <= end <= len(data) or data[at : at + 2] != mark_of(data):
        return False
    return crc32(memoryview(data)[at:end]) == WHOLE


def claimed_end(data: bytes | bytearray, at: int) -> int:
    """Where a checkpoint that starts here would end, going by its length."""
    payload_at = at + payload_offset(data)
    return payload_at + int.from_bytes(data[at + 2 : payload_at], "little") + _CRC_SIZE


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
    """Whether this is a whole step, after the checkpoint which ends at `first`."""
    if at + 1 >= len(data) or data[at] not in _STEP_CODES:
        return False
    return data[at + 1] == _check(data[at], (at - first) // STEP_SIZE, data[first - 1])


def end_of_steps(data: bytes | bytearray, first: int) -> int:
    at = first
    while is_step(data, at, first):
        at += STEP_SIZE
    return at
