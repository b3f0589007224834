"""Keeps the save log in a memory such as `microcontroller.nvm`, and decides when to erase."""

from engine import savelog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECTOR = 4096
# A thousand moves fit below this on any board, so an early rewrite is still a rare one.
REWRITE_EARLY_AT = 3328
NEWER = "newer"
FAILED = "failed"


class Journal:
    """With `appends`, every change is written at once. Otherwise it waits for `flush`.

    `current` returns the checkpoint payload of the game in play.
    """

    def __init__(
        self, memory: bytearray | None, appends: bool, current: "Callable[[], bytes]"
    ) -> None:
        self.problem: str | None = None
        self.unsaved = False
        # The last checkpoint payload of each board size.
        self.payloads: dict[int, bytes] = {}
        self._memory = bytearray() if memory is None else memory
        self._length = min(len(self._memory), SECTOR)
        self._appends = appends
        self._current = current
        self._end = self._length
        self._checkpoint = b""
        self._steps = savelog.MAX_STEPS

    def load(self) -> tuple[bytes, list[str]]:
        """The newest checkpoint payload (empty if there is none) and the steps after it."""
        try:
            data = bytes(self._memory[: self._length])
        except (OSError, RuntimeError):
            data = b""
        if len(data) < 256:
            self.problem = FAILED
        elif savelog.is_newer(data):
            self.problem = NEWER
        found = [] if self.problem else savelog.checkpoints(data)
        if not found:
            return b"", []
        self.payloads = {record[3]: savelog.payload_of(record) for _, record in found}
        at, self._checkpoint = found[0]
        steps = savelog.steps_after(data, at, self._checkpoint)
        intact_end = at + len(self._checkpoint) + 2 * len(steps)
        self._end = max(intact_end, len(data.rstrip(b"\xff")))
        # After a torn record, the next change starts afresh with a checkpoint.
        if self._end == intact_end:
            self._steps = len(steps)
        return savelog.payload_of(self._checkpoint), steps

    def step(self, step: str) -> None:
        if self._steps >= savelog.MAX_STEPS:
            self.checkpoint()
        else:
            self._steps += 1
            self._append(savelog.step_record(step, self._steps - 1, self._checkpoint))

    def checkpoint(self) -> None:
        self._append(self._next_checkpoint())

    def rewrite_if_worn(self) -> None:
        """Call when a power cut is unlikely, to spare an erase in mid-play."""
        if self._appends and self._end >= REWRITE_EARLY_AT:
            self.rewrite()

    def flush(self) -> None:
        if self.unsaved:
            self.rewrite()

    def rewrite(self) -> None:
        """The one write that erases: everything is lost if the power fails during it."""
        current = self._next_checkpoint()
        image = savelog.HEADER
        for size, payload in sorted(self.payloads.items()):
            if size != current[3]:
                image += savelog.checkpoint_record(payload)
        image += current
        self._write(0, image + b"\xff" * (self._length - len(image)))
        self._end = len(image)
        self.unsaved = False

    def _next_checkpoint(self) -> bytes:
        payload = self._current()
        self.payloads[payload[0]] = payload
        self._checkpoint = savelog.checkpoint_record(payload)
        self._steps = 0
        return self._checkpoint

    def _append(self, record: bytes) -> None:
        if not self._appends:
            self.unsaved = True
        elif self._end + len(record) > self._length:
            self.rewrite()
        else:
            self._write(self._end, record)
            self._end += len(record)

    def _write(self, at: int, data: bytes) -> None:
        if self.problem:
            return
        end = at + len(data)
        try:
            self._memory[at:end] = data
            if self._memory[at:end] != data:
                self.problem = FAILED
        except (OSError, RuntimeError):
            self.problem = FAILED
