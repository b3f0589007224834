"""The codec of format version 1, which is only read. Version 2's payload begins with this one."""

import struct

from engine.game import Game
from engine.preferences import BRIGHTNESS_PERCENT, SLIDE_MS, SOUND, Preferences
from engine.rules import DIRECTIONS
from engine.slot import HINT, UNDO, UNDO_DEPTH, UNKNOWN, Slot

VERSION = 1

_FIELDS = "<BBIIBHHIHHHB"
_CELLS_AT = struct.calcsize(_FIELDS)
_MOVE_BYTES = UNDO_DEPTH // 4
# One more byte follows these, and is not used.
_PREFERENCES = (SLIDE_MS, BRIGHTNESS_PERCENT, SOUND)
# Each code has four bits set, so a half-programmed code is never another one.
_STEPS = {0x0F: "up", 0x33: "down", 0x55: "left", 0x69: "right", 0x96: UNDO, 0xAA: HINT}


def length_for(size: int) -> int:
    return _CELLS_AT + size * size + _MOVE_BYTES + len(_PREFERENCES) + 1


def encode(slot: Slot, preferences: Preferences) -> bytes:
    """The history is stored as its oldest state and the moves since, two bits each."""
    game, history = slot.game, slot.history
    cells, score, won, state = history[0][0] if history else game.snapshot()
    moves = bytearray(_MOVE_BYTES)
    for index, (_, direction) in enumerate(history):
        moves[index // 4] |= DIRECTIONS.index(direction) << index % 4 * 2
    flags = won | slot.aided << 1 | slot.counted << 2 | slot.win_counted << 3
    records = slot.best, slot.aided_best, slot.top_rank
    counts = min(slot.games, 0xFFFF), min(slot.wins, 0xFFFF)
    fields = (game.size, flags) + records + counts + (score,) + state + (len(history),)
    choices = [preferences.choice(preference) for preference in _PREFERENCES]
    return struct.pack(_FIELDS, *fields) + bytes(cells) + bytes(moves) + bytes(choices + [0])


def decode(payload: bytes) -> tuple[Slot, Preferences]:
    """Raises ValueError unless the payload describes a possible game."""
    size = payload[0]
    moves_at = _CELLS_AT + size * size
    choices_at = moves_at + _MOVE_BYTES
    if len(payload) != length_for(size):
        raise ValueError("wrong length")
    fields = struct.unpack_from(_FIELDS, payload)
    flags, score, state, count = fields[1], fields[7], fields[8:11], fields[11]
    cells = list(payload[_CELLS_AT:moves_at])
    if count > UNDO_DEPTH or not 0 < max(cells) <= size * size + 1:
        raise ValueError("impossible game")
    game = Game(size, 0)
    game.restore((cells, score, bool(flags & 1), state))
    slot = Slot(game)
    for index in range(count):
        direction = DIRECTIONS[payload[moves_at + index // 4] >> index % 4 * 2 & 3]
        slot.history.append((game.frozen(), direction))
        if not game.move(direction):
            raise ValueError("impossible move")
    slot.best, slot.aided_best, slot.top_rank, slot.games, slot.wins = fields[2:7]
    slot.aided, slot.counted, slot.win_counted = bool(flags & 2), bool(flags & 4), bool(flags & 8)
    slot.to_beat = slot.best if slot.best > game.score or not slot.counted else 0
    slot.moves = slot.seconds = UNKNOWN
    slot.has_unsorted_wins, slot.lacks_results = slot.wins > 0, True
    preferences = Preferences()
    for preference, choice in zip(_PREFERENCES, payload[choices_at:]):
        preferences.choose(preference, choice)
    return slot, preferences


def join(newer: bytes, older: bytes) -> bytes:
    """Every payload is whole, and needs nothing from an older one."""
    return newer


def decode_step(code: int) -> tuple[str, int] | None:
    return (_STEPS[code], 0) if code in _STEPS else None
