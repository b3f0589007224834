"""The player's games, records and preferences. Every change to them is saved."""

from engine import checkpoint
from engine.game import Game, Turn
from engine.journal import Journal
from engine.slot import Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.aliases import Mark

# Indexes into Session.preferences. HAS_AB is set once A or B has ever been pressed.
SPEED, BRIGHTNESS, SOUND, HAS_AB = range(4)
CHOICES = (4, 3, 2, 2)
_DEFAULTS = (0, 2, 0, 0)


class Session:
    def __init__(self, memory: bytearray | None, appends: bool, seed: int | None = None) -> None:
        """`seed` makes new games repeatable. Without it they are random."""
        self._seed = seed
        self._unsaved_move = ""
        self.preferences = list(_DEFAULTS)
        self.journal = Journal(memory, appends, self._payload)
        payload, steps = self.journal.load()
        slot = self._unpack(payload)
        if slot is None:
            self.slot = self._open(4)
            self.journal.rewrite()
            return
        self.slot = slot
        self.preferences = [payload[i - 4] % CHOICES[i] for i in range(4)]
        for step in steps:
            if step == "undo":
                slot.undo()
            elif step == "hint":
                slot.aided = True
            else:
                slot.move(step)

    def move(self, direction: str) -> Turn:
        """Call `save_move` before anything else. It is separate so that drawing can go first."""
        turn = self.slot.move(direction)
        if turn:
            self._unsaved_move = direction
        return turn

    def save_move(self) -> None:
        if self._unsaved_move:
            self.journal.step(self._unsaved_move)
            self._unsaved_move = ""

    def undo(self) -> bool:
        undone = self.slot.undo()
        if undone:
            self.journal.step("undo")
        return undone

    def note_hint(self) -> None:
        if not self.slot.aided:
            self.slot.aided = True
            self.journal.step("hint")

    def new_game(self) -> None:
        self.slot.start(Game(self.slot.game.size, self._seed))
        self.journal.checkpoint()
        self.journal.rewrite_if_worn()

    def switch_size(self, size: int) -> None:
        self.journal.checkpoint()
        self.slot = self._open(size)
        self.journal.checkpoint()

    def prefer(self, preference: int, value: int) -> None:
        if self.preferences[preference] != value:
            self.preferences[preference] = value
            self.journal.checkpoint()

    def take_back(self, mark: "Mark") -> None:
        self.slot.return_to(mark)
        self.journal.checkpoint()

    def _open(self, size: int) -> Slot:
        slot = self._unpack(self.journal.payloads.get(size, b""))
        return slot or Slot(Game(size, self._seed))

    def _payload(self) -> bytes:
        from engine.packing import pack

        return pack(self.slot) + bytes(self.preferences)

    @staticmethod
    def _unpack(payload: bytes) -> Slot | None:
        try:
            return checkpoint.unpack(payload[:-4])
        except ValueError:
            return None
