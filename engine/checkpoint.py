"""Reads a slot from the bytes of a checkpoint. docs/saving.md describes each field."""

import struct

from engine.game import Game
from engine.generator import MODULI
from engine.rules import DIRECTIONS
from engine.slot import UNDO_DEPTH, Slot

FIELDS = "<BBIIBHHIHHHB"
_CELLS_AT = struct.calcsize(FIELDS)


def unpack(data: bytes) -> Slot:
    """Raises ValueError unless `data` describes a possible game."""
    if len(data) < _CELLS_AT or len(data) != _CELLS_AT + data[0] ** 2 + UNDO_DEPTH // 4:
        raise ValueError("wrong length")
    fields = struct.unpack_from(FIELDS, data)
    size, flags = fields[:2]
    score, state, count = fields[7], fields[8:11], fields[11]
    moves_at = _CELLS_AT + size * size
    cells = list(data[_CELLS_AT:moves_at])
    if (
        count > UNDO_DEPTH
        or not 0 < max(cells) <= size * size + 1
        or not all(0 < state[i] < MODULI[i] for i in range(3))
    ):
        raise ValueError("impossible game")
    game = Game(size, 0)
    game.restore((cells, score, bool(flags & 1), state))
    slot = Slot(game)
    for index in range(count):
        direction = DIRECTIONS[data[moves_at + index // 4] >> index % 4 * 2 & 3]
        slot.history.append((game.snapshot(), direction))
        if not game.move(direction):
            raise ValueError("impossible move")
    slot.best, slot.aided_best, slot.top_rank, slot.games, slot.wins = fields[2:7]
    slot.aided, slot.counted, slot.win_counted = bool(flags & 2), bool(flags & 4), bool(flags & 8)
    return slot
