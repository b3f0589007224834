"""Writes the log's records: a header, then checkpoints, each followed by steps. See docs/saving.md.

Unwritten bytes are 0xFF, so the log grows in flash without an erase.
"""

from binascii import crc32

from engine.rules import DIRECTIONS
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

MAGIC = b"P2048"
CRC_SIZE = 4
# Each has four bits set, so a half-written one is never another. C5 is left for the marks.
STEP_CODES = (
    b"\x0f\x17\x1b\x1d\x1e\x27\x2b\x2d\x2e\x33\x35\x36\x39\x3a\x3c\x47\x4b\x4d\x4e\x53\x55\x56"
    b"\x59\x5a\x5c\x63\x65\x66\x69\x6a\x6c\x71\x72\x74\x78\x87\x8b\x8d\x8e\x93\x95\x96\x99\x9a"
    b"\x9c\xa3\xa5\xa6\xa9\xaa\xac\xb1\xb2\xb4\xb8\xc3\xc6\xc9\xca\xcc\xd1\xd2\xd4\xd8\xe1\xe2"
)
# One for each direction and time. The aids' codes follow.
MOVE_CODES = 64
AIDS = (UNDO, HINT)


def header(version: int) -> bytes:
    """What a log of this version begins with."""
    return MAGIC + bytes((version, version ^ 0xFF))


def checkpoint_record(payload: bytes) -> bytes:
    """The payload with its mark and length before it, and a CRC after."""
    record = MARK + len(payload).to_bytes(2, "little") + payload
    return record + crc32(record).to_bytes(CRC_SIZE, "little")


def encode_step(step: str, seconds: int) -> int:
    """The code of a move that took this long, or of an undo or a hint."""
    if step in AIDS:
        return STEP_CODES[MOVE_CODES + AIDS.index(step)]
    return STEP_CODES[STEP_SECONDS.index(seconds) * len(DIRECTIONS) + DIRECTIONS.index(step)]


def step_record(code: int, index: int, salt: int) -> bytes:
    """A step's code, and a check that ties it to its place after its checkpoint.

    `index` counts the steps since that checkpoint, and `salt` is its last byte.
    """
    return bytes((code, step_check(code, index, salt)))


def step_check(code: int, index: int, salt: int) -> int:
    return (code + 29 * index + salt) % 251
