"""The scene in which puzzles are solved."""

from micropython import const

from engine.puzzles import Puzzle
from engine.rules import DIRECTIONS
from engine.slot import Slot
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.scenes.puzzle_file import Trouble, read_puzzle
from handheld.scenes.puzzle_signs import sign_for
from handheld.view.page import notice

# Before a hint's move, and before a direction can leave a puzzle that has ended.
_PAUSE_MS = const(600)


class Solving(Scene):
    """One puzzle after another, with the game's own controls: undo, a menu and a hint."""

    def __init__(self, context: Context, puzzle: Puzzle, count: int, was_hinted: bool) -> None:
        """The session has the puzzle's number. `count` is how many there are."""
        super().__init__(context)
        self._count = count
        self._is_leaving = False
        # A message that covers the board until the next press.
        self._words = ""
        if not context.has("b"):
            self.acts_on_release = DIRECTIONS
        self._begin(puzzle, was_hinted)

    def enter(self) -> None:
        stage = self.stage
        if not self._is_leaving:
            stage.follow(Slot(self._puzzle), sign_for(self.context, self._puzzle))
            if self._words:
                stage.cover(notice(stage.layout, stage.grid, self._words))

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if self._words:
            # They hid the board, so this press only takes them away.
            self._words = ""
            self.enter()
        elif name == "b" and not action.held:
            return self._open_menu()
        elif self.busy:
            return None
        elif self._puzzle.is_solved():
            return None if action.held else self._advance()
        elif name == "b":
            self.hint()
        elif name == "a":
            self.undo()
        elif self._puzzle.moves_left:
            self._play(name)
        else:
            self.restart()
        return None

    def hold(self, action: Action) -> Outcome:
        return None if self.context.has("b") else self._open_menu()

    def update(self) -> Outcome:
        if self._is_leaving:
            return BACK
        if self.busy and ms_since(self._hinted_at) >= self._hint_delay:
            self.busy = False
            self._play(self._puzzle.solution[len(self._puzzle.turns)])
        return None

    def undo(self) -> None:
        if turns := self._puzzle.turns:
            turn = turns[-1]
            self._go_back_to(len(turns) - 1)
            self.stage.rewind(turn)

    def restart(self) -> None:
        self._go_back_to(0)

    def hint(self) -> None:
        """Takes back the moves since the board left the solution, and then plays the next."""
        if not self.session.preferences["aids"]:
            self._words = "Undo and hint are off"
            self.enter()
            return
        self.session.remember("hinted", 1)
        right_moves = self._puzzle.right_moves()
        self._hint_delay = _PAUSE_MS if right_moves < len(self._puzzle.turns) else 0
        self._go_back_to(right_moves)
        self._hinted_at = ticks_ms()
        self.busy = True

    def quit(self) -> None:
        """Goes back to the choice, as soon as this scene is on top."""
        self.session.remember("in_puzzle", 0)
        self._is_leaving = True

    def _begin(self, puzzle: Puzzle, was_hinted: bool) -> None:
        session = self.session
        self._puzzle = puzzle
        self._number = session.preferences.remembered("puzzle")
        self._was_unsolved = not session.preferences.puzzle_mark(self._number)
        is_first = self._number == 1 or not session.preferences.puzzles_solved(self._count)
        self._words = "Join all the tiles into one" if is_first else ""
        session.remember("in_puzzle", 1)
        session.remember("hinted", int(was_hinted))

    def _go_back_to(self, moves: int) -> None:
        self._puzzle.go_back_to(moves)
        self.busy = False
        self.enter()

    def _play(self, direction: str) -> None:
        puzzle = self._puzzle
        turn = puzzle.play(direction)
        if puzzle.is_solved():
            self.session.record_puzzle()
        if puzzle.is_solved() or not puzzle.moves_left:
            self.settle_for(_PAUSE_MS)
        self.stage.panel.put_up(sign_for(self.context, puzzle))
        self.stage.play(turn)
        self.context.sound(turn)

    def _open_menu(self) -> Scene:
        self.make_way()
        from handheld.scenes.puzzle_menu import PuzzleMenu

        actions = self.restart, self.quit, self.hint, self.undo
        return PuzzleMenu(self.context, self._puzzle, *actions)

    def _advance(self) -> Outcome:
        """Goes on to the next unsolved puzzle, or if there is none, celebrates."""
        number = self.session.preferences.next_unsolved_puzzle(self._number, self._count)
        if not number and (self._was_unsolved or self._number == self._count):
            self.quit()
            self.make_way()
            from handheld.scenes.all_solved import AllSolved

            return AllSolved(self.context, self._count)
        number = number or self._number + 1
        self.session.remember("puzzle", number)
        puzzle = read_puzzle(self.context, number)
        if isinstance(puzzle, Trouble):
            self.quit()
            return puzzle
        self._begin(puzzle, was_hinted=False)
        self.enter()
        return None
