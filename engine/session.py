"""The player's games, records and preferences. Each change queues its own record for `commit`."""

from engine.game import Game, Turn
from engine.preferences import Preference, Preferences
from engine.save.journal import STEP_SECONDS, Journal
from engine.slot import HINT, UNDO, Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.slot import Mark


class Session:
    slot: Slot
    preferences: Preferences

    def __init__(self, memory: bytearray | None, appends: bool, seed: int | None = None) -> None:
        """`seed` makes new games repeatable. Without it they are random."""
        self._seed = seed
        self._uncounted_ms = 0
        self.journal = Journal(memory, appends, lambda: (self.slot, self.preferences))
        saved = self.journal.load()
        self.slot, self.preferences = saved or (self._open(4), Preferences())
        self.is_first = not saved and not self.journal.problem

    def commit(self) -> None:
        """Saves the changes so far. It is separate so that drawing can go first."""
        self.journal.commit()

    def move(self, direction: str, thinking_ms: int = 0) -> Turn:
        """A long think counts as the longest that a step can hold: the player was away."""
        longest = STEP_SECONDS[-1] * 1000
        waited = min(self._uncounted_ms + thinking_ms, longest) if self.slot.counted else 0
        seconds = waited // 1000
        while seconds not in STEP_SECONDS:
            seconds -= 1
        turn = self.slot.move(direction, seconds)
        self._uncounted_ms = waited
        if turn:
            self._uncounted_ms -= seconds * 1000
            self.journal.note_step(direction, seconds)
        return turn

    def undo(self) -> Turn | None:
        """Returns the turn that was taken back."""
        if not self.slot.history:
            return None
        direction = self.slot.history[-1][1]
        self.slot.undo()
        self.journal.note_step(UNDO)
        return self.slot.preview(direction)

    def retry(self, moves_ago: int) -> None:
        for _ in range(moves_ago):
            self.slot.undo()
        # One record, so that a power cut cannot leave it half done.
        self.journal.note_change()

    def clear_records(self) -> None:
        self.slot.clear_records()
        self.journal.note_change()

    def note_hint(self) -> None:
        if not self.slot.aided:
            self.slot.aided = True
            self.journal.note_step(HINT)

    def new_game(self) -> None:
        self.slot.file_result()
        self.slot.start(Game(self.slot.game.size, self._seed))
        self.journal.note_change()
        self.journal.rewrite_if_worn()

    def switch_size(self, size: int) -> None:
        # The game that is put aside must be whole in a checkpoint of its own.
        self.journal.checkpoint()
        self.slot = self._open(size)
        self.journal.note_change()

    def prefer(self, preference: Preference, choice: int) -> None:
        if self.preferences.choice(preference) != choice:
            self.preferences.choose(preference, choice)
            self.journal.note_change()

    def take_back(self, mark: "Mark") -> None:
        """Leaves no trace of the last move, unless that move lost: a rescue is an aid."""
        rescued = self.slot.game.over
        self.slot.return_to(mark)
        self.slot.aided |= rescued
        self.journal.note_change()

    def _open(self, size: int) -> Slot:
        return self.journal.slot_of(size) or Slot(Game(size, self._seed))
