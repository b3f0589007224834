"""Decides what goes into the save's log, and when. There is a journal for each kind of chip."""

from engine.preferences import Preferences
from engine.rules import const
from engine.save import log, v3
from engine.save.sector import Sector
from engine.slot import Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.save.scan import Contents

    Current = Callable[[], tuple[Slot, Preferences]]

# Why nothing is being saved, in words for the player.
NEWER = "Save is newer: not saving"
FAILING = "Cannot save games"

_TRIES = const(3)
# A log this long may be rewritten before it is full, at a quiet moment.
_WORN_AT = const(3700)
# On a chip that erases at every write, a save is due after this many moves, undos and hints.
_MOST_UNSAVED_STEPS = const(250)
# What the next write to a log has to be, at the least.
_STEP = const(0)
_CHECKPOINT = const(1)
_REWRITE = const(2)


class Journal:
    """What both kinds share: reading the save, and writing all of it afresh.

    Changes are noted as they happen. `current` returns the game in play and the preferences, and
    a checkpoint of those covers everything noted so far, so methods may be called in any order.
    """

    appends = False
    # Whether switching off now would lose more than the move in progress.
    unsaved = False
    # Whether the save that was loaded was old, torn or damaged. Only damage is told to the player.
    needs_repair = False
    was_damaged = False

    def __init__(self, sector: Sector, current: "Current") -> None:
        self.problem: str | None = None
        self.sector = sector
        self.current = current
        # The save as of the last checkpoint, and the names of the fields that the log lacks.
        self.fields: dict[str, bytes] = {}
        self.changed: set[str] = set()
        self._failures = 0

    def note_step(self, step: str, seconds: int = 0) -> None:
        """For a move, an undo or a hint."""
        raise NotImplementedError

    def note_change(self, urgent: bool = False) -> None:
        """For a change that no step describes. An `urgent` one is due at the next commit."""
        raise NotImplementedError

    def commit(self) -> None:
        """Writes what is due."""
        raise NotImplementedError

    def rewrite_if_worn(self) -> None:
        """Call at a quiet moment, to spare an erase in mid-play."""

    def load(self) -> tuple[Slot | None, Preferences]:
        """The game that was in play, if there is one."""
        from engine.save import scan

        data = self.sector.read()
        if not data or (scan.version_of(data) or 0) > log.VERSION:
            self.problem = NEWER if data else FAILING
            return None, Preferences()
        found = scan.read(data)
        if not found.is_clean and data.count(b"\xff") < len(data):
            from engine.save.mend import mend

            self.was_damaged = mend(data)
            found = scan.read(data)
            self.needs_repair = self.was_damaged or bool(found.payloads)
        if not found.payloads:
            return None, Preferences()
        if scan.mark_of(data) == log.OLD_MARK:
            return self._load_older(found)
        self.fields, is_in_doubt = scan.latest_fields(found.payloads)
        self.needs_repair = self.needs_repair or is_in_doubt
        size = found.payloads[-1][0]
        slot = v3.decode_slot(self.fields, size)
        if slot:
            for code in found.steps:
                slot.replay(*scan.decode_step(code))  # type: ignore[misc]
            if not self.needs_repair:
                self.sector.end = found.end
                self._carry_on(found.salt, len(found.steps))
        return slot, v3.decode_preferences(self.fields)

    def take_in_changes(self) -> int:
        """Call before the game in play makes way for one of another size. Returns its size."""
        slot, preferences = self.current()
        for key, value in v3.encode(slot, preferences).items():
            if value != self.fields.get(key, b""):
                self.fields[key] = value
                self.changed.add(key)
        # Scores that are written without their tiles leave those in doubt.
        if f"{slot.game.size}s" in self.changed:
            self.changed.add(f"{slot.game.size}R")
        return slot.game.size

    def rewrite(self) -> None:
        size = self.take_in_changes()
        # Each size has a checkpoint of its own, so that one damaged byte cannot lose them all.
        groups: dict[int, list[str]] = {}
        for key, value in self.fields.items():
            if value:
                groups.setdefault(v3.size_of(key) or size, []).append(key)
        records = [self.record(other, groups[other]) for other in sorted(groups) if other != size]
        records.append(self.record(size, groups[size]))
        # Damage to a last record passes for a power cut, so the last is one that can be spared.
        records.append(self.record(size, [v3.game_key(size)]))
        self._start_again(records)

    def erase(self) -> None:
        """Leaves a log with no game in it, as on a new handheld."""
        self.fields.clear()
        self.changed.clear()
        self.problem = None
        self._start_again([self.record(0, [])])

    def record(self, size: int, keys: "list[str] | set[str]") -> bytes:
        """A checkpoint of these fields, with this size in play."""
        return log.checkpoint_record(
            v3.payload_of(size, {key: self.fields.get(key, b"") for key in keys})
        )

    def _carry_on(self, salt: int, count: int) -> None:
        """The log has every field, and `count` steps follow a checkpoint that ends in `salt`."""

    def _load_older(self, found: "Contents") -> tuple[Slot | None, Preferences]:
        from engine.save import older

        slot, preferences = None, Preferences()
        for slot, preferences in older.read(found):
            self.fields.update(v3.encode(slot, preferences))
            self.needs_repair = True
        return slot, preferences

    def _start_again(self, records: list[bytes]) -> bool:
        if self.problem == NEWER:
            return False
        return self._counted(self.sector.replace(records))

    def _counted(self, written: bool) -> bool:
        """A write that fails is tried again, and after a few failures waits for another change."""
        self._failures = 0 if written else self._failures + 1
        self.problem = FAILING if self._failures >= _TRIES else None
        if not written and not self.problem:
            self.note_change(urgent=True)
        return written


class AppendingJournal(Journal):
    """For a chip that can add to its memory without erasing it. Every change is written at once."""

    appends = True

    def __init__(self, sector: Sector, current: "Current") -> None:
        super().__init__(sector, current)
        # The codes of the steps that wait to be written, and whether any other change does.
        self.steps: list[int] = []
        self.is_due = False
        self._next_write = _REWRITE

    def note_step(self, step: str, seconds: int = 0) -> None:
        self.steps.append(log.encode_step(step, seconds))

    def note_change(self, urgent: bool = False) -> None:
        self.is_due = True

    def commit(self) -> None:
        while self.is_due or self.steps:
            if self._next_write == _STEP and not self.is_due:
                self._write_step(self.steps.pop(0))
            else:
                self.checkpoint()

    def checkpoint(self) -> None:
        """Writes the game in play, and any other field that has changed."""
        size = self.take_in_changes()
        # The game is written even if it is unchanged, since the steps start again from it.
        self.changed.add(v3.game_key(size))
        record = self.record(size, self.changed)
        if self._next_write == _REWRITE or not self.sector.has_room_for(record):
            self.rewrite()
            return
        self.steps.clear()
        self.is_due = False
        self._next_write = _CHECKPOINT
        if self._counted(self.sector.append(record)):
            self._carry_on(record[-1], 0)

    def rewrite_if_worn(self) -> None:
        if self._next_write != _REWRITE and self.sector.end >= _WORN_AT:
            self.rewrite()

    def _write_step(self, code: int) -> None:
        record = log.step_record(code, self.count, self.salt)
        if not self.sector.has_room_for(record):
            self.rewrite()
            return
        self.count += 1
        if not self._counted(self.sector.append(record)) or self.count == log.MAX_STEPS:
            self._next_write = _CHECKPOINT

    def _start_again(self, records: list[bytes]) -> bool:
        self.steps.clear()
        self.is_due = False
        self._next_write = _REWRITE
        written = super()._start_again(records)
        if written:
            self._carry_on(records[-1][-1], 0)
        return written

    def _carry_on(self, salt: int, count: int) -> None:
        self.changed.clear()
        self.salt = salt
        self.count = count
        # A step needs a game to follow.
        self._next_write = _STEP if self.fields and count < log.MAX_STEPS else _CHECKPOINT


class ErasingJournal(Journal):
    """For a chip that erases at every write, which wears it. Changes are left to pile up."""

    # How many steps are unsaved.
    count = 0
    is_due = False

    def note_step(self, step: str, seconds: int = 0) -> None:
        self.count += 1
        self.note_change(urgent=self.count >= _MOST_UNSAVED_STEPS)

    def note_change(self, urgent: bool = False) -> None:
        self.unsaved = True
        if urgent:
            self.is_due = True

    def commit(self) -> None:
        while self.is_due:
            self.rewrite()

    def _start_again(self, records: list[bytes]) -> bool:
        written = super()._start_again(records)
        # Only afterwards, so that a write which Ctrl-C interrupts is still made on the way out.
        if written or self.problem:
            self.unsaved = False
            self.is_due = False
            self.count = 0
        return written
