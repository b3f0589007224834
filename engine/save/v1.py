"""The codec of format version 1: a checkpoint's payload, and the steps that follow it."""

import struct

from engine.game import Game
from engine.preferences import BRIGHTNESS_PERCENT, SLIDE_MS, SOUND, Preferences
from engine.rules import DIRECTIONS
from engine.slot import HINT, UNDO, UNDO_DEPTH, Slot

VERSION = 1
# With a checkpoint's 32 moves of history, this keeps a boot within 100 replayed moves.
MAX_STEPS = 60
STEP_SIZE = 2

_FIELDS = "<BBIIBHHIHHHB"
_CELLS_AT = struct.calcsize(_FIELDS)
_MOVE_BYTES = UNDO_DEPTH // 4
# One more byte follows these, and is not used.
_PREFERENCES = (SLIDE_MS, BRIGHTNESS_PERCENT, SOUND)
# Each code has four bits set, so a half-programmed code is never another one.
_CODES = {"up": 0x0F, "down": 0x33, "left": 0x55, "right": 0x69, UNDO: 0x96, HINT: 0xAA}
_STEPS = {code: step for step, code in _CODES.items()}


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
    if len(payload) != choices_at + len(_PREFERENCES) + 1:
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
        slot.history.append((game.snapshot(), direction))
        if not game.move(direction):
            raise ValueError("impossible move")
    slot.best, slot.aided_best, slot.top_rank, slot.games, slot.wins = fields[2:7]
    slot.aided, slot.counted, slot.win_counted = bool(flags & 2), bool(flags & 4), bool(flags & 8)
    slot.to_beat = slot.best if slot.best > game.score or not slot.counted else 0
    preferences = Preferences()
    for preference, choice in zip(_PREFERENCES, payload[choices_at:]):
        preferences.choose(preference, choice)
    return slot, preferences


def encode_step(step: str, index: int, checkpoint: bytes) -> bytes:
    code = _CODES[step]
    return bytes((code, _check(code, index, checkpoint)))


def decode_steps(data: bytes, first: int, checkpoint: bytes) -> list[str]:
    """The intact steps that follow this checkpoint, from offset `first`."""
    steps: list[str] = []
    for at in range(first, min(first + STEP_SIZE * MAX_STEPS, len(data) - 1), STEP_SIZE):
        code = data[at]
        if code not in _STEPS or data[at + 1] != _check(code, len(steps), checkpoint):
            break
        steps.append(_STEPS[code])
    return steps


def _check(code: int, index: int, checkpoint: bytes) -> int:
    """Ties a step to its place after its checkpoint. It is never 0xFF, which means unwritten."""
    return (code + 29 * index + checkpoint[-1]) % 251
