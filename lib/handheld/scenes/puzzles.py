"""The scene in which puzzles are solved."""

from micropython import const

from engine.game import Turn
from engine.puzzles import Puzzle, lines_of
from engine.rules import DIRECTIONS
from engine.slot import Slot
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Notice, Outcome, Scene
from handheld.view import Text, button, capitals, digits, icon
from handheld.view.panel import Sign

# Between the moves of a solution that is shown, and before a press can leave an ending.
_PAUSE_MS = const(600)


class PuzzleNotice(Notice):
    """A press that was meant for a puzzle must not be played in the game."""

    def handle(self, action: Action) -> Outcome:
        return HOME


def open_puzzle(context: Context, number: int) -> Scene:
    """Counted from 1. If it cannot be had, a notice says why."""
    try:
        with open("/puzzles.txt", "rb") as file:
            for count, (place, line) in enumerate(lines_of(file), 1):  # noqa: B007
                if count == number:
                    return Solving(context, number, Puzzle(line))
    except OSError:
        return PuzzleNotice(context, "puzzles.txt is missing")
    except ValueError:
        return PuzzleNotice(context, f"puzzles.txt: bad line {place}")
    return PuzzleNotice(context, "No more puzzles")


class Solving(Scene):
    """A undoes, and B leaves. Holding B starts again, and shows one more move than last time."""

    def __init__(self, context: Context, number: int, puzzle: Puzzle) -> None:
        super().__init__(context)
        self.number = number
        self.puzzle = puzzle
        self.slot = Slot(puzzle)
        self.history: list[Turn] = []
        if not context.has("b"):
            self.acts_on_release = DIRECTIONS
        # How many moves of the solution have been shown, and when the latest move was made.
        self.shown = 0
        self.moved_at = ticks_ms()

    def enter(self) -> None:
        self.stage.follow(self.slot, self.sign())

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if name == "b":
            if not action.held:
                return HOME
            self.hint()
        elif self.busy:
            return None
        elif self.puzzle.is_done():
            return self.advance()
        elif name == "a":
            self.undo()
        elif len(self.history) < len(self.puzzle.moves):
            self.move(name)
        else:
            self.restart()
        return None

    def hold(self, action: Action) -> Outcome:
        if self.context.has("b"):
            return None
        from handheld.scenes.puzzle_menus import PuzzleMenu

        steps = ("Undo", self.undo), ("Start again|Again", self.restart), ("Hint", self.hint)
        return PuzzleMenu(self.context, self.number, steps)

    def update(self) -> Outcome:
        if self.busy and ms_since(self.moved_at) >= _PAUSE_MS:
            self.move(self.puzzle.moves[len(self.history)])
            self.busy = len(self.history) < self.shown
        return None

    def move(self, direction: str) -> None:
        turn = self.puzzle.move(direction)
        if turn:
            self.history.append(turn)
            self.moved_at = ticks_ms()
        if self.puzzle.is_done() or len(self.history) == len(self.puzzle.moves):
            self.settle_for(_PAUSE_MS)
        if self.puzzle.is_done() and self.number > self.session.preferences.remembered("puzzles"):
            self.session.remember("puzzles", self.number)
        self.stage.panel.put_up(self.sign())
        self.stage.play(turn)
        self.context.sound(turn)

    def undo(self) -> None:
        if self.history:
            turn = self.history.pop()
            self.puzzle.cells = turn.before
            self.enter()
            self.stage.rewind(turn)

    def restart(self) -> None:
        self.history.clear()
        self.puzzle.cells = self.puzzle.first
        self.moved_at = ticks_ms()
        self.busy = False
        self.enter()

    def hint(self) -> None:
        self.restart()
        self.shown = min(self.shown + 1, len(self.puzzle.moves))
        self.busy = True

    def advance(self) -> Outcome:
        """The next puzzle takes this one's place, so that solved ones do not pile up."""
        scene = open_puzzle(self.context, self.number + 1)
        if not isinstance(scene, Solving):
            return scene
        self.number, self.puzzle, self.slot, self.shown = scene.number, scene.puzzle, scene.slot, 0
        self.restart()
        return None

    def sign(self) -> Sign:
        context = self.context
        is_roomy = context.layout.is_full_size
        left = len(self.puzzle.moves) - len(self.history)
        top: list[Text] = [capitals("PUZZLE"), digits(self.number)]
        if self.puzzle.is_done():
            press = button(context.label("a")) if context.has("a") else icon("#")
            caption = f"DONE! {press[1]} NEXT|DONE {press[1]}"
            done = [icon("*"), capitals("DONE")] if is_roomy else [capitals("DONE")]
            return Sign(caption, done, True, top, [press, capitals("NEXT")])
        if left:
            caption = f"NO.{self.number}: {left} LEFT|{left} MOVES LEFT|{left:<2}LEFT"
            goal: list[Text] = [
                capitals("MAKE"),
                digits(1 << self.puzzle.rank),
            ]
            return Sign(caption, goal, False, top, [capitals("MOVES"), digits(left)])
        top = [capitals("HOLD #"), capitals("MENU")]
        if context.has("b"):
            top = [capitals("HOLD " + context.label("b") + "|HOLD"), capitals("HINT")]
        words = [capitals("NONE"), capitals("LEFT")]
        retry = [icon("#"), capitals("RETRY")] if is_roomy else [capitals("# REDO")]
        return Sign("0 LEFT # REDO|# REDO", words, True, top, retry)
