"""The game in play on one size of board: its undo history, and its share in the records.

The records are never updated move by move. They are worked out when wanted, from those of the
earlier games and from this game as it stands, so one game cannot count twice.
"""

import struct
from collections import namedtuple

from engine.game import Game, State, Turn
from engine.records import UNKNOWN, Records, Result
from engine.rules import DIRECTIONS, const, winning_rank

LAST_DEAL = 9999
UNDO_DEPTH = 32
# With the four directions, these are the steps that a game can be replayed from.
UNDO = "undo"
HINT = "hint"
# A past move's direction; the score, the win and the generator before it; and then the cells.
_FIELDS = const("<BQBHHH")
_CELLS_AT = const(16)

# `before` is the game's `State`.
PastMove = namedtuple("PastMove", ("before", "direction"))


class History:
    """The moves that undo can take back, oldest first. A new one takes the oldest's buffer."""

    def __init__(self) -> None:
        self.length = 0
        # The latest is last.
        self._buffers: list[bytearray] = []

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> PastMove:
        if not -self.length <= index < self.length:
            raise IndexError
        buffer = self._buffers[index if index < 0 else index - self.length]
        fields = struct.unpack_from(_FIELDS, buffer)
        before = State(bytes(buffer[_CELLS_AT:]), fields[1], bool(fields[2]), fields[3:])
        return PastMove(before, DIRECTIONS[fields[0]])

    def directions(self) -> list[str]:
        return [DIRECTIONS[self._buffers[index][0]] for index in range(-self.length, 0)]

    def append(self, turn: Turn, score: int, won: bool, generator: tuple[int, ...]) -> None:
        """Adds a turn. The score, the win and the generator are those from before it."""
        if not self._buffers:
            # There is one more than undo can reach, so that `take_back` loses none.
            self._buffers = [bytearray(_CELLS_AT + len(turn.before)) for _ in range(UNDO_DEPTH + 1)]
        buffer = self._buffers.pop(0)
        a, b, c = generator
        struct.pack_into(_FIELDS, buffer, 0, DIRECTIONS.index(turn.direction), score, won, a, b, c)
        buffer[_CELLS_AT:] = bytes(turn.before)
        self._buffers.append(buffer)
        self.length = min(self.length + 1, UNDO_DEPTH)

    def pop(self) -> PastMove:
        latest = self[-1]
        self._buffers.insert(0, self._buffers.pop())
        self.length -= 1
        return latest


class Slot:
    """The game in play on one size of board, with its undo history and that size's records.

    `past_records` are those of the finished games. `deal` is 0 unless the game is a numbered deal.
    """

    def __init__(self, game: Game, past_records: Records | None = None, deal: int = 0) -> None:
        self.game = game
        self.past_records = past_records or Records()
        self.deal = deal
        self.history = History()
        # What `take_back` puts back: the history's length, `previous` and `seconds`.
        self._before_move: tuple[int, Slot | None, int] = 0, None, 0
        self.moves = 0
        self.seconds = 0
        # Whether there has been an undo or a hint, and how the game stood at the first.
        self.aided = False
        self.won_before_aid = False
        self.score_before_aid = 0
        # The furthest that the game had got before an undo.
        self.peak: Result | None = None
        # Whether the records were cleared after this game was lost.
        self.forgotten = False
        # The game that this one replaced. Undo can bring it back until this one's second move.
        self.previous: Slot | None = None
        # Whether its saved moves could not be played again, so that it has lost them.
        self.failed_to_replay = False

    def move(self, direction: str, seconds: int = 0) -> Turn:
        """Plays a move that took this long, and keeps it for undo."""
        game = self.game
        score, won, generator = game.score, game.won, game.generator.state
        turn = game.move(direction)
        if turn.slides:
            self._before_move = self.history.length, self.previous, self.seconds
            if self.history.length:
                self.previous = None
            self.history.append(turn, score, won, generator)
            if self.moves != UNKNOWN:
                self.moves += 1
                self.seconds += seconds
        return turn

    def undo(self) -> bool:
        """Steps back, generator included, so that the same move brings the same tile."""
        if not self.history:
            return False
        self.mark_aided()
        self.peak = self.result()
        self.forgotten = False
        self._step_back()
        return True

    def take_back(self) -> None:
        """Removes the move just made as if it had never been. It is for a move not yet seen."""
        self._step_back()
        self.history.length, self.previous, self.seconds = self._before_move

    def mark_aided(self) -> None:
        """Notes an undo or a hint. What was scored before the first still counts for Best."""
        if not self.aided:
            self.aided = True
            if not self.forgotten:
                self.score_before_aid = self.game.score
                self.won_before_aid = self.game.won

    def replay(self, step: str, seconds: int) -> bool:
        """Plays a step from the save's log, and returns whether that was possible."""
        if step == UNDO:
            return self.undo()
        if step == HINT:
            self.mark_aided()
            return True
        return bool(self.move(step, seconds).slides)

    def preview(self, direction: str) -> Turn:
        """What this move would do."""
        before = self.game.state()
        turn = self.game.move(direction)
        self.game.restore(before)
        return turn

    def clear_records(self) -> None:
        """Empties the records. A running game will be the first in them, and a lost one is not."""
        self.past_records = Records()
        self.previous = None
        if self.game.over:
            self.forgotten = True
            self.peak = None
            self.score_before_aid = 0
            self.won_before_aid = False

    @property
    def begun(self) -> bool:
        """Whether anything has been played, so that a new game would discard something."""
        return bool(self.moves or self.peak or self.game.score)

    @property
    def unaided_score(self) -> int:
        return self.score_before_aid if self.aided or self.forgotten else self.game.score

    @property
    def best(self) -> int:
        """The best unaided score on this size, or in this deal, counting this game."""
        return max(self.past_records.best_of(self.deal), self.unaided_score)

    @property
    def beats_best(self) -> bool:
        """Whether this game is unaided, and has passed the best that it started against."""
        return not self.aided and 0 < self.past_records.best_of(self.deal) < self.unaided_score

    @property
    def gain(self) -> int:
        """The points that the latest move scored."""
        return self.game.score - self.history[-1].before.score if self.history else 0

    def result(self) -> Result | None:
        """What this game adds to the records, if anything."""
        if self.forgotten or not self.begun:
            return None
        score = self.game.score
        moves = self.moves
        rank = max(self.game.cells)
        if self.peak:
            rank = max(rank, self.peak.top_rank)
            if self.peak.score >= score:
                score = self.peak.score
                moves = self.peak.moves
        return Result(score, self.unaided_score, rank, moves, self.deal)

    def records(self) -> Records:
        """The records of the finished games, with this one added."""
        result = self.result()
        if not result:
            return self.past_records
        won = result.top_rank >= winning_rank(self.game.size)
        return self.past_records.including(result, won, self.won_before_aid if self.aided else won)

    def _step_back(self) -> None:
        self.game.restore(self.history.pop().before)
        if self.moves > 0:
            self.moves -= 1
