"""Reads the log: its intact checkpoints, their fields, and the steps after the last one.

Only the start needs this file, so the handheld then unloads it.
"""

from binascii import crc32
from collections import namedtuple

from engine.rules import DIRECTIONS, const
from engine.save import log, v3

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from engine.save.v3 import Fields

# Views of the intact checkpoints' payloads, oldest first; the codes of the steps after the last;
# that checkpoint's last byte; where those steps end; and whether nothing was skipped.
Contents = namedtuple("Contents", ("payloads", "steps", "salt", "end", "is_clean"))

# A checkpoint is longer than this many steps.
_SAMPLE_EVERY = const(16)
# The fields of each size's recent scores, and of their tiles.
_RECENT = const((("3s", "3R"), ("4s", "4R"), ("5s", "5R"), ("6s", "6R")))


def contents_of(data: bytes | bytearray) -> Contents:
    """Finds every intact checkpoint, and the steps that follow the last."""
    payloads = []
    view = memoryview(data)
    end = first_record(data)
    is_clean = (
        bool(version_of(data))
        and data.count(b"\xff", log.HEADER_SIZE, end) == end - log.HEADER_SIZE
    )
    offset = payload_offset(data)
    start = next_checkpoint(data, 0)
    while start < len(data):
        is_clean = is_clean and _holds_only_steps(data, end, start)
        end = claimed_end(data, start)
        payloads.append(view[start + offset : end - log.CRC_SIZE])
        start = next_checkpoint(data, end)
    steps_end = end_of_steps(data, end)
    steps = [data[at] for at in range(end, steps_end, log.STEP_SIZE)]
    is_clean = is_clean and data.count(b"\xff", steps_end) == len(data) - steps_end
    return Contents(payloads, steps, data[end - 1], steps_end, is_clean)


def version_of(data: bytes | bytearray) -> int | None:
    """The version of the format, or None if the header is missing or damaged."""
    version = data[len(log.MAGIC)]
    return version if data.startswith(log.header(version)) else None


def mark_of(data: bytes | bytearray) -> bytes:
    """What opens a checkpoint, going by the header."""
    return log.MARK if data[len(log.MAGIC)] >= log.VERSION else log.OLD_MARK


def payload_offset(data: bytes | bytearray) -> int:
    """How far a checkpoint's payload is from its start."""
    return 4 if mark_of(data) == log.MARK else 3


def first_record(data: bytes | bytearray) -> int:
    """Where the records begin. A log with no room for a seal has a board's size at SEAL_END."""
    has_seal = (
        data[log.SEAL_END] == log.MARK[0]
        or data[log.HEADER_SIZE : log.SEAL_END] == b"\xff\xff\xff\xff"
    )
    return log.SEAL_END if has_seal and mark_of(data) == log.MARK else log.HEADER_SIZE


def _holds_only_steps(data: bytes | bytearray, start: int, stop: int) -> bool:
    """Whether there are only steps between two checkpoints.

    These are not replayed, so a sample is enough to find a damaged checkpoint among them.
    """
    if (stop - start) % log.STEP_SIZE:
        return False
    for at in range(stop - log.STEP_SIZE, start - 1, -_SAMPLE_EVERY * log.STEP_SIZE):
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
    """Whether a whole checkpoint, with the right CRC, starts here."""
    end = claimed_end(data, at)
    # No checkpoint is shorter than that of an empty save.
    if not at + 9 <= end <= len(data) or data[at : at + 2] != mark_of(data):
        return False
    return crc32(memoryview(data)[at:end]) == log.WHOLE


def claimed_end(data: bytes | bytearray, at: int) -> int:
    """Where a checkpoint that starts here would end, going by its length."""
    payload_at = at + payload_offset(data)
    return payload_at + int.from_bytes(data[at + 2 : payload_at], "little") + log.CRC_SIZE


def is_step(data: bytes | bytearray, at: int, first: int) -> bool:
    """Whether this is a whole step, after the checkpoint which ends at `first`."""
    if at + 1 >= len(data) or data[at] not in log.STEP_CODES:
        return False
    return data[at + 1] == log.step_check(data[at], (at - first) // log.STEP_SIZE, data[first - 1])


def end_of_steps(data: bytes | bytearray, first: int) -> int:
    """Where the unbroken run of steps ends that follows the checkpoint which ends at `first`."""
    at = first
    while is_step(data, at, first):
        at += log.STEP_SIZE
    return at


def decode_step(code: int) -> tuple[str, int] | None:
    """The direction or aid that a code stands for, and its seconds. None if it is no code."""
    index = log.STEP_CODES.find(bytes((code,)))
    if index >= log.MOVE_CODES:
        return log.AIDS[index - log.MOVE_CODES], 0
    time, direction = divmod(index, len(DIRECTIONS))
    return (DIRECTIONS[direction], log.STEP_SECONDS[time]) if index >= 0 else None


def fields_in(payload: bytes) -> "Fields":
    """The fields in one checkpoint's payload."""
    fields = {}
    at = 1
    while at + 2 < len(payload):
        value_at = at + 2 + payload[at]
        end = value_at + payload[at + 1]
        try:
            fields[payload[at + 2 : value_at].decode()] = payload[value_at:end]
        except ValueError:  # a name that is not text
            pass
        at = end
    return fields


def latest_fields(payloads: list[memoryview]) -> "tuple[Fields, bool]":
    """What these checkpoints come to; and whether the recent games' tiles had to be dropped.

    Release 1.2 adds to the recent scores, and not to their tiles. It gives itself away by a
    checkpoint with only the scores, or by a rewrite that does not end by repeating the game.
    """
    fields: Fields = {}
    is_in_doubt = False
    # An erased save begins with no game, and so has none to repeat.
    has_repeat = payloads[0][0] == 0
    for payload in payloads:
        new = fields_in(bytes(payload))
        if not has_repeat:
            game = v3.game_key(payload[0])
            has_repeat = new == {game: fields.get(game)}
        for scores, tiles in _RECENT:
            if scores in new and tiles not in new and fields.get(tiles):
                is_in_doubt = True
        fields.update(new)
    if has_repeat and not is_in_doubt:
        return fields, False
    dropped = [fields.pop(tiles, b"") for _, tiles in _RECENT]
    return fields, any(dropped)
