"""The player's games, records and preferences. Each change queues its own record for `commit`."""

from engine.game import Game, Turn
from engine.preferences import ALONE, HELPED, Preferences
from engine.records import UNKNOWN
from engine.rules import const
from engine.save import log, v3
from engine.save.journal import FOREIGN, AppendingJournal, Journal
from engine.save.sector import Sector
from engine.slot import HINT, UNDO, Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from engine.save.sector import Spare

# Tiles up to 64 come too soon to be cheered.
_NO_MILESTONE = const(6)


class Session:
    """All that the handheld keeps for its player, and every way in which it can change.

    `slot` is the game in play. The games of the other sizes wait in the journal's fields.
    """

    slot: Slot
    preferences: Preferences

    def __init__(
        self,
        memory: bytearray | None,
        appends: bool,
        seed: int | None = None,
        spare: "Spare | None" = None,
    ) -> None:
        """Opens the save in `memory`. `appends` says whether that can be added to without an erase.

        `seed` makes new games repeatable. Without it they are random. `spare` keeps a copy of the
        save while the memory is erased.
        """
        self._seed = seed
        self.appends = appends
        self._uncounted_ms = 0
        kind: type[Journal] = AppendingJournal
        if not appends:
            from engine.save.erasing import ErasingJournal

            kind = ErasingJournal
        self.journal: Journal = kind(
            Sector(memory, spare, appends), lambda: (self.slot, self.preferences)
        )
        saved, self.preferences = self.journal.load()
        self._take_up(saved or self._open_slot(4))
        self.is_first_start = not self.journal.fields and self.problem in (None, FOREIGN)

    @property
    def has_unsaved_play(self) -> bool:
        """Whether switching off would lose something. Never on a chip that saves every move."""
        return self.journal.has_unsaved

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
            self.journal.queue_change(urgent=True)
        self.journal.queue_position()
        self.commit()
        if is_quiet:
            self.journal.rewrite_if_worn()

    def repair(self) -> bool:
        """Writes afresh a save that was old, torn or damaged. Returns whether it was one.

        Damage is remembered in the save, until the player has been told.
        """
        if not self.journal.needs_repair:
            return False
        if self.journal.was_damaged:
            self.remember("damaged", 1)
        self.journal.rewrite()
        return True

    def overwrite(self) -> None:
        """Saves this game in place of a later release's save, or of another program's data."""
        self.journal.problem = None
        self.journal.rewrite()

    def saved_slot(self, size: int) -> Slot | None:
        """The game of this size, as of the last checkpoint."""
        return v3.decode_slot(self.journal.fields, size)

    def move(self, direction: str, thinking_ms: int = 0) -> Turn:
        """Plays a move, and adds the time before it to the game's.

        A long think counts as the longest that a step can hold, since the player was away.
        """
        longest = log.STEP_SECONDS[-1] * 1000
        waited = min(self._uncounted_ms + thinking_ms, longest) if self.slot.begun else 0
        seconds = waited // 1000
        while seconds not in log.STEP_SECONDS:
            seconds -= 1
        turn = self.slot.move(direction, seconds)
        self._uncounted_ms = waited
        if turn:
            self._uncounted_ms -= seconds * 1000
            self.journal.queue_step(direction, seconds)
            if turn.wins or self.slot.game.over:
                self._save_ending()
        return turn

    def claim_milestone(self, turn: Turn) -> int:
        """The tile that this turn has made for the first time ever, or 0. It is given only once."""
        rank: int = max(turn.after)
        if rank <= max(_NO_MILESTONE, self.preferences.remembered("milestone"), max(turn.before)):
            return 0
        self.remember("milestone", rank)
        return 1 << rank

    def record_win(self) -> None:
        """Keeps the win if it is the fastest. Call once the winning move stands."""
        slot = self.slot
        if slot.aided or slot.deal or slot.moves == UNKNOWN:
            return
        win = slot.seconds, slot.moves
        if not slot.past_records.fastest_win or win < slot.past_records.fastest_win:
            slot.past_records.fastest_win = win
            self.journal.queue_change(urgent=True)

    def record_puzzle(self) -> None:
        """Marks the puzzle in play as solved. Like a win, that is saved at once on any chip."""
        preferences = self.preferences
        number = preferences.remembered("puzzle")
        before = preferences.puzzle_mark(number)
        mark = HELPED if preferences.remembered("hinted") else ALONE
        if mark <= before:
            return
        bit = 1 << (number - 1)
        helped = preferences.remembered("helped")
        self.remember("solved", preferences.remembered("solved") | bit)
        self.remember("helped", helped | bit if mark == HELPED else helped & ~bit)
        self.journal.queue_change(urgent=True)

    def undo(self) -> Turn | None:
        """Takes back the last move, as an aid. Returns that turn, or None if there is none."""
        if not self.slot.history:
            return None
        direction = self.slot.history[-1].direction
        self.slot.undo()
        self.journal.queue_step(UNDO)
        return self.slot.preview(direction)

    def undo_new_game(self) -> bool:
        """Brings back the game that New game replaced, as it was. It is not an aid."""
        previous = None if self.slot.history else self.slot.previous
        if previous:
            self.slot = previous
            self.journal.queue_change()
        return previous is not None

    def take_back(self) -> None:
        """Removes the move just made as if it had never been. It is not an aid."""
        self.slot.take_back()
        self.journal.queue_change()

    def retry(self, moves_ago: int) -> None:
        """Undoes this many moves at once."""
        for _ in range(moves_ago):
            self.slot.undo()
        # One record, so that a power cut cannot leave it half done.
        self.journal.queue_change()

    def mark_aided(self) -> None:
        """Marks the game as aided, as a hint does."""
        if not self.slot.aided:
            self.slot.mark_aided()
            self.journal.queue_step(HINT)

    def new_game(self, deal: int = 0) -> None:
        """Starts a game. A numbered deal gives the same tiles for the same moves, everywhere."""
        old = self.slot
        self.slot = Slot(Game(old.game.size, deal or self._seed), old.records(), deal)
        self.slot.previous = old if old.begun else old.previous
        old.previous = None
        self.journal.queue_change()
        self.journal.rewrite_if_worn()

    def switch_size(self, size: int) -> None:
        """Puts the game in play aside, and takes up the one of this size."""
        if size != self.slot.game.size:
            self.journal.collect_changes()
            self._take_up(self._open_slot(size))
        self.journal.queue_change()

    def clear_records(self) -> None:
        self.slot.clear_records()
        self.journal.queue_change()

    def reset(self) -> None:
        """Forgets every game, record and preference."""
        self.preferences.chosen.clear()
        self.slot = Slot(Game(4, self._seed))
        self.is_first_start = True
        self.journal.erase()

    def finish_welcome(self) -> None:
        """Ends the first start, so that the welcome is not shown again."""
        self.is_first_start = False
        self.journal.queue_change()

    def prefer(self, key: str, choice: int) -> None:
        """Chooses an option of a preference, by its position."""
        if self.preferences.choice(key) != choice:
            self.preferences.chosen[key] = choice
            self.journal.queue_change()

    def remember(self, key: str, number: int) -> None:
        """Saves one of the numbers that preferences.py lists as REMEMBERED."""
        if self.preferences.remembered(key) != number:
            self.preferences.chosen[key] = number
            self.journal.queue_change()

    def _save_ending(self) -> None:
        """Saves a win or a loss at once. A new best is written out, and not left to a replay."""
        slot = self.slot
        if self.has_unsaved_play or slot.best > slot.past_records.best_of(slot.deal):
            self.journal.queue_change(urgent=True)

    def _open_slot(self, size: int) -> Slot:
        """The saved game of this size, or else a new one. Either has that size's records."""
        if slot := self.saved_slot(size):
            return slot
        return Slot(Game(size, self._seed), v3.decode_records(self.journal.fields, size))

    def _take_up(self, slot: Slot) -> None:
        """Makes this the game in play. If it has lost moves, the player is to be told."""
        self.slot = slot
        if slot.failed_to_replay:
            self.remember("unreplayed", 1)
            self.journal.queue_change()
