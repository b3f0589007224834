"""Decides what goes into the save's log, and when the log is written afresh."""

from engine.preferences import Preferences
from engine.save import log, v3
from engine.save.sector import Sector
from engine.slot import Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

NEWER = "newer"
UNUSABLE = "unusable"
FAILING = "failing"

_TRIES = 3
# Left unwritten after a torn record, so that no later byte can pass for the end of its check.
_GAP = 4
# A log this long may be rewritten before it is full, at a moment when a power cut is unlikely.
_REWRITE_EARLY_AT = 3700


class Journal:
    """Changes are noted as they happen, and written by `commit`, or without `appends` by `flush`.

    `current` returns the game in play and the preferences. A checkpoint of them covers everything
    noted so far, so the methods may be called in any order.
    """

    def __init__(
        self,
        memory: bytearray | None,
        appends: bool,
        current: "Callable[[], tuple[Slot, Preferences]]",
    ) -> None:
        self.problem: str | None = None
        self._sector, self.appends, self._current = Sector(memory), appends, current
        # The save as of the last checkpoint.
        self._fields: dict[str, bytes] = {}
        # The fields that the log still lacks.
        self._unwritten: dict[str, bytes] = {}
        self._steps_due: list[int] = []
        self._steps_written = log.MAX_STEPS
        self._salt = self._failures = 0
        self._checkpoint_due = self._rewrite_due = self._has_written = False

    def load(self) -> tuple[Slot | None, Preferences]:
        """The game that was in play, if there is one."""
        data = self._sector.read()
        if not data or (log.version_of(data) or 0) > v3.VERSION:
            self.problem = NEWER if data else UNUSABLE
            return None, Preferences()
        size, steps_at, fields = 0, 0, {}
        for payload, end in log.checkpoints(data):
            try:
                fields.update(v3.fields_in(payload))
            except ValueError:  # a name that is not text
                continue
            size, steps_at = payload[0], end
        if not steps_at and log.OLD_MARK in data:
            return self._load_older(data)
        self._fields = fields
        if slot := v3.decode_slot(fields, size):
            self._replay(slot, data, steps_at)
        return slot, v3.decode_preferences(fields)

    def slot_of(self, size: int) -> Slot | None:
        """The game of this size, as of the last checkpoint."""
        return v3.decode_slot(self._fields, size)

    def note_step(self, step: str, seconds: int = 0) -> None:
        self._steps_due.append(log.encode_step(step, seconds))

    def note_change(self) -> None:
        """For a change that no step describes."""
        self._checkpoint_due = True

    def put_aside(self) -> None:
        """Call before the game in play makes way for one of another size."""
        self._update_fields()

    def commit(self) -> None:
        while self._checkpoint_due or self._steps_due:
            index = self._steps_written
            if self._checkpoint_due or index >= log.MAX_STEPS:
                self.checkpoint()
            else:
                self._steps_written += 1
                self._append(log.step_record(self._steps_due.pop(0), index, self._salt))

    def flush(self) -> None:
        self.commit()
        while self._rewrite_due:
            self.rewrite()
            self.commit()

    def checkpoint(self) -> None:
        """Writes the game in play, and any other field that has changed."""
        size = self._update_fields()
        self._append(self._record(size, self._unwritten))

    def rewrite_if_worn(self) -> None:
        """Call when a power cut is unlikely, to spare an erase in mid-play."""
        if self.appends and self._has_written and self._sector.end >= _REWRITE_EARLY_AT:
            self.rewrite()

    def erase(self) -> None:
        """Leaves a log with no game in it, as on a new handheld."""
        self._fields.clear()
        self._unwritten.clear()
        self._steps_due.clear()
        self._checkpoint_due = self._rewrite_due = False
        self._steps_written = log.MAX_STEPS
        if self.problem != UNUSABLE:
            self._note_outcome(self._sector.replace([log.header(v3.VERSION)]))

    def overwrite_newer(self) -> None:
        self.problem = None
        self.rewrite()

    def rewrite(self) -> None:
        size = self._update_fields()
        # Each size has a checkpoint of its own, so that one damaged byte cannot lose them all.
        records = [log.header(v3.VERSION)] + [
            log.checkpoint_record(v3.payload_of(other, self._fields_of(other)))
            for other in sorted({v3.size_of(key) for key in self._fields} - {0, size})
        ]
        records.append(self._record(size, self._fields_of(0, size)))
        self._rewrite_due = False
        if self.problem not in (NEWER, UNUSABLE):
            self._note_outcome(self._sector.replace(records))

    def _load_older(self, data: bytes) -> tuple[Slot | None, Preferences]:
        """The log is left as it is. It counts as full, so the first change rewrites it."""
        from engine.save import older

        slot, preferences = None, Preferences()
        for slot, preferences in older.read(data):
            self._fields.update(v3.encode(slot, preferences))
        return slot, preferences

    def _replay(self, slot: Slot, data: bytes, steps_at: int) -> None:
        steps = 0
        for code in log.step_codes(data, steps_at):
            if not (step := log.decode_step(code)):
                break
            slot.replay(*step)
            steps += 1
        if log.version_of(data) != v3.VERSION:
            return  # the first change rewrites the log, and so mends its header
        intact, written = steps_at + log.STEP_SIZE * steps, len(data.rstrip(b"\xff"))
        if written > intact:
            # After a torn record, the next change starts afresh with a checkpoint.
            self._sector.end = written + _GAP
        else:
            self._sector.end, self._steps_written, self._salt = intact, steps, data[steps_at - 1]

    def _update_fields(self) -> int:
        """Takes in every change noted so far, and returns the size of the game in play."""
        slot, preferences = self._current()
        self._note_unwritten(slot, preferences)
        self._fields.update(self._unwritten)
        self._steps_due.clear()
        self._checkpoint_due = False
        return slot.game.size

    def _note_unwritten(self, slot: Slot, preferences: Preferences) -> None:
        size = slot.game.size
        for key, value in v3.encode(slot, preferences).items():
            # The game is written even if it is unchanged, since the steps start again from it.
            if value != self._fields.get(key, b"") or key == v3.game_key(size):
                self._unwritten[key] = value

    def _fields_of(self, *sizes: int) -> dict[str, bytes]:
        return {
            key: value for key, value in self._fields.items() if value and v3.size_of(key) in sizes
        }

    def _record(self, size: int, fields: dict[str, bytes]) -> bytes:
        record = log.checkpoint_record(v3.payload_of(size, fields))
        self._steps_written, self._salt = 0, record[-1]
        return record

    def _append(self, record: bytes) -> None:
        if not self.appends:
            self._rewrite_due = True
        elif self._sector.has_room_for(record):
            self._note_outcome(self._sector.append(record))
        else:
            self.rewrite()

    def _note_outcome(self, written: bool) -> None:
        self._has_written = True
        self._failures = 0 if written else self._failures + 1
        self.problem = FAILING if self._failures >= _TRIES else None
        if written:
            self._unwritten.clear()
        else:
            # The next try is a checkpoint, further on. After a few it waits for another change.
            self._steps_written = log.MAX_STEPS
            self._checkpoint_due = not self.problem
