"""The scene in which puzzles are solved."""

from micropython import const

from engine.rules import DIRECTIONS
from engine.slot import HINT, Slot
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import BACK, Context, Link, Outcome, Scene, link
from handheld.scenes.puzzle_run import PuzzleRun
from handheld.scenes.puzzle_signs import cover_for, sign_for

# Before a hint's move, and before a direction can leave a puzzle that has ended.
_PAUSE_MS = const(600)


class Solving(Scene):
    """A puzzle, with the game's own controls: undo, a menu and a hint."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._run = PuzzleRun(self.session)
        # A message that covers the board until the next press.
        self._words = self._run.rule()
        # The moves so far, while the menu is open. It may change them, or add a hint.
        self._steps: list[str] = []
        if not context.has("b"):
            self.acts_on_release = DIRECTIONS

    def place(self) -> tuple[list[str], bool]:
        return self._steps, self._run.was_unsolved

    def go_to(self, place: tuple[list[str], bool]) -> None:
        steps, self._run.was_unsolved = place
        self._run.way_out = BACK
        self._words = ""
        for step in steps:
            if step == HINT:
                self._start_hint()
            else:
                self._run.puzzle.play(step)

    def enter(self) -> None:
        if not self._run.is_over:
            # The words come first, so that their code loads before tiles have cut up the heap.
            cover = cover_for(self.context, self._words)
            self.stage.follow(Slot(self._run.puzzle), sign_for(self.context, self._run.puzzle))
            self.stage.cover(cover)

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if self._run.is_over:
            return None
        if self._words:
            # They hid the board, so this press only takes them away.
            self._words = ""
            self.enter()
        elif name == "b" and not action.held:
            return self._open_menu()
        elif self.busy:
            return None
        elif self._run.puzzle.is_solved():
            if not action.held:
                self._run.advance()
                self._words = self._run.rule()
                self.enter()
        elif name == "b":
            self._start_hint()
            self.enter()
        elif name == "a":
            self._undo()
        elif self._run.puzzle.moves_left:
            self._play(name)
        else:
            self._run.puzzle.go_back_to(0)
            self.enter()
        return None

    def hold(self, action: Action) -> Outcome:
        return self._open_menu() if not self._run.is_over and not self.context.has("b") else None

    def update(self) -> Outcome:
        if self._run.is_over:
            return self._run.way_out
        if self.busy and ms_since(self._hinted_at) >= self._hint_delay:
            self.busy = False
            self._play(self._run.puzzle.solution[len(self._run.puzzle.turns)])
        return None

    def _undo(self) -> None:
        if turns := self._run.puzzle.turns:
            turn = turns[-1]
            self._run.puzzle.go_back_to(len(turns) - 1)
            self.enter()
            self.stage.rewind(turn)

    def _start_hint(self) -> None:
        """Takes back the moves since the board left the solution. `update` plays the next."""
        if not self.session.preferences["aids"]:
            self._words = "Undo and hint are off"
            return
        self.session.remember("hinted", 1)
        right_moves = self._run.puzzle.right_moves()
        self._hint_delay = _PAUSE_MS if right_moves < len(self._run.puzzle.turns) else 0
        self._run.puzzle.go_back_to(right_moves)
        self._hinted_at = ticks_ms()
        self.busy = True

    def _play(self, direction: str) -> None:
        puzzle = self._run.puzzle
        turn = puzzle.play(direction)
        if puzzle.is_solved():
            self.session.record_puzzle()
        if puzzle.is_solved() or not puzzle.moves_left:
            self.settle_for(_PAUSE_MS)
        self.stage.panel.put_up(sign_for(self.context, puzzle))
        self.stage.play(turn)
        self.context.sound(turn)

    def _open_menu(self) -> Link:
        self._steps = [turn.direction for turn in self._run.puzzle.turns]
        return link("puzzle_menu", "PuzzleMenu", self._steps, self._run.puzzle.is_solved())
