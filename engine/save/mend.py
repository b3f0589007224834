"""Makes the best of a save after a power cut or damage. It is loaded only when one is found.

A power cut in an append leaves a *torn* record, in which some bits are still erased. That loses
at most one move, and is not worth telling. Anything else is *damage*, and the player is told.
"""

from binascii import crc32

from engine.rules import const
from engine.save import log, scan

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

_BLANK = const(b"\xff")
# Releases up to 1.3 left this unwritten after a torn record, and went on with the log.
_GAP = const(b"\xff\xff\xff\xff")
# Where a checkpoint has its length.
_LENGTH_AT = const(2)
# What the CRC is made with.
_POLYNOMIAL = const(0xEDB88320)


def mend(data: bytearray) -> bool:
    """Puts right what it can, in place, and returns whether there was damage."""
    if not scan.version_of(data):
        was_a_save = _begins_like_a_save(data)
        if not _mend_header(data):
            return was_a_save
        mend(data)
        return True
    is_damaged = _has_broken_seal(data)
    cursor = _Cursor(data)
    while cursor.at < cursor.end:
        if scan.is_checkpoint(data, cursor.at):
            cursor.pass_checkpoint()
        elif cursor.mend_bad_record():
            is_damaged = True
    return is_damaged


class _Cursor:
    """A place in the log, which moves from its first record to its last."""

    def __init__(self, data: bytearray) -> None:
        self._data = data
        self.at = scan.first_record(data)
        self.end = len(data.rstrip(_BLANK))
        # Of the last good checkpoint: where its steps begin, and its size of board.
        self._steps_at = self.at
        self._board_size: int | None = None
        # A log opens with the checkpoints of a rewrite, which are written all at once. So a bad
        # record among them cannot be a torn one.
        self._is_in_rewrite = True

    def pass_checkpoint(self) -> None:
        """Moves past the good checkpoint that is here, and past its steps."""
        data = self._data
        board_size = data[self.at + scan.payload_offset(data)]
        self._steps_at = scan.claimed_end(data, self.at)
        self.at = scan.end_of_steps(data, self._steps_at)
        # A rewrite has no steps. It ends by repeating a board, or has none if it erases the save.
        if self.at > self._steps_at or board_size in (self._board_size, 0):
            self._is_in_rewrite = False
        self._board_size = board_size

    def mend_bad_record(self) -> bool:
        """Mends the record that is here, or else moves past it. Returns whether it was damage."""
        data = self._data
        following = scan.next_checkpoint(data, self.at)
        is_last = following == len(data)
        stretch = data[self.at : min(following, self.end)]
        looks_torn = self._looks_torn(stretch, is_last)
        # The log went on without a torn record, so only the last may be completed.
        if (is_last or not looks_torn) and _mend_checkpoint(data, self.at, following):
            return not (looks_torn and _is_part_of(stretch, memoryview(data)[self.at :]))
        if _mend_step(data, self.at, self._steps_at, looks_torn):
            self.at = scan.end_of_steps(data, self._steps_at)
            return True
        self.at = following
        return not looks_torn

    def _looks_torn(self, stretch: bytearray, is_last: bool) -> bool:
        """Whether the stretch up to the next good record is only what cut appends leave."""
        written = stretch.rstrip(_BLANK)
        if len(written) <= log.STEP_SIZE:
            # A whole checkpoint that has gone blank is no torn step.
            return not self._is_in_rewrite or len(stretch) <= log.STEP_SIZE + len(_GAP)
        if self._is_in_rewrite or _ends_in_steps(written):
            return False
        if not is_last and not stretch.endswith(_GAP):
            return False
        if _GAP in written:
            # Each of several cuts in a row has left a record, and a gap after it.
            return True
        ends_in_time = self.at + len(written) <= scan.claimed_end(self._data, self.at)
        return ends_in_time and _is_part_of(written, scan.mark_of(self._data))


def _begins_like_a_save(data: bytearray) -> bool:
    """Whether something is left of the header, or of the first checkpoint's mark."""
    if data.count(_BLANK, 0, len(log.MAGIC)) < len(log.MAGIC):
        return _is_part_of(data, log.MAGIC)
    return data[log.SEAL_END] == log.MARK[0]


def _has_broken_seal(data: bytearray) -> bool:
    """Whether the log has changed since it was sealed, as it does when its erase is cut short."""
    first = scan.first_record(data)
    seal = crc32(memoryview(data)[first:]).to_bytes(log.CRC_SIZE, "little")
    return not _is_part_of(data[log.HEADER_SIZE : first], seal)


def _mend_header(data: bytearray) -> bool:
    """Gives the data the header that its checkpoints call for, if it has any."""
    for version in (log.VERSION, 2):
        data[: log.HEADER_SIZE] = log.header(version)
        if scan.next_checkpoint(data, 0) < len(data):
            return True
    return False


def _ends_in_steps(stretch: bytearray) -> bool:
    """Whether it ends in three steps that agree, which only a whole checkpoint can have led to."""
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
    """Tries each guess, a place and its byte, and keeps the first that makes a checkpoint."""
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
    """Puts one wrong bit of a step right. No two codes are that close, so there is only one way.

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
    """Whether a cut in writing `whole` could have left this: it differs only in bits still set."""
    return all(byte & wanted == wanted for byte, wanted in zip(found, whole))
