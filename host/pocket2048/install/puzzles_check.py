"""Finds the faults in puzzles.txt, and solves the owner's boards."""

import codecs
import io
import re

from engine.preferences import MOST_PUZZLES
from engine.puzzles import Puzzle, lines_of, ranks_in
from pocket2048.drive.game import PUZZLES
from pocket2048.learn.solver import shortest_solution


def problems(data: bytes, shipped: bytes) -> list[str]:
    """The lines that are also in `shipped` are known to be right."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [f"{PUZZLES} is saved as UTF-16, which the device cannot read: save it as UTF-8."]
    if re.search(rb"\r[^\r\n]", data):
        return [f"{PUZZLES} has lines that end in a lone CR: save it with LF or CRLF endings."]
    known = set(shipped.splitlines())
    lines = list(lines_of(io.BytesIO(data)))
    found = [
        f"{PUZZLES} line {number} {fault}"
        for number, line in lines[:MOST_PUZZLES]
        if line not in known and (fault := _fault_in(line))
    ]
    if len(lines) > MOST_PUZZLES:
        found.append(f"{PUZZLES} has {len(lines)} puzzles, and only {MOST_PUZZLES} are offered.")
    return found


def _fault_in(line: bytes) -> str | None:
    if b"\xa0" in line:
        return "has a non-breaking space, as pasted from a page: retype it."
    board, *moves = line.lower().split()
    try:
        solution = shortest_solution(tuple(ranks_in(board)))
    except ValueError:
        return "does not begin with a board of 16 hexadecimal digits."
    if solution is None:
        return "has a board with no solution: no moves join its tiles into one."
    if not solution:
        return "has only one tile, so there is nothing to solve."
    remedy = f"Use this line: {board.decode()} {solution}"
    if not moves:
        return f"lacks its solution. {remedy}"
    try:
        length = len(Puzzle(line).solution)
    except ValueError:
        return f"has moves that do not solve it. {remedy}"
    if length > len(solution):
        return f"takes {length} moves where {len(solution)} will do. {remedy}"
    return None
