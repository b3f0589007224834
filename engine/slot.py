"""Everything kept for one board size: the game, its undo history and the records."""

from engine.game import Game, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Snapshot

    # Oldest first: the state before a move, and that move.
    History = list[tuple[Snapshot, str]]
    # A game, its history, the records, and whether it is counted in games and in wins.
    Mark = tuple[Snapshot, History, tuple[int, ...], bool, bool]

UNDO_DEPTH = 32
# With the four directions, these are the steps that a game can be replayed from.
UNDO, HINT = "undo", "hint"


class Slot:
    def __init__(self, game: Game) -> None:
        self.best = self.aided_best = self.top_rank = self.games = self.wins = 0
        self.start(game)

    def start(self, game: Game) -> None:
        self.game = game
        self.history: History = []
        self.aided = self.counted = self.win_counted = False
        # The best score of an earlier game, if this game is still chasing it.
        self.to_beat = self.best

    def move(self, direction: str) -> Turn:
        game = self.game
        before = game.snapshot()
        turn = game.move(direction)
        if turn.slides:
            self.history.append((before, direction))
            if len(self.history) > UNDO_DEPTH:
                self.history.pop(0)
            self._update_records(turn)
        return turn

    def undo(self) -> bool:
        """Step back, generator included, so the same move brings the same tile."""
        if not self.history:
            return False
        self.game.restore(self.history.pop()[0])
        self.aided = True
        return True

    def preview(self, direction: str) -> Turn:
        """What this move would do."""
        before = self.game.snapshot()
        turn = self.game.move(direction)
        self.game.restore(before)
        return turn

    def replay(self, step: str) -> None:
        if step == UNDO:
            self.undo()
        elif step == HINT:
            self.aided = True
        else:
            self.move(step)

    def mark(self) -> "Mark":
        records = self.best, self.aided_best, self.top_rank, self.games, self.wins
        return self.game.snapshot(), self.history[:], records, self.counted, self.win_counted

    def return_to(self, mark: "Mark") -> None:
        """Unlike undo, this leaves no trace in the records."""
        snapshot, self.history, records, self.counted, self.win_counted = mark
        self.best, self.aided_best, self.top_rank, self.games, self.wins = records
        self.game.restore(snapshot)

    @property
    def gain(self) -> int:
        """The points that the latest move scored."""
        return self.game.score - self.history[-1][0][1] if self.history else 0

    @property
    def beats_best(self) -> bool:
        return not self.aided and 0 < self.to_beat < self.game.score

    def _update_records(self, turn: Turn) -> None:
        score = self.game.score
        if not self.aided:
            if score > self.best:
                self.best = score
        elif turn.points and score > self.aided_best:
            self.aided_best = score
        # Only a merge, or an early 4, can be a new highest tile.
        if turn.points >> self.top_rank or self.top_rank < 2:
            self.top_rank = max(self.top_rank, max(self.game.cells))
        if not self.counted:
            self.counted = True
            self.games += 1
        if turn.wins and not self.win_counted:
            self.win_counted = True
            self.wins += not self.aided
