"""The player's games, records and preferences. Each change queues its own record for `commit`."""

from engine.game import Game, Turn
from engine.preferences import Preferences
from engine.records import UNKNOWN
from engine.rules import const
from engine.save import log, v3
from engine.save.journal import AppendingJournal, ErasingJournal, Journal
from engine.save.sector import Sector
from engine.slot import HINT, UNDO, Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from engine.save.sector import Spare

# Tiles up to 64 come too soon to be cheered.
_NO_MILESTONE = const(6)


class Session:
    slot: Slot
    preferences: Preferences

    def __init__(
        self,
        memory: bytearray | None,
        appends: bool,
        seed: int | None = None,
        spare: "Spare | None" = None,
    ) -> None:
        """`appends` says whether the memory can be added to without an erase.

        `seed` makes new games repeatable. Without it they are random. `spare` keeps a copy of
        the save while the memory is erased.
        """
        self.seed = seed
        self.appends = appends
        self._uncounted_ms = 0
        kind = AppendingJournal if appends else ErasingJournal
        self.journal: Journal = kind(
            Sector(memory, spare, appends), lambda: (self.slot, self.preferences)
        )
        saved, self.preferences = self.journal.load()
        self.slot = saved or self.open(4)
        self.is_first = not saved and not self.journal.problem

    @property
    def has_unsaved_play(self) -> bool:
        """Whether switching off would lose something. Never on a chip that saves every move."""
        return self.journal.unsaved

    @property
    def problem(self) -> str | None:
        """Why nothing is being saved, in words for the player."""
        return self.journal.problem

    def commit(self) -> None:
        """Saves the changes so far. It is separate so that drawing can go first."""
        self.journal.commit()

    def flush(self, is_quiet: bool = False) -> None:
        """Leaves nothing unsaved, on any chip. At a quiet moment, a worn log is rewritten too."""
        if self.has_unsaved_play:
            self.journal.note_change(urgent=True)
        self.commit()
        if is_quiet:
            self.journal.rewrite_if_worn()

    def repair(self) -> bool:
        """Writes afresh a save that was old, torn or damaged. Returns whether it now reads clean.

        Damage is noted in the save, until the player has been told.
        """
        if not self.journal.needs_repair:
            return False
        from engine.save import scan

        if self.journal.was_damaged:
            self.note("damaged", 1)
        self.journal.rewrite()
        data = self.journal.sector.read()
        return bool(data) and scan.version_of(data) == log.VERSION and scan.read(data).is_clean

    def overwrite_newer(self) -> None:
        """Saves this game in place of a later release's save."""
        self.journal.problem = None
        self.journal.rewrite()

    def saved_slot(self, size: int) -> Slot | None:
        """The game of this size, as of the last checkpoint."""
        return v3.decode_slot(self.journal.fields, size)

    def move(self, direction: str, thinking_ms: int = 0) -> Turn:
        """A long think counts as the longest that a step can hold: the player was away."""
        longest = log.STEP_SECONDS[-1] * 1000
        waited = min(self._uncounted_ms + thinking_ms, longest) if self.slot.begun else 0
        seconds = waited // 1000
        while seconds not in log.STEP_SECONDS:
            seconds -= 1
        turn = self.slot.move(direction, seconds)
        self._uncounted_ms = waited
        if turn:
            self._uncounted_ms -= seconds * 1000
            self.journal.note_step(direction, seconds)
            if self.has_unsaved_play and (turn.wins or self.slot.game.over):
                self.journal.note_change(urgent=True)
        return turn

    def milestone(self, turn: Turn) -> int:
        """The tile that this turn has made for the first time ever, or 0. It is then noted."""
        rank: int = max(turn.after)
        if rank <= max(_NO_MILESTONE, self.preferences.noted("milestone"), max(turn.before)):
            return 0
        self.note("milestone", rank)
        return 1 << rank

    def note_win(self) -> None:
        """Call once the winning move stands."""
        slot = self.slot
        if slot.aided or slot.deal or slot.moves == UNKNOWN:
            return
        win = slot.seconds, slot.moves
        if not slot.earlier.fastest_win or win < slot.earlier.fastest_win:
            slot.earlier.fastest_win = win
            self.journal.note_change(urgent=True)

    def undo(self) -> Turn | None:
        """Returns the turn that was taken back."""
        if not self.slot.history:
            return None
        direction = self.slot.history[-1].direction
        self.slot.undo()
        self.journal.note_step(UNDO)
        return self.slot.preview(direction)

    def undo_new_game(self) -> bool:
        """Brings back the game that New game replaced, as it was. It is not an aid."""
        previous = None if self.slot.history else self.slot.previous
        if previous:
            self.slot = previous
            self.journal.note_change()
        return previous is not None

    def take_back(self) -> None:
        self.slot.take_back()
        self.journal.note_change()

    def retry(self, moves_ago: int) -> None:
        for _ in range(moves_ago):
            self.slot.undo()
        # One record, so that a power cut cannot leave it half done.
        self.journal.note_change()

    def note_hint(self) -> None:
        if not self.slot.aided:
            self.slot.note_aid()
            self.journal.note_step(HINT)

    def new_game(self, deal: int = 0) -> None:
        """A numbered deal gives the same tiles for the same moves, on every machine."""
        old = self.slot
        self.slot = Slot(Game(old.game.size, deal or self.seed), old.records(), deal)
        self.slot.previous = old if old.begun else old.previous
        old.previous = None
        self.journal.note_change()
        self.journal.rewrite_if_worn()

    def switch_size(self, size: int) -> None:
        if size != self.slot.game.size:
            self.journal.take_in_changes()
            self.slot = self.open(size)
        self.journal.note_change()

    def clear_records(self) -> None:
        self.slot.clear_records()
        self.journal.note_change()

    def reset(self) -> None:
        """Forgets every game, record and preference."""
        self.preferences.chosen.clear()
        self.slot = Slot(Game(4, self.seed))
        self.is_first = True
        self.journal.erase()

    def note_welcome(self) -> None:
        self.is_first = False
        self.journal.note_change()

    def prefer(self, key: str, choice: int) -> None:
        if self.preferences.choice(key) != choice:
            self.preferences.chosen[key] = choice
            self.journal.note_change()

    def note(self, key: str, number: int) -> None:
        if self.preferences.noted(key) != number:
            self.preferences.chosen[key] = number
            self.journal.note_change()

    def open(self, size: int) -> Slot:
        return self.saved_slot(size) or Slot(Game(size, self.seed))
