"""Which puzzle the player is in, and which comes next."""

from engine.puzzles import Puzzle
from engine.session import Session
from handheld.scenes import BACK, Link, Outcome, link
from handheld.scenes.puzzle_file import count_puzzles, read_puzzle


class PuzzleRun:
    """One puzzle after another. The session remembers its number, and whether the run goes on."""

    puzzle: Puzzle

    def __init__(self, session: Session) -> None:
        self._session = session
        self._count = count_puzzles()
        # Where the player goes once the run is over.
        self.way_out: Outcome = BACK
        self._begin()

    @property
    def is_over(self) -> bool:
        return not self._session.preferences.remembered("in_puzzle")

    def rule(self) -> str:
        """What a beginner is told, or "" for anyone else."""
        is_first = self._number == 1 or not self._session.preferences.puzzles_solved(self._count)
        return "Join all the tiles into one" if is_first else ""

    def advance(self) -> None:
        """Goes on to the next unsolved puzzle, or if there is none, to the celebration."""
        session = self._session
        number = session.preferences.next_unsolved_puzzle(self._number, self._count)
        if not number and (self.was_unsolved or self._number == self._count):
            self._end(link("all_solved", "AllSolved", self._count))
            return
        session.remember("puzzle", number or self._number + 1)
        session.remember("hinted", 0)
        self._begin()

    def _begin(self) -> None:
        preferences = self._session.preferences
        self._number = preferences.remembered("puzzle")
        self.was_unsolved = not preferences.puzzle_mark(self._number)
        puzzle = read_puzzle(self._number)
        if isinstance(puzzle, Link):
            self._end(puzzle)
        else:
            self.puzzle = puzzle

    def _end(self, way_out: Link) -> None:
        self.way_out = way_out
        self._session.remember("in_puzzle", 0)
