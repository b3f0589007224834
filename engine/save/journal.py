"""Keeps the save log in a memory such as `microcontroller.nvm`, and decides when to erase."""

from engine.preferences import Preferences
from engine.save import log, v1
from engine.slot import Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    State = tuple[Slot, Preferences]

NEWER = "newer"
UNUSABLE = "unusable"
FAILING = "failing"

_CODECS = {v1.VERSION: v1}
_LATEST = max(_CODECS)
_SECTOR = 4096
_TRIES = 3
_SMALLEST_MEMORY = 256
# A thousand moves fit below this on any board, so an early rewrite is still a rare one.
_REWRITE_EARLY_AT = 3328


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
        self._codec = _CODECS[_LATEST]
        # The last checkpoint of each board size, and the one that steps are following.
        self._checkpoints: dict[int, bytes] = {}
        self._checkpoint = b""
        self._end = self._length
        self._steps_written = self._codec.MAX_STEPS
        self._steps_due: list[str] = []
        self._checkpoint_due = self._rewrite_due = False
        self._failures = 0

    def load(self) -> "State | None":
        """The game that was in play, if there is one."""
        data = self._read()
        found = log.checkpoints(data)
        if not found:
            # The first change finds the log full, and so writes a whole new one.
            return None
        self._checkpoints = {log.size_of(record): record for _, record in found}
        at, self._checkpoint = found[0]
        state = self._decode(self._checkpoint)
        if state is None:
            return None
        first_step = at + len(self._checkpoint)
        steps = self._codec.decode_steps(data, first_step, self._checkpoint)
        for step in steps:
            state[0].replay(step)
        intact_end = first_step + self._codec.STEP_SIZE * len(steps)
        self._end = max(intact_end, len(data.rstrip(b"\xff")))
        # After a torn record, the next change starts afresh with a checkpoint.
        if self._end == intact_end:
            self._steps_written = len(steps)
        return state

    def slot_of(self, size: int) -> Slot | None:
        """The game of this size, as of its last checkpoint."""
        state = self._decode(self._checkpoints[size]) if size in self._checkpoints else None
        return state[0] if state else None

    def note_step(self, step: str) -> None:
        self._steps_due.append(step)

    def note_change(self) -> None:
        """For a change that no step describes."""
        self._checkpoint_due = True

    def commit(self) -> None:
        while self._checkpoint_due or self._steps_due:
            index = self._steps_written
            if self._checkpoint_due or index >= self._codec.MAX_STEPS:
                self.checkpoint()
            else:
                self._steps_written += 1
                step = self._steps_due.pop(0)
                self._append(self._codec.encode_step(step, index, self._checkpoint))

    def checkpoint(self) -> None:
        self._append(self._next_checkpoint())

    def flush(self) -> None:
        self.commit()
        while self._rewrite_due:
            self.rewrite()
            self.commit()

    def rewrite_if_worn(self) -> None:
        """Call when a power cut is unlikely, to spare an erase in mid-play."""
        if self._appends and self._checkpoint and self._end >= _REWRITE_EARLY_AT:
            self.rewrite()

    def overwrite_newer(self) -> None:
        self.problem = None
        self.rewrite()

    def rewrite(self) -> None:
        """The one write that erases: everything is lost if the power fails during it."""
        current = self._next_checkpoint()
        parked = [record for _, record in sorted(self._checkpoints.items()) if record != current]
        image = log.header(self._codec.VERSION) + b"".join(parked) + current
        self._rewrite_due = False
        written = self._write(0, image + b"\xff" * (self._length - len(image)))
        self._end = len(image) if written else self._length

    def _read(self) -> bytes:
        """The log, or nothing if it cannot be used. Its header chooses the codec."""
        try:
            data = bytes(self._memory[: self._length])
        except (OSError, RuntimeError):
            data = b""
        if len(data) < _SMALLEST_MEMORY:
            self.problem = UNUSABLE
            return b""
        # Checkpoints have their own checksums, so they outlive a damaged header.
        version = log.version_of(data) or _LATEST
        if version not in _CODECS:
            self.problem = NEWER
            return b""
        self._codec = _CODECS[version]
        return data

    def _decode(self, checkpoint: bytes) -> "State | None":
        try:
            state: State = self._codec.decode(log.payload_of(checkpoint))
        except ValueError:
            return None
        return state

    def _next_checkpoint(self) -> bytes:
        self._checkpoint = record = log.checkpoint_record(self._codec.encode(*self._current()))
        self._checkpoints[log.size_of(record)] = record
        self._steps_written = 0
        self._steps_due.clear()
        self._checkpoint_due = False
        return record

    def _append(self, record: bytes) -> None:
        if not self._appends:
            self._rewrite_due = True
        elif self._end + len(record) > self._length:
            self.rewrite()
        else:
            self._write(self._end, record)
            self._end += len(record)

    def _write(self, at: int, data: bytes) -> bool:
        if self.problem in (NEWER, UNUSABLE):
            return False
        end = at + len(data)
        try:
            self._memory[at:end] = data
            written = self._memory[at:end] == data
        except (OSError, RuntimeError):
            written = False
        self._failures = 0 if written else self._failures + 1
        self.problem = FAILING if self._failures >= _TRIES else None
        if not written:
            # The next try is a checkpoint, further on. After a few it waits for another change.
            self._steps_written = self._codec.MAX_STEPS
            self._checkpoint_due = not self.problem
        return written
