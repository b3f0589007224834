"""The codec of format version 2: version 1's payload, then moves and time, then the best games.

The best games seldom change, so a checkpoint may leave them to an earlier one.
"""

import struct

from engine.preferences import Preferences
from engine.rules import DIRECTIONS
from engine.save import v1
from engine.slot import BEST_GAMES, HINT, UNDO, UNKNOWN, Slot

VERSION = 2
# The playing time that a move can carry.
STEP_SECONDS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30)

# Numbers that may be unknown are stored plus one.
_COUNTS = "<HIH"
_RESULT = "<IBH"
_COUNTS_SIZE, _RESULT_SIZE = struct.calcsize(_COUNTS), struct.calcsize(_RESULT)
_UNSORTED, _AIDED = 0x8000, 0x80
# The first bytes with four bits set, but for C5, which opens a checkpoint.
_CODES = (
    b"\x0f\x17\x1b\x1d\x1e\x27\x2b\x2d\x2e\x33\x35\x36\x39\x3a\x3c\x47\x4b\x4d\x4e\x53\x55\x56"
    b"\x59\x5a\x5c\x63\x65\x66\x69\x6a\x6c\x71\x72\x74\x78\x87\x8b\x8d\x8e\x93\x95\x96\x99\x9a"
    b"\x9c\xa3\xa5\xa6\xa9\xaa\xac\xb1\xb2\xb4\xb8\xc3\xc6\xc9\xca\xcc\xd1\xd2\xd4\xd8\xe1\xe2"
)
_MOVE_CODES = len(DIRECTIONS) * len(STEP_SECONDS)
_AIDS = (UNDO, HINT)


def encode(slot: Slot, preferences: Preferences) -> bytes:
    wins = min(slot.aided_wins, _UNSORTED - 1) | _UNSORTED * slot.has_unsorted_wins
    payload = v1.encode(slot, preferences)
    payload += struct.pack(_COUNTS, min(slot.moves + 1, 0xFFFF), slot.seconds + 1, wins)
    payload += bytes((len(slot.results),))
    for score, rank, moves, aided in slot.results:
        payload += struct.pack(_RESULT, score, rank + 1 | _AIDED * aided, min(moves + 1, 0xFFFF))
    return payload


def decode(payload: bytes) -> tuple[Slot, Preferences]:
    """Raises ValueError unless the payload describes a possible game."""
    brief, tail = split(payload)
    counts_at = v1.length_for(payload[0])
    count = tail[0] if tail else 0
    if len(brief) != counts_at + _COUNTS_SIZE or len(tail[1:]) != count * _RESULT_SIZE:
        raise ValueError("wrong length")
    slot, preferences = v1.decode(brief[:counts_at])
    moves, seconds, wins = struct.unpack_from(_COUNTS, brief, counts_at)
    slot.moves, slot.seconds = moves + UNKNOWN, seconds + UNKNOWN
    slot.aided_wins, slot.has_unsorted_wins = wins & ~_UNSORTED, wins >= _UNSORTED
    slot.lacks_results = not tail
    for index in range(min(count, BEST_GAMES)):
        score, rank, moves = struct.unpack_from(_RESULT, tail, 1 + index * _RESULT_SIZE)
        slot.results.append((score, (rank & ~_AIDED) + UNKNOWN, moves + UNKNOWN, rank >= _AIDED))
    return slot, preferences


def split(payload: bytes) -> tuple[bytes, bytes]:
    """What every checkpoint holds, and the best games."""
    at = v1.length_for(payload[0]) + _COUNTS_SIZE
    return payload[:at], payload[at:]


def join(newer: bytes, older: bytes) -> bytes:
    return newer if split(newer)[1] else newer + split(older)[1]


def encode_step(step: str, seconds: int) -> int:
    if step in _AIDS:
        return _CODES[_MOVE_CODES + _AIDS.index(step)]
    return _CODES[STEP_SECONDS.index(seconds) * len(DIRECTIONS) + DIRECTIONS.index(step)]


def decode_step(code: int) -> tuple[str, int] | None:
    index = _CODES.find(bytes((code,)))
    if index >= _MOVE_CODES:
        return _AIDS[index - _MOVE_CODES], 0
    time, direction = divmod(index, len(DIRECTIONS))
    return (DIRECTIONS[direction], STEP_SECONDS[time]) if index >= 0 else None
