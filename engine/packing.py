"""Writes a slot as the bytes of a checkpoint. Starting a saved game does not need this."""

import struct

from engine.checkpoint import FIELDS
from engine.rules import DIRECTIONS
from engine.slot import UNDO_DEPTH, Slot


def pack(slot: Slot) -> bytes:
    """The history is stored as its oldest state and the moves since, two bits each."""
    game, history = slot.game, slot.history
    cells, score, won, state = history[0][0] if history else game.snapshot()
    moves = bytearray(UNDO_DEPTH // 4)
    for index, (_, direction) in enumerate(history):
        moves[index // 4] |= DIRECTIONS.index(direction) << index % 4 * 2
    flags = won | slot.aided << 1 | slot.counted << 2 | slot.win_counted << 3
    records = slot.best, slot.aided_best, slot.top_rank
    counts = min(slot.games, 0xFFFF), min(slot.wins, 0xFFFF)
    fields = (game.size, flags) + records + counts + (score,) + state + (len(history),)
    return struct.pack(FIELDS, *fields) + bytes(cells) + bytes(moves)
