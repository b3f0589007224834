"""The journal for a chip that erases at every write. Only such a chip loads this file."""

from engine.rules import const
from engine.save.journal import Journal

# A save is due after this many moves, undos and hints.
_MOST_UNSAVED_STEPS = const(250)


class ErasingJournal(Journal):
    """Lets changes pile up, on a chip that erases at every write and would wear out."""

    # How many steps are unsaved.
    _step_count = 0
    _is_due = False

    def queue_step(self, step: str, seconds: int = 0) -> None:
        self._step_count += 1
        self.queue_change(urgent=self._step_count >= _MOST_UNSAVED_STEPS)

    def queue_change(self, urgent: bool = False) -> None:
        self.has_unsaved = True
        if urgent:
            self._is_due = True

    def commit(self) -> None:
        while self._is_due:
            self.rewrite()

    def _start_new_log(self, records: list[bytes]) -> bool:
        written = super()._start_new_log(records)
        # Only afterwards, so that a write which Ctrl-C interrupts is still made on the way out.
        if written or self.problem:
            self.has_unsaved = False
            self._is_due = False
            self._step_count = 0
        return written
