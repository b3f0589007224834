"""Decides what goes into the save's log, and when. erasing.py does that for other chips."""

from engine.preferences import Preferences
from engine.rules import const
from engine.save import log, v3
from engine.save.sector import Sector
from engine.slot import Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Current = Callable[[], tuple[Slot, Preferences]]

# Why nothing is being saved, in words for the player.
NEWER = "Save is newer: not saving"
FOREIGN = "Other data is kept: not saving"
FAILING = "Cannot save games"

_TRIES = const(3)
# A log this long may be rewritten before it is full, at a quiet moment.
_WORN_AT = const(3700)
# What the next write to a log has to be, at the least.
_STEP = const(0)
_CHECKPOINT = const(1)
_REWRITE = const(2)


class Journal:
    """Reads the save at the start, and writes the changes to it. A subclass decides when.

    Changes are queued as they happen. `current` returns the game in play and the preferences. A
    checkpoint of those covers everything queued so far, so methods may be called in any order.
    """

    appends = False
    # Whether switching off now would lose more than the move in progress.
    has_unsaved = False
    # Whether the save that was loaded was old, torn or damaged. Only damage is told to the player.
    needs_repair = False
    was_damaged = False

    def __init__(self, sector: Sector, current: "Current") -> None:
        self.problem: str | None = None
        self.sector = sector
        self._current = current
        # The save as of the last checkpoint, and the names of the fields that the log lacks.
        self.fields: dict[str, bytes] = {}
        self._unwritten_keys: set[str] = set()
        self._failures = 0

    @property
    def is_held_back(self) -> bool:
        """Whether the memory holds something that must not be written over without asking."""
        return self.problem in (NEWER, FOREIGN)

    def queue_step(self, step: str, seconds: int = 0) -> None:
        """Queues a move, an undo or a hint."""
        raise NotImplementedError

    def queue_change(self, urgent: bool = False) -> None:
        """Queues a change that no step describes. An `urgent` one is due at the next commit."""
        raise NotImplementedError

    def commit(self) -> None:
        """Writes what is due."""
        raise NotImplementedError

    def rewrite_if_worn(self) -> None:
        """Rewrites a log that is nearly full. At a quiet moment, that spares an erase in play."""

    def queue_position(self) -> None:
        """Queues a checkpoint, if that is cheap, so that the next start has no steps to replay."""

    def load(self) -> tuple[Slot | None, Preferences]:
        """Reads the save. Returns the game that was in play, if any, and the preferences."""
        from engine.save.opening import OpenedSave

        save = OpenedSave(self.sector.read())
        if save.is_missing:
            self.problem = FAILING
        elif save.is_newer:
            self.problem = NEWER
        elif save.is_foreign:
            self.problem = FOREIGN
        self.fields = save.fields
        self.needs_repair = save.needs_repair
        self.was_damaged = save.was_damaged
        if save.slot and not save.needs_repair:
            self.sector.end = save.contents.end
            self._resume_log(save.contents.salt, len(save.contents.steps))
        return save.slot, save.preferences

    def collect_changes(self) -> int:
        """Brings `fields` up to date with the game in play, and returns its size.

        Call it before that game makes way for one of another size.
        """
        slot, preferences = self._current()
        for key, value in v3.encode(slot, preferences).items():
            if value != self.fields.get(key, b""):
                self._unwritten_keys.add(key)
                self.fields[key] = value
        # Scores that are written without their tiles leave those in doubt.
        if f"{slot.game.size}s" in self._unwritten_keys:
            self._unwritten_keys.add(f"{slot.game.size}R")
        return slot.game.size

    def rewrite(self) -> None:
        """Erases the log, and writes all of the save afresh."""
        size = self.collect_changes()
        # Each size has a checkpoint of its own, so that one damaged byte cannot lose them all.
        groups: dict[int, list[str]] = {}
        for key, value in self.fields.items():
            if value:
                groups.setdefault(v3.size_of(key) or size, []).append(key)
        records = [
            self._checkpoint_of(other, groups[other]) for other in sorted(groups) if other != size
        ]
        records.append(self._checkpoint_of(size, groups[size]))
        # Damage to a last record passes for a power cut, so the last is one that can be spared.
        records.append(self._checkpoint_of(size, [v3.game_key(size)]))
        self._start_new_log(records)

    def erase(self) -> None:
        """Leaves a log with no game in it, as on a new handheld."""
        self.fields.clear()
        self._unwritten_keys.clear()
        if self.problem != FOREIGN:
            self.problem = None
        self._start_new_log([self._checkpoint_of(0, [])])

    def _checkpoint_of(self, size: int, keys: "list[str] | set[str]") -> bytes:
        """A checkpoint of these fields, with this size in play."""
        return log.checkpoint_record(
            v3.payload_of(size, {key: self.fields.get(key, b"") for key in keys})
        )

    def _resume_log(self, salt: int, count: int) -> None:
        """Notes that the log has every field, and `count` steps after its last checkpoint.

        `salt` is that checkpoint's last byte.
        """

    def _start_new_log(self, records: list[bytes]) -> bool:
        """Replaces the log with these records, and returns whether that worked."""
        if self.is_held_back:
            return False
        return self._track_write(self.sector.replace(records))

    def _track_write(self, written: bool) -> bool:
        """Counts failed writes. One is tried again, and after a few the player is told."""
        self._failures = 0 if written else self._failures + 1
        self.problem = FAILING if self._failures >= _TRIES else None
        if not written and not self.problem:
            self.queue_change(urgent=True)
        return written


class AppendingJournal(Journal):
    """Writes every change at once, on a chip that can add to its memory without an erase.

    While any write is under way, a checkpoint is due. So if Ctrl-C stops it, the commit on the way
    out still saves everything.
    """

    appends = True

    def __init__(self, sector: Sector, current: "Current") -> None:
        super().__init__(sector, current)
        # The codes of the steps that wait to be written, and whether any other change does.
        self._queued_steps: list[int] = []
        self._is_due = False
        self._next_write = _REWRITE

    def queue_step(self, step: str, seconds: int = 0) -> None:
        self._queued_steps.append(log.encode_step(step, seconds))

    def queue_change(self, urgent: bool = False) -> None:
        self._is_due = True

    def commit(self) -> None:
        while self._is_due or self._queued_steps:
            if self._next_write == _STEP and not self._is_due:
                self._write_step()
            else:
                self.checkpoint()

    def checkpoint(self) -> None:
        """Writes the game in play, and any other field that has changed."""
        size = self.collect_changes()
        # The game is written even if it is unchanged, since the steps start again from it.
        self._unwritten_keys.add(v3.game_key(size))
        record = self._checkpoint_of(size, self._unwritten_keys)
        if self._next_write == _REWRITE or not self.sector.has_room_for(record):
            self.rewrite()
            return
        self._is_due = True
        self._next_write = _CHECKPOINT
        written = self.sector.append(record)
        self._clear_queue()
        if self._track_write(written):
            self._resume_log(record[-1], 0)

    def rewrite_if_worn(self) -> None:
        if self._next_write != _REWRITE and self.sector.end >= _WORN_AT:
            self.rewrite()

    def queue_position(self) -> None:
        if self._next_write == _STEP and self._step_count and self.sector.end < _WORN_AT:
            self.queue_change()

    def _write_step(self) -> None:
        record = log.step_record(self._queued_steps[0], self._step_count, self._salt)
        if not self.sector.has_room_for(record):
            self.rewrite()
            return
        self._is_due = True
        written = self.sector.append(record)
        self._queued_steps.pop(0)
        self._step_count += 1
        self._is_due = False
        if not self._track_write(written) or self._step_count == log.MAX_STEPS:
            self._next_write = _CHECKPOINT

    def _start_new_log(self, records: list[bytes]) -> bool:
        self._is_due = True
        self._next_write = _REWRITE
        written = super()._start_new_log(records)
        if written:
            self._resume_log(records[-1][-1], 0)
        if written or self.problem:
            self._clear_queue()
        return written

    def _clear_queue(self) -> None:
        self._queued_steps.clear()
        self._is_due = False

    def _resume_log(self, salt: int, count: int) -> None:
        self._unwritten_keys.clear()
        self._salt = salt
        self._step_count = count
        # A step needs a game to follow.
        self._next_write = _STEP if self.fields and count < log.MAX_STEPS else _CHECKPOINT
