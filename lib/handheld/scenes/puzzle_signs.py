"""What the screen says during a puzzle."""

from displayio import Group

from engine.puzzles import Puzzle
from handheld.scenes import Context
from handheld.view import TICK, Text, button, capitals, digits, icon
from handheld.view.layout import Grid
from handheld.view.panel import Sign


def sign_for(context: Context, puzzle: Puzzle) -> Sign:
    """The goal and the moves that are left, or else how the puzzle has ended."""
    number = context.session.preferences.remembered("puzzle")
    title = [capitals("PUZZLE"), digits(number)]
    if puzzle.is_solved():
        return _solved(context, title)
    left = puzzle.moves_left
    if not left:
        return _out_of_moves(context)
    caption = f"NO.{number}: {left} MORE|{left} MORE MOVES|{left:<2}MORE"
    if left == 1:
        caption = f"NO.{number}: 1 MORE|1 MORE"
    goal = [capitals("MAKE"), digits(1 << puzzle.goal_rank)]
    return Sign(caption, goal, top=title, bottom=[capitals("MOVES"), digits(left)])


def cover_for(context: Context, words: str) -> Group | None:
    """A notice of these words, if there are any, to lie over the puzzle's board."""
    if not words:
        return None
    from handheld.view.sentences import notice

    return notice(context.layout, Grid(context.layout, 4), words)


def _solved(context: Context, title: list[Text]) -> Sign:
    word = "DONE*" if context.session.preferences.remembered("hinted") else "DONE"
    press = button(context.label("a")) if context.has("a") else icon("#")
    middle = [capitals(f"{word}|DONE")]
    if context.layout.is_full_size:
        middle.insert(0, icon(TICK))
    caption = f"{word} {press.value}:NEXT|{word}!"
    return Sign(caption, middle, bright=True, top=title, bottom=[press, capitals("NEXT")])


def _out_of_moves(context: Context) -> Sign:
    if not context.has("b"):
        top = [capitals("HOLD #"), capitals("MENU")]
    elif context.session.preferences["aids"]:
        top = [capitals(f"HOLD {context.label('b')}|HOLD"), capitals("HINT")]
    else:
        top = [capitals(context.label("b")), capitals("MENU")]
    bottom = [capitals("# RETRY|RETRY")]
    if context.layout.is_full_size:
        bottom = [icon("#"), capitals("RETRY")]
    middle = [capitals("NO"), capitals("MORE")]
    return Sign("NO MORE #:RETRY|#:RETRY|#RETRY", middle, bright=True, top=top, bottom=bottom)
