"""Makes the best of a save after a power cut or damage. It is loaded only when one is found."""

from binascii import crc32

from engine.rules import const
from engine.save import log, scan

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

_BLANK = const(b"\xff")
# Releases up to 1.3 left this unwritten after a torn record, and went on with the log.
_GAP = const(b"\xff\xff\xff\xff")
_LENGTH_AT = const(2)
# What the CRC is made with.
_POLYNOMIAL = const(0xEDB88320)


def mend(data: bytearray) -> bool:
    """Puts right what it can, and returns whether there was damage.

    A record that a power cut left unfinished is not damage. A cut in a rewrite is.
    """
    if not scan.version_of(data):
        was_a_save = _is_part_of(data, log.header(0)[:-2]) and data.count(_BLANK) < len(data)
        if not _mend_header(data):
            return was_a_save
        mend(data)
        return True
    first = scan.first_record(data)
    seal = crc32(memoryview(data)[first:]).to_bytes(4, "little")
    is_damaged = not _is_part_of(data[log.HEADER_SIZE : first], seal)
    written = len(data.rstrip(_BLANK))
    at = steps_at = first
    # A rewrite's checkpoints end with a second one for the same board. No step comes among them.
    in_rewrite = True
    size = None
    while at < written:
        if scan.is_checkpoint(data, at):
            steps_at = scan.claimed_end(data, at)
            previous, size = size, data[at + scan.payload_offset(data)]
            at = scan.end_of_steps(data, steps_at)
            in_rewrite = in_rewrite and at == steps_at and size not in (previous, 0)
            continue
        following = scan.next_checkpoint(data, at)
        is_last = following == len(data)
        stretch = data[at : min(following, written)]
        is_torn = _is_torn(data, at, stretch, is_last, in_rewrite)
        # The log went on without a torn record, so only the last may be completed.
        if (is_last or not is_torn) and _mend_checkpoint(data, at, following):
            is_torn = is_torn and _is_part_of(stretch, memoryview(data)[at:])
        elif _mend_step(data, at, steps_at, is_torn):
            is_torn = False
            at = scan.end_of_steps(data, steps_at)
        else:
            at = following
        is_damaged = is_damaged or not is_torn
    return is_damaged


def _mend_header(data: bytearray) -> bool:
    """Gives the data the header that its checkpoints call for, if it has any."""
    for version in (log.VERSION, 2):
        data[: log.HEADER_SIZE] = log.header(version)
        if scan.next_checkpoint(data, 0) < len(data):
            return True
    return False


def _is_torn(data: bytearray, at: int, stretch: bytearray, is_last: bool, in_rewrite: bool) -> bool:
    """Whether the stretch between two good records is only what cut or failed appends leave."""
    rest = stretch.rstrip(_BLANK)
    if len(rest) <= log.STEP_SIZE:
        # A whole checkpoint that has gone blank is no torn step.
        return not in_rewrite or len(stretch) <= log.STEP_SIZE + len(_GAP)
    if in_rewrite or _ends_in_steps(rest) or not (is_last or stretch.endswith(_GAP)):
        return False
    # Several cuts in a row leave several records, and a later one may begin after any gap.
    is_one = _is_part_of(rest, scan.mark_of(data)) and at + len(rest) <= scan.claimed_end(data, at)
    return is_one or _GAP in rest


def _ends_in_steps(stretch: bytearray) -> bool:
    """Steps are written only after a whole checkpoint. Three that agree are no accident."""
    last = stretch[-3 * log.STEP_SIZE :]
    if len(last) < 3 * log.STEP_SIZE:
        return False
    codes = last[0], last[2], last[4]
    salt = last[1] - last[0]
    steps = b"".join(log.step_record(code, index, salt) for index, code in enumerate(codes))
    return last == steps and all(map(scan.decode_step, codes))


def _mend_checkpoint(data: bytearray, at: int, limit: int) -> bool:
    """Puts one wrong byte right, if that makes a checkpoint which ends by `limit`."""
    mark = scan.mark_of(data)
    if data[at : at + _LENGTH_AT] != mark:
        guesses = [(at + index, byte) for index, byte in enumerate(mark)]
    else:
        guesses = _wrong_byte(data, at, min(limit, scan.claimed_end(data, at)))
    if _try_each(data, at, limit, guesses):
        return True
    # The CRC cannot point at a wrong length, since the length says where the CRC is.
    lengths = ((at + _LENGTH_AT + index, byte) for index in (0, 1) for byte in range(256))
    return data[at : at + _LENGTH_AT] == mark and _try_each(data, at, limit, lengths)


def _try_each(data: bytearray, at: int, limit: int, guesses: "Iterable[tuple[int, int]]") -> bool:
    for place, byte in guesses:
        if place < limit:
            was = data[place]
            data[place] = byte
            if scan.claimed_end(data, at) <= limit and scan.is_checkpoint(data, at):
                return True
            data[place] = was
    return False


def _wrong_byte(data: bytearray, start: int, stop: int) -> list[tuple[int, int]]:
    """The place and true value of the one byte that would account for a bad CRC, if one does.

    The CRC's error is wound back a byte at a time. At the wrong byte, it is that byte's error.
    """
    error = crc32(memoryview(data)[start:stop]) ^ log.WHOLE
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
    may_clear_a_bit = not looks_torn or scan.is_step(data, at + log.STEP_SIZE, steps_at)
    for place in range(at, min(at + log.STEP_SIZE, len(data))):
        was = data[place]
        for bit in range(8):
            data[place] = was ^ 1 << bit
            if (may_clear_a_bit or data[place] > was) and scan.is_step(data, at, steps_at):
                return True
        data[place] = was
    return False


def _is_part_of(found: "Iterable[int]", whole: bytes | bytearray | memoryview) -> bool:
    """Whether a cut could have left this. It leaves bits set that should be clear, and no other."""
    return all(byte & wanted == wanted for byte, wanted in zip(found, whole))
