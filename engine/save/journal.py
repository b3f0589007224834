"""Decides what goes into the save's log, and when. There is a journal for each kind of chip."""

from engine.preferences import Preferences
from engine.rules import const
from engine.save import log, v3
from engine.save.sector import Sector
from engine.slot import Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Current = Callable[[], tuple[Slot, Preferences]]

# Why nothing is being saved.
NEWER = "newer"
UNUSABLE = "unusable"
FAILING = "failing"

# On a chip that erases at every write, a save is due after this many moves, undos and hints.
MOST_UNSAVED_STEPS = 250

_TRIES = const(3)
# A log this long may be rewritten before it is full, at a quiet moment.
_WORN_AT = const(3700)
# What the next write to a log has to be, at the least.
_STEP = "step"
_CHECKPOINT = "checkpoint"
_REWRITE = "rewrite"


class Journal:
    """What both kinds share: reading the save, and writing all of it afresh.

    Changes are noted as they happen. `current` returns the game in play and the preferences, and
    a checkpoint of those covers everything noted so far, so methods may be called in any order.
    """

    appends = False
    # Whether switching off now would lose more than the move in progress.
    unsaved = False

    def __init__(self, sector: Sector, current: "Current") -> None:
        self.problem: str | None = None
        # Whether the save was found damaged, and the player has yet to be told.
        self.was_damaged = False
        self.sector = sector
        self.current = current
        # The save as of the last checkpoint.
        self.fields: dict[str, bytes] = {}
        self._failures = 0

    def note_step(self, step: str, seconds: int = 0) -> None:
        """For a move, an undo or a hint."""
        raise NotImplementedError

    def note_change(self) -> None:
        """For a change that no step describes."""
        raise NotImplementedError

    def hurry(self) -> None:
        """Makes everything so far due at the next commit."""

    def commit(self) -> None:
        """Writes what is due."""
        raise NotImplementedError

    def flush(self) -> None:
        """Writes everything."""
        self.commit()

    def rewrite_if_worn(self) -> None:
        """Call at a quiet moment, to spare an erase in mid-play."""

    def load(self) -> tuple[Slot | None, Preferences]:
        """The game that was in play, if there is one."""
        data = self.sector.read()
        version = log.version_of(data) if data else None
        if not data or (version or 0) > v3.VERSION:
            self.problem = NEWER if data else UNUSABLE
            return None, Preferences()
        found = log.read(data)
        if version != v3.VERSION and not found.payloads:
            return self._load_older(data) if log.OLD_MARK in data else (None, Preferences())
        was_mended = False
        if version != v3.VERSION or not found.is_clean:
            from engine.save.mend import mend

            was_mended, self.was_damaged = mend(data)
            found = log.read(data)
        size = 0
        for payload in found.payloads:
            self.fields.update(v3.fields_in(bytes(payload)))
            size = payload[0]
        slot = self.slot_of(size)
        if slot:
            # Otherwise the next write is a rewrite, which leaves the fault behind.
            if not (was_mended or self.was_damaged):
                self._carry_on(data, found)
            # Last, because a replay leaves the free heap in small pieces.
            for code in found.steps:
                if step := log.decode_step(code):
                    slot.replay(*step)
        return slot, v3.decode_preferences(self.fields)

    def dismiss_damage(self) -> None:
        """Call once the player has been told. What was recovered is then saved afresh."""
        self.was_damaged = False
        self.rewrite()

    def slot_of(self, size: int) -> Slot | None:
        """The game of this size, as of the last checkpoint."""
        return v3.decode_slot(self.fields, size)

    def take_in_changes(self) -> int:
        """Call before the game in play makes way for one of another size. Returns its size."""
        slot, preferences = self.current()
        for key, value in v3.encode(slot, preferences).items():
            # An equal value is left where it lies, so that new ones do not break up the heap.
            if self.fields.get(key) != value:
                self.fields[key] = value
        return slot.game.size

    def rewrite(self) -> None:
        size = self.take_in_changes()
        # Each size has a checkpoint of its own, so that one damaged byte cannot lose them all.
        groups: dict[int, dict[str, bytes]] = {}
        for key, value in self.fields.items():
            if value:
                groups.setdefault(v3.size_of(key) or size, {})[key] = value
        records = [_checkpoint(other, groups[other]) for other in sorted(groups) if other != size]
        records.append(_checkpoint(size, groups[size]))
        # Damage to a last record passes for a power cut, so the last is one that can be spared.
        game = v3.game_key(size)
        records.append(_checkpoint(size, {game: self.fields[game]}))
        self._start_again(records)

    def erase(self) -> None:
        """Leaves a log with no game in it, as on a new handheld."""
        self.fields.clear()
        if self.problem == NEWER:
            self.problem = None
        self._start_again([_checkpoint(0, {})])

    def overwrite_newer(self) -> None:
        self.problem = None
        self.rewrite()

    def _carry_on(self, data: bytearray, found: log.Contents) -> None:
        """Called when a log has been loaded that could be added to."""

    def _load_older(self, data: bytearray) -> tuple[Slot | None, Preferences]:
        """The log is left as it is, until the first change rewrites it."""
        from engine.save import older

        slot, preferences = None, Preferences()
        for slot, preferences in older.read(data):
            self.fields.update(v3.encode(slot, preferences))
        return slot, preferences

    def _start_again(self, records: list[bytes]) -> bool:
        if self.problem in (NEWER, UNUSABLE):
            return False
        return self._counted(self.sector.replace([log.header(v3.VERSION)] + records))

    def _counted(self, written: bool) -> bool:
        """A write that fails is tried again, and after a few failures waits for another change."""
        self._failures = 0 if written else self._failures + 1
        self.problem = FAILING if self._failures >= _TRIES else None
        if not written and not self.problem:
            self.note_change()
        return written


class AppendingJournal(Journal):
    """For a chip that can add to its memory without erasing it. Every change is written at once."""

    appends = True

    def __init__(self, sector: Sector, current: "Current") -> None:
        super().__init__(sector, current)
        self._steps_due: list[int] = []
        self._change_is_due = False
        self._next_write = _REWRITE
        # The fields as the log has them.
        self.written: dict[str, bytes] = {}
        # The last byte of the last checkpoint, and how many steps follow it.
        self.salt = 0
        self._step_count = 0

    def note_step(self, step: str, seconds: int = 0) -> None:
        self._steps_due.append(log.encode_step(step, seconds))

    def note_change(self) -> None:
        self._change_is_due = True

    def commit(self) -> None:
        while self._change_is_due or self._steps_due:
            if self._next_write == _STEP and not self._change_is_due:
                self._write_step(self._steps_due.pop(0))
            else:
                self.checkpoint()

    def checkpoint(self) -> None:
        """Writes the game in play, and any other field that has changed."""
        size = self.take_in_changes()
        # The game is written even if it is unchanged, since the steps start again from it.
        changed = {
            key: value
            for key, value in self.fields.items()
            if value != self.written.get(key, b"") or key == v3.game_key(size)
        }
        record = _checkpoint(size, changed)
        if self._next_write == _REWRITE or not self.sector.has_room_for(record):
            self.rewrite()
            return
        self._clear_what_is_due()
        self._next_write = _CHECKPOINT
        if self._counted(self.sector.append(record)):
            self._start_steps_after(record[-1])

    def rewrite_if_worn(self) -> None:
        if self._next_write != _REWRITE and self.sector.end >= _WORN_AT:
            self.rewrite()

    def _write_step(self, code: int) -> None:
        record = log.step_record(code, self._step_count, self.salt)
        if not self.sector.has_room_for(record):
            self.rewrite()
            return
        self._step_count += 1
        if not self._counted(self.sector.append(record)) or self._step_count == log.MAX_STEPS:
            self._next_write = _CHECKPOINT

    def _start_again(self, records: list[bytes]) -> bool:
        self._clear_what_is_due()
        self._next_write = _REWRITE
        if not super()._start_again(records):
            return False
        self._start_steps_after(records[-1][-1])
        if not self.fields:
            self._next_write = _CHECKPOINT
        return True

    def _carry_on(self, data: bytearray, found: log.Contents) -> None:
        self._start_steps_after(found.salt)
        self._step_count = len(found.steps)
        self.sector.end = found.end
        written = found.end if found.is_clean else log.written_length(data)
        if written > found.end:
            # The last record is torn.
            self.sector.end = written + len(log.GAP)
        if written > found.end or self._step_count == log.MAX_STEPS:
            self._next_write = _CHECKPOINT

    def _start_steps_after(self, salt: int) -> None:
        self.written = dict(self.fields)
        self._next_write = _STEP
        self.salt = salt
        self._step_count = 0

    def _clear_what_is_due(self) -> None:
        self._steps_due.clear()
        self._change_is_due = False


class ErasingJournal(Journal):
    """For a chip that erases at every write, which wears it. Changes are left to pile up."""

    _unsaved_steps = 0
    _is_hurried = False

    def note_step(self, step: str, seconds: int = 0) -> None:
        self.unsaved = True
        self._unsaved_steps += 1

    def note_change(self) -> None:
        self.unsaved = True

    def hurry(self) -> None:
        self._is_hurried = True

    def commit(self) -> None:
        if self._is_hurried or self._unsaved_steps >= MOST_UNSAVED_STEPS:
            self.flush()

    def flush(self) -> None:
        while self.unsaved:
            self.rewrite()

    def _start_again(self, records: list[bytes]) -> bool:
        written = super()._start_again(records)
        # Only afterwards, so that a write which Ctrl-C interrupts is still made on the way out.
        if written or self.problem:
            self.unsaved = False
            self._unsaved_steps = 0
            self._is_hurried = False
        return written


def _checkpoint(size_in_play: int, fields: dict[str, bytes]) -> bytes:
    return log.checkpoint_record(v3.payload_of(size_in_play, fields))
