"""Makes the best of a save after a power cut or damage. It is loaded only when one is found."""

from binascii import crc32

from engine.rules import const
from engine.save import log, v3

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_BLANK = b"\xff"
# Releases 1.2 and 1.3 left this unwritten after a torn record, and went on with the log.
_GAP = b"\xff\xff\xff\xff"
_PIECE = 256
_LENGTH_AT = len(log.MARK)
# What the CRC is made with.
_POLYNOMIAL = const(0xEDB88320)


def mend(data: bytearray) -> bool:
    """Puts right what it can. Returns whether there was damage.

    A record that a power cut left unfinished is not damage.
    """
    written = len(data.rstrip(_BLANK))
    header = log.header(v3.VERSION)
    is_damaged = not data.startswith(header)
    data[: len(header)] = header
    at = len(header)
    steps_at = at
    while at < written:
        if log.is_checkpoint(data, at):
            steps_at = log.claimed_end(data, at)
            at = _end_of_steps(data, steps_at)
            continue
        following = log.next_checkpoint(data, at)
        is_last = following == len(data)
        stretch = data[at : min(following, written)]
        is_torn = _is_torn(stretch, is_last)
        # The log went on without a torn record, so only the last may be completed.
        if (is_last or not is_torn) and _mend_checkpoint(data, at, following):
            is_torn = is_torn and _is_part_of(stretch, memoryview(data)[at:])
        elif _mend_step(data, at, steps_at, is_torn):
            is_torn = False
            at = _end_of_steps(data, steps_at)
        else:
            at = following
        is_damaged = is_damaged or not is_torn
    return is_damaged


def is_another_save(memory: bytearray, new: memoryview, old: memoryview) -> bool:
    """Whether a save has been put in the memory since a rewrite from `old` to `new` was cut short.

    `old` is only the beginning of what the memory held.
    """
    version = log.version_of(memory[: log.HEADER_SIZE])
    if version is None:
        return False
    if version > v3.VERSION:
        return True
    is_partly_erased = _is_part_of(_bytes_in(memory, 0), old)
    is_partly_written = _is_part_of(_bytes_in(memory, 0), new) and all(
        byte == 0xFF for byte in _bytes_in(memory, len(new))
    )
    return not (is_partly_erased or is_partly_written)


def _bytes_in(memory: bytearray, start: int) -> "Iterator[int]":
    """Read in small pieces: a save that could not be mended for want of heap would never open."""
    for at in range(start, len(memory), _PIECE):
        yield from memory[at : at + _PIECE]


def _end_of_steps(data: bytearray, steps_at: int) -> int:
    at = steps_at
    while _is_step(data, at, steps_at):
        at += log.STEP_SIZE
    return at


def _is_torn(stretch: bytearray, is_last: bool) -> bool:
    """Whether what lies between two good records is only what cut or failed writes leave."""
    rest = stretch.rstrip(_BLANK)
    if len(rest) <= log.STEP_SIZE and not is_last:
        return True
    if not (is_last or stretch.endswith(_GAP)) or _ends_in_steps(rest):
        return False
    # Several cuts in a row leave several records, with a gap after each.
    while True:
        is_checkpoint = _is_part_of(rest, log.MARK)
        longest = log.claimed_end(rest + _GAP, 0) if is_checkpoint else log.STEP_SIZE
        if len(rest) <= longest:
            return True
        gap = rest.rfind(_GAP, 0, longest + len(_GAP))
        if gap < 0:
            return False
        rest = rest[gap + len(_GAP) :]


def _ends_in_steps(stretch: bytearray) -> bool:
    """Steps are written only after a whole checkpoint. Three that agree are no accident."""
    last = stretch[-3 * log.STEP_SIZE :]
    if len(last) < 3 * log.STEP_SIZE:
        return False
    codes = last[0], last[2], last[4]
    salt = last[1] - last[0]
    steps = b"".join(log.step_record(code, index, salt) for index, code in enumerate(codes))
    return last == steps and all(map(log.decode_step, codes))


def _mend_checkpoint(data: bytearray, at: int, limit: int) -> bool:
    """Puts one wrong byte right, if that makes a checkpoint which ends by `limit`."""
    if data[at : at + _LENGTH_AT] != log.MARK:
        guesses = [(at + index, byte) for index, byte in enumerate(log.MARK)]
    else:
        guesses = _wrong_byte(data, at, min(limit, log.claimed_end(data, at)))
    if _try_each(data, at, limit, guesses):
        return True
    # The CRC cannot point at a wrong length, since the length says where the CRC is.
    lengths = ((at + _LENGTH_AT + index, byte) for index in (0, 1) for byte in range(256))
    return data[at : at + _LENGTH_AT] == log.MARK and _try_each(data, at, limit, lengths)


def _try_each(data: bytearray, at: int, limit: int, guesses: "Iterable[tuple[int, int]]") -> bool:
    for place, byte in guesses:
        if place < limit:
            was = data[place]
            data[place] = byte
            if log.claimed_end(data, at) <= limit and log.is_checkpoint(data, at):
                return True
            data[place] = was
    return False


def _wrong_byte(data: bytearray, start: int, stop: int) -> list[tuple[int, int]]:
    """The place and true value of the one byte that would account for a bad CRC, if one does.

    The CRC's error is wound back a byte at a time. At the wrong byte, it is that byte's error.
    """
    error = crc32(memoryview(data)[start:stop]) ^ log.SEALED
    for place in range(stop - 1, start - 1, -1):
        for _ in range(8):
            error = (error ^ _POLYNOMIAL) << 1 | 1 if error >> 31 else error << 1
        if error <= 0xFF:
            return [(place, data[place] ^ error)]
    return []


def _mend_step(data: bytearray, at: int, steps_at: int, looks_torn: bool) -> bool:
    """Puts one wrong bit right. No two codes are that close, so there is only one way.

    A step's check is too weak to complete a torn one, so there has to be a sign that it is not.
    """
    may_clear_a_bit = not looks_torn or _is_step(data, at + log.STEP_SIZE, steps_at)
    for place in range(at, min(at + log.STEP_SIZE, len(data))):
        was = data[place]
        for bit in range(8):
            data[place] = was ^ 1 << bit
            if (may_clear_a_bit or data[place] > was) and _is_step(data, at, steps_at):
                return True
        data[place] = was
    return False


def _is_step(data: bytearray, at: int, steps_at: int) -> bool:
    return at < len(data) and bool(log.decode_step(data[at])) and log.is_step(data, at, steps_at)


def _is_part_of(found: "Iterable[int]", whole: bytes | bytearray | memoryview) -> bool:
    """Whether a cut could have left this. It leaves bits set that should be clear, and no other."""
    return all(byte & wanted == wanted for byte, wanted in zip(found, whole))
