"""Keeps the save log in a memory such as `microcontroller.nvm`, and decides when to erase."""

from engine.preferences import Preferences
from engine.save import log, v1, v2
from engine.slot import Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    State = tuple[Slot, Preferences]

NEWER = "newer"
UNUSABLE = "unusable"
FAILING = "failing"

_CODECS = {v1.VERSION: v1, v2.VERSION: v2}
_LATEST = v2
STEP_SECONDS = _LATEST.STEP_SECONDS
_SECTOR = 4096
_PIECE = 512
_TRIES = 3
_SMALLEST_MEMORY = 512
# A thousand moves fit below this on any board, so an early rewrite is still a rare one.
_REWRITE_EARLY_AT = 3600


class Journal:
    """Changes are noted as they happen, and written by `commit`, or without `appends` by `flush`.

    `current` returns the state as it stands. A checkpoint of it covers everything noted so far,
    so the methods may be called in any order.
    """

    def __init__(
        self, memory: bytearray | None, appends: bool, current: "Callable[[], State]"
    ) -> None:
        self.problem: str | None = None
        self._memory = bytearray() if memory is None else memory
        self._length = min(len(self._memory), _SECTOR)
        self._appends = appends
        self._current = current
        self._codec: Any = _LATEST
        # The whole payload of each board size, and the best games that the log already has for it.
        self._payloads: dict[int, bytes] = {}
        self._logged_results: dict[int, bytes] = {}
        # The checkpoint that steps are following.
        self._checkpoint = b""
        # Until a log of this version is found, the first change finds it full and writes a new one.
        self._end = self._length
        self._steps_written = log.MAX_STEPS
        self._steps_due: list[int] = []
        self._checkpoint_due = self._rewrite_due = self._has_written = False
        self._failures = 0
        # Whether a rewrite is waiting for one free block of heap as large as the sector.
        self.short_of_memory = False

    def load(self) -> "State | None":
        """The game that was in play, if there is one."""
        data = self._read()
        found = list(log.checkpoints(data))
        version = log.version_of(data) if data else None
        if not found:
            return None
        # Checkpoints have their own checksums, so they outlive a damaged header.
        for codec in [_CODECS[version]] if version else _CODECS.values():
            self._codec, self._payloads = codec, {}
            for _, record in found:
                payload = log.payload_of(record)
                self._payloads[payload[0]] = codec.join(
                    self._payloads.get(payload[0], payload), payload
                )
            if state := self._decode(log.payload_of(found[0][1])[0]):
                break
        else:
            return None
        at, self._checkpoint = found[0]
        first_step, steps = at + len(self._checkpoint), 0
        for code in log.step_codes(data, first_step, self._checkpoint):
            if not (step := codec.decode_step(code)):
                break
            state[0].replay(*step)
            steps += 1
        if version == _LATEST.VERSION:
            self._resume(first_step + log.STEP_SIZE * steps, len(data.rstrip(b"\xff")), steps)
        _complete(state[0])
        return state

    def slot_of(self, size: int) -> Slot | None:
        """The game of this size, as of its last checkpoint."""
        state = self._decode(size)
        return _complete(state[0]) if state else None

    def note_step(self, step: str, seconds: int = 0) -> None:
        self._steps_due.append(_LATEST.encode_step(step, seconds))

    def note_change(self) -> None:
        """For a change that no step describes."""
        self._checkpoint_due = True

    def commit(self) -> None:
        if self._rewrite_due and self._appends:
            self.rewrite()
        while self._checkpoint_due or self._steps_due:
            index = self._steps_written
            if self._checkpoint_due or index >= log.MAX_STEPS:
                self.checkpoint()
            else:
                self._steps_written += 1
                self._append(log.step_record(self._steps_due.pop(0), index, self._checkpoint))

    def checkpoint(self) -> None:
        payload = self._take_stock()
        size, (brief, results) = payload[0], _LATEST.split(payload)
        is_logged = self._logged_results.get(size) == results
        self._logged_results[size] = results
        self._checkpoint = log.checkpoint_record(brief if is_logged else payload)
        self._append(self._checkpoint)

    def flush(self) -> None:
        self.commit()
        while self._rewrite_due:
            self.rewrite()
            if self.short_of_memory:
                return
            self.commit()

    def rewrite_if_worn(self) -> None:
        """Call when a power cut is unlikely, to spare an erase in mid-play."""
        if self._appends and self._has_written and self._end >= _REWRITE_EARLY_AT:
            self.rewrite()

    def overwrite_newer(self) -> None:
        self.problem, self._rewrite_due = None, True
        self.rewrite()

    def rewrite(self) -> None:
        """The one write that erases: everything is lost if the power fails during it."""
        try:
            image = bytearray(self._length)
        except MemoryError:
            # Nothing has been touched, and `commit` or `flush` will try again.
            self.short_of_memory = True
            return
        current = self._take_stock()
        parked = [payload for _, payload in sorted(self._payloads.items()) if payload != current]
        self._checkpoint = log.checkpoint_record(current)
        used = log.header(_LATEST.VERSION) + b"".join(map(log.checkpoint_record, parked))
        used += self._checkpoint
        for at in range(0, self._length, _PIECE):
            image[at : at + _PIECE] = b"\xff" * min(_PIECE, self._length - at)
        image[: len(used)] = used
        self._rewrite_due = self.short_of_memory = False
        self._note_logged_results()
        self._end = len(used) if self._write(0, image) else self._length

    def _read(self) -> bytes:
        """The log, or nothing if it cannot be used."""
        try:
            data = bytes(self._memory[: self._length])
        except (OSError, RuntimeError):
            data = b""
        if len(data) < _SMALLEST_MEMORY:
            self.problem = UNUSABLE
        elif (log.version_of(data) or 0) > _LATEST.VERSION:
            self.problem = NEWER
        return b"" if self.problem else data

    def _resume(self, intact_end: int, written_end: int, steps: int) -> None:
        self._note_logged_results()
        if written_end > intact_end:
            # After a torn record, the next change starts afresh with a checkpoint.
            self._end = min(written_end + log.GAP, self._length)
        else:
            self._end, self._steps_written = intact_end, steps

    def _note_logged_results(self) -> None:
        self._logged_results = {size: _LATEST.split(p)[1] for size, p in self._payloads.items()}

    def _decode(self, size: int) -> "State | None":
        try:
            state: State = self._codec.decode(self._payloads[size])
        except (KeyError, ValueError):
            return None
        return state

    def _take_stock(self) -> bytes:
        """The payload of the present state. It covers every change noted so far."""
        slot, preferences = self._current()
        if self._codec is not _LATEST:
            parked = [self.slot_of(size) for size in self._payloads if size != slot.game.size]
            self._payloads = {s.game.size: _LATEST.encode(s, preferences) for s in parked if s}
            self._codec = _LATEST
        self._payloads[slot.game.size] = payload = _LATEST.encode(slot, preferences)
        self._steps_written = 0
        self._steps_due.clear()
        self._checkpoint_due = False
        return payload

    def _append(self, record: bytes) -> None:
        if self._appends and not self._rewrite_due and self._end + len(record) <= self._length:
            self._write(self._end, record)
            self._end += len(record)
            return
        self._rewrite_due = True
        if self._appends:
            self.rewrite()

    def _write(self, at: int, data: bytes | bytearray) -> bool:
        if self.problem in (NEWER, UNUSABLE):
            return False
        end, self._has_written = at + len(data), True
        try:
            self._memory[at:end] = data
            # In pieces, because a second copy of the sector may not fit in the heap.
            starts = range(0, len(data), _PIECE)
            written = all(
                self._memory[at + n : min(end, at + n + _PIECE)] == data[n : n + _PIECE]
                for n in starts
            )
        except (OSError, RuntimeError):
            written = False
        self._failures = 0 if written else self._failures + 1
        self.problem = FAILING if self._failures >= _TRIES else None
        if not written:
            # The next try is a checkpoint, further on. After a few it waits for another change.
            self._steps_written = log.MAX_STEPS
            self._logged_results.clear()
            self._checkpoint_due = not self.problem
        return written


def _complete(slot: Slot) -> Slot:
    if slot.lacks_results:
        slot.adopt_old_records()
    return slot
