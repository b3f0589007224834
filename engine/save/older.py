"""Reads format versions 1 and 2. It is loaded only when such a save is found.

Version 2's payload is version 1's, then the moves and the time, then the best games.

Their releases updated the records at every move. Now a `Slot` keeps those of the earlier games,
and adds its own game when asked. So a game is first read by the old rules, as an `_OldGame`, and
then made into a slot whose records come to the same numbers.
"""

import struct

from engine.preferences import Preferences
from engine.records import BEST_GAMES, UNKNOWN, Records, Result, is_aided
from engine.rules import DIRECTIONS, const
from engine.save import scan
from engine.save.v3 import replayed
from engine.slot import HINT, UNDO, Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_SIZES = (3, 4, 5)

# The parts of a payload. docs/saving.md lists their fields.
_GAME = "<BBIIBHHIHHHB"
_CELLS_AT = struct.calcsize(_GAME)
_HISTORY_SIZE = const(8)
_PREFERENCES = ("slide_ms", "brightness", "sound")
_CHOICES_SIZE = const(4)
_COUNTS = "<HIH"
_COUNTS_SIZE = struct.calcsize(_COUNTS)
_RESULT = "<IBH"
_RESULT_SIZE = struct.calcsize(_RESULT)

# The bits of a game's flags.
_WON = const(1)
_AIDED = const(2)
_IN_GAMES = const(4)
_IN_WINS = const(8)
# The top bits of the aided wins, and of a best game's highest tile.
_HAS_UNSORTED_WINS = const(0x8000)
_AIDED_RESULT = const(0x80)

_V1_STEPS = {0x0F: "up", 0x33: "down", 0x55: "left", 0x69: "right", 0x96: UNDO, 0xAA: HINT}


def games_in(found: scan.Contents) -> "Iterator[tuple[Slot, Preferences]]":
    """The game of each size, one at a time to spare the heap, with the one in play last."""
    payloads: dict[int, bytes] = {}
    for payload in map(bytes, found.payloads):
        size = payload[0]
        if size in _SIZES:
            # A version 2 checkpoint leaves out the best games if they have not changed.
            if len(payload) == _v1_length(size) + _COUNTS_SIZE:
                payload += payloads.get(size, b"")[len(payload) :]
            payloads[size] = payload
    size_in_play = found.payloads[-1][0]
    milestone = 0
    for size in sorted(payloads, key=lambda size: size == size_in_play):
        payload = payloads[size]
        try:
            old = _OldGame(payload)
        except ValueError:
            continue
        if size == size_in_play and not old.replay(found.steps):
            old = _OldGame(payload)
            old.slot.failed_to_replay = True
        milestone = max(milestone, old.records.top_rank)
        preferences = Preferences()
        preferences.chosen = dict(zip(_PREFERENCES, payload[_v1_length(size) - _CHOICES_SIZE :]))
        preferences.chosen["milestone"] = milestone
        yield old.upgraded(), preferences


def _v1_length(size: int) -> int:
    return _CELLS_AT + size * size + _HISTORY_SIZE + _CHOICES_SIZE


class _OldGame:
    """One size's game as releases 1.0 and 1.1 kept it: `records` already count this game."""

    def __init__(self, payload: bytes) -> None:
        """Decodes a checkpoint's payload. Raises ValueError unless it is a possible game."""
        counts_at = _v1_length(payload[0])
        list_at = counts_at + _COUNTS_SIZE
        self._is_v1 = len(payload) == counts_at
        self._has_list = len(payload) > list_at
        if not self._is_v1 and len(payload) < list_at:
            raise ValueError("wrong length")
        self.records = Records()
        # The game as it was lost, if the steps go on to undo that.
        self._before_rescue: Result | None = None
        self._read_game(payload)
        if self._is_v1:
            self.records.has_unsorted_wins = min(self.records.wins, 1)
            self.slot.moves = UNKNOWN
            self.slot.seconds = UNKNOWN
        else:
            self._read_counts(payload[counts_at:list_at])
            # The list's first byte is its length.
            self._read_best_games(payload[list_at + 1 :])

    def replay(self, codes: list[int]) -> bool:
        """Plays the steps that follow the checkpoint, and returns whether that was possible."""
        slot = self.slot
        if slot.failed_to_replay:
            return False
        for code in codes:
            step = _v1_step(code) if self._is_v1 else scan.decode_step(code)
            if not step:
                break
            action, seconds = step
            if action == UNDO and slot.game.over and not slot.aided:
                self._before_rescue = slot.result()
            if not slot.replay(action, seconds):
                return False
            if action in DIRECTIONS:
                self._count_move()
        return True

    def upgraded(self) -> Slot:
        """The game as a slot of today, whose records come to the same numbers."""
        slot = self.slot
        if not self._in_games:
            slot.moves = 0
            slot.seconds = 0
        self._describe_aid()
        if not self._has_list:
            self._begin_best_games()
        # A game could be there twice: once before it was aided, and once after.
        self._merge_an_only_game()
        self._merge_twins()
        self._leave_out_of_the_counts()
        slot.past_records = self.records
        return slot

    def _read_game(self, payload: bytes) -> None:
        fields = struct.unpack_from(_GAME, payload)
        size, flags, best, aided_best, top_rank, games, wins, score = fields[:8]
        generator = fields[8:11]
        history_length = fields[11]
        history_at = _CELLS_AT + size * size
        path = int.from_bytes(payload[history_at : history_at + _HISTORY_SIZE], "little")
        directions = [DIRECTIONS[(path >> 2 * index) & 3] for index in range(history_length)]
        oldest = payload[_CELLS_AT:history_at], score, bool(flags & _WON), generator
        self.slot = replayed(size, oldest, directions)
        self.slot.aided = bool(flags & _AIDED)
        self._in_games = bool(flags & _IN_GAMES)
        self._in_wins = bool(flags & _IN_WINS)
        self.records.best = best
        self.records.aided_best = aided_best
        self.records.top_rank = top_rank
        self.records.games = games
        self.records.wins = wins

    def _read_counts(self, counts: bytes) -> None:
        moves, seconds, aided_wins = struct.unpack(_COUNTS, counts)
        # What may be unknown is stored plus one.
        self.slot.moves = moves - 1
        self.slot.seconds = seconds - 1
        if aided_wins & _HAS_UNSORTED_WINS:
            self.records.has_unsorted_wins = 1
        self.records.aided_wins = aided_wins & ~_HAS_UNSORTED_WINS
        # The saved wins include the aided ones.
        self.records.wins -= self.records.aided_wins

    def _read_best_games(self, rows: bytes) -> None:
        if len(rows) % _RESULT_SIZE:
            raise ValueError("wrong length")
        for at in range(0, min(len(rows), BEST_GAMES * _RESULT_SIZE), _RESULT_SIZE):
            score, tile, moves = struct.unpack_from(_RESULT, rows, at)
            unaided_score = 0 if tile & _AIDED_RESULT else score
            rank = (tile & ~_AIDED_RESULT) - 1
            self.records.best_games += (Result(score, unaided_score, rank, moves - 1, 0),)

    def _count_move(self) -> None:
        """Updates the records for the move just made, as those releases did."""
        slot = self.slot
        records = self.records
        if not slot.aided:
            records.best = max(records.best, slot.game.score)
        elif slot.gain:
            records.aided_best = max(records.aided_best, slot.game.score)
        records.top_rank = max(records.top_rank, max(slot.game.cells))
        if not self._in_games:
            self._in_games = True
            records.games += 1
        if slot.game.won and not self._in_wins:
            self._in_wins = True
            if slot.aided:
                records.aided_wins += 1
            else:
                records.wins += 1

    def _describe_aid(self) -> None:
        """Fills in what a slot knows of the game before an undo or a hint. It was not saved."""
        slot = self.slot
        game = slot.game
        # Points made after an aid would have raised the aided best, so a higher score has none.
        slot.score_before_aid = game.score if game.score > self.records.aided_best else 0
        # A win that was undone has been counted, and must not count again.
        slot.won_before_aid = self._in_wins and not game.won
        slot.peak = self._before_rescue
        if slot.peak:
            slot.score_before_aid = slot.peak.score
        elif self._in_games and not slot.begun:
            # The same goes for a first move that was undone.
            slot.peak = Result(0, 0, max(game.cells), 0, 0)

    def _begin_best_games(self) -> None:
        """Begins the list of best games from the two best scores, unless they are this game's."""
        slot = self.slot
        best = self.records.best
        aided_best = self.records.aided_best
        results = []
        if best > slot.unaided_score:
            results.append(Result(best, best, UNKNOWN, UNKNOWN, 0))
        if aided_best and not (slot.aided and aided_best == slot.game.score):
            results.append(Result(aided_best, 0, UNKNOWN, UNKNOWN, 0))
        self.records.best_games = tuple(sorted(results, reverse=True))

    def _merge_an_only_game(self) -> None:
        """Joins the results into one if just one game has been played."""
        slot = self.slot
        records = self.records
        results = list(records.best_games)
        playing = slot.result()
        if playing:
            results.append(playing)
        if records.games != 1 or len(results) < 2:
            return
        furthest = max(results)
        unaided_score = max(result.unaided_score for result in results)
        merged = Result(furthest.score, unaided_score, records.top_rank, furthest.moves, 0)
        if playing:
            slot.peak = merged
            slot.score_before_aid = unaided_score
            records.best_games = ()
        else:
            records.best_games = (merged,)

    def _merge_twins(self) -> None:
        """Counts a rescued game once. It often ended just as it was first lost, and unaided."""
        slot = self.slot
        playing = slot.result()
        results = self.records.best_games
        unaided = [result for result in results if not is_aided(result)]
        kept = []
        for result in results:
            if is_aided(result):
                if not any(_are_twins(result, other) for other in unaided):
                    kept.append(result)
            elif playing and slot.aided and _are_twins(result, playing):
                slot.score_before_aid = result.score
            else:
                kept.append(result)
        self.records.best_games = tuple(kept)

    def _leave_out_of_the_counts(self) -> None:
        """Takes from the counts what the slot will add. A win that was cleared can leave -1."""
        # The slot has no earlier games yet, so these are the records of this game alone.
        own = self.slot.records()
        self.records.games -= own.games
        self.records.wins -= own.wins
        self.records.aided_wins -= own.aided_wins


def _v1_step(code: int) -> tuple[str, int] | None:
    """Like `scan.decode_step`. Version 1 did not keep the time."""
    return (_V1_STEPS[code], 0) if code in _V1_STEPS else None


def _are_twins(one: Result, other: Result) -> bool:
    """Whether two results are one game's. A result from version 1 has no tile to compare."""
    return bool(one.score == other.score and one.moves == other.moves)
