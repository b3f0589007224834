"""The codec of format version 3, in which a save is a set of named fields. See docs/saving.md.

A field that is missing has its default, and one that this release does not know is left alone.
So a preference or a record can be added without a new version.
"""

from binascii import crc32

from engine.game import Game, State
from engine.preferences import MOST_PUZZLES, PREFERENCES, REMEMBERED, Preferences
from engine.records import RECORD_LETTERS, Records, Result
from engine.rules import DIRECTIONS, SIZES, const, is_generator_state
from engine.slot import UNDO_DEPTH, Slot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    # Each field's name, and its packed value. No bytes at all stands for the default.
    Fields = dict[str, bytes]

# The bits of a game's flags.
_WON = const(1)
_AIDED = const(2)
_WON_BEFORE_AID = const(4)
_FORGOTTEN = const(8)
# How much of a game's CRC ties its position to it.
_TIE_MASK = const(0xFFFFF)


def game_key(size: int) -> str:
    """The name of the field that holds this size's game."""
    return f"{size}g"


def field_names() -> list[str]:
    """Those of every size's games and records."""
    letters = "gGpP" + "".join(RECORD_LETTERS.values())
    return [f"{size}{letter}" for size in SIZES for letter in letters]


def size_of(key: str) -> int:
    """The size of board that a field belongs to, or 0."""
    return int(key[0]) if "0" <= key[:1] <= "9" else 0


def encode(slot: Slot, preferences: Preferences) -> "Fields":
    """The fields of this size of board, and of the preferences."""
    size = slot.game.size
    fields = {key: pack(choice) for key, choice in preferences.chosen.items()}
    fields[f"{size}g"], fields[f"{size}G"] = _game_fields(slot)
    fields[f"{size}p"], fields[f"{size}P"] = _game_fields(slot.previous)
    for name, letter in RECORD_LETTERS.items():
        # While the previous game can come back, the records are saved without it.
        value = getattr((slot.previous or slot).past_records, name)
        fields[f"{size}{letter}"] = b"" if value == getattr(Records, name) else pack(value)
    return fields


def decode_records(fields: "Fields", size: int) -> Records:
    """This size's records, without the games that are saved in full. Nothing is replayed."""
    records = Records()
    for name, letter in RECORD_LETTERS.items():
        setattr(records, name, _value_of(fields, f"{size}{letter}", getattr(Records, name)))
    try:
        records.best_games = tuple(Result(*row) for row in records.best_games)
    except TypeError:
        records.best_games = ()
    return records


def decode_slot(fields: "Fields", size: int) -> Slot | None:
    """This size's game and records. None unless the fields describe a possible game."""
    slot = _decode_game(fields, size, "gG")
    if slot:
        slot.past_records = decode_records(fields, size)
        if previous := _decode_game(fields, size, "pP"):
            previous.past_records = slot.past_records
            slot.previous = previous
            slot.past_records = previous.records()
    return slot


def decode_preferences(fields: "Fields") -> Preferences:
    preferences = Preferences()
    for key in REMEMBERED.split() + [preference.key for preference in PREFERENCES]:
        if (choice := _value_of(fields, key, -1)) >= 0:
            preferences.chosen[key] = choice
    # Release 1.4 kept only how many puzzles were solved, in order.
    count = min(_value_of(fields, "puzzles", 0), MOST_PUZZLES)
    if count > 0:
        preferences.chosen["solved"] = preferences.remembered("solved") | (1 << count) - 1
    return preferences


def payload_of(size_in_play: int, fields: "Fields") -> bytes:
    """A checkpoint's payload: the size of the board in play, and then these fields."""
    parts = [bytes((size_in_play,))]
    for key, value in sorted(fields.items()):
        name = key.encode()
        parts.append(bytes((len(name), len(value))) + name + value)
    return b"".join(parts)


def replayed(
    size: int, state: "tuple[Any, ...]", directions: list[str], outcome: "tuple[Any, ...]" = ()
) -> Slot:
    """The game that these moves lead to from this state, with them as its undo history.

    `outcome` is the cells and the score that they should come to, if that is known. They will
    not if the rules have been changed. The game then has no history, and stands at the outcome,
    or failing that at the state. Raises ValueError if the state is impossible.
    """
    if len(directions) > UNDO_DEPTH:
        raise ValueError("impossible history")
    slot = _slot_at(size, *state)
    game = slot.game
    are_legal = all(slot.move(direction) for direction in directions)
    if are_legal and outcome in ((), (tuple(game.cells), game.score)):
        return slot
    if outcome:
        cells, score = outcome
        state = cells, score, max(cells) >= game.winning_rank, game.generator.state
    slot = _slot_at(size, *state)
    slot.failed_to_replay = True
    return slot


def _slot_at(size: int, cells: "Any", score: int, won: bool, generator: tuple[int, ...]) -> Slot:
    is_board = len(cells) == size * size and min(cells) >= 0 and 0 < max(cells) <= len(cells) + 1
    if not (is_board and 0 <= score < 1 << 60 and is_generator_state(generator)):
        raise ValueError("impossible game")
    game = Game(size, 0)
    game.restore(State(bytes(cells), score, won, generator))
    return Slot(game)


def _game_fields(slot: Slot | None) -> tuple[bytes, bytes]:
    """The field of a game, and that of the position which its history leads to."""
    if not slot:
        return b"", b""
    game_field = pack(_game_values(slot))
    if not slot.history:
        return game_field, b""
    return game_field, pack((crc32(game_field) & _TIE_MASK, slot.game.cells, slot.game.score))


def _decode_game(fields: "Fields", size: int, letters: str) -> Slot | None:
    """The game in the two fields that these letters name, if it is a possible one."""
    key = f"{size}{letters[0]}"
    position = _value_of(fields, f"{size}{letters[1]}", ())
    # Release 1.4 and earlier change the game, and leave its position as it was.
    is_tied = position[:1] == (crc32(fields.get(key, b"")) & _TIE_MASK,)
    try:
        return _slot_from(_value_of(fields, key, ()), size, position[1:] if is_tied else ())
    except (TypeError, ValueError):
        return None


def _game_values(slot: Slot) -> "tuple[Any, ...]":
    """What is saved of a game: the oldest position in its history, the moves since, and counts."""
    oldest = slot.history[0].before if slot.history else slot.game.state()
    # Two bits for each move, after a 1 that shows where they begin.
    path = 1
    for direction in slot.history.directions():
        path = path << 2 | DIRECTIONS.index(direction)
    flags = _WON if oldest.won else 0
    if slot.aided:
        flags |= _AIDED
    if slot.won_before_aid:
        flags |= _WON_BEFORE_AID
    if slot.forgotten:
        flags |= _FORGOTTEN
    position = flags, oldest.cells, oldest.score, oldest.generator, path
    counts = slot.moves, slot.seconds, slot.score_before_aid
    return position + counts + (slot.peak or (), slot.deal)


def _slot_from(values: "tuple[Any, ...]", size: int, outcome: "tuple[Any, ...]") -> Slot:
    flags, cells, score, generator, path, moves, seconds, score_before_aid, peak, deal = values
    directions: list[str] = []
    while path > 1:
        directions.insert(0, DIRECTIONS[path & 3])
        path >>= 2
    slot = replayed(size, (cells, score, bool(flags & _WON), generator), directions, outcome)
    slot.aided = bool(flags & _AIDED)
    slot.won_before_aid = bool(flags & _WON_BEFORE_AID)
    slot.forgotten = bool(flags & _FORGOTTEN)
    slot.moves = int(moves)
    slot.seconds = int(seconds)
    slot.deal = int(deal)
    slot.score_before_aid = int(score_before_aid)
    slot.peak = Result(*peak) if peak else None
    return slot


def _value_of(fields: "Fields", key: str, default: "Any") -> "Any":
    """A field's value, or the default if the field is missing or of another kind."""
    try:
        value = unpack(fields.get(key, b""), 0)[0]
    except IndexError:
        return default
    return value if type(value) is type(default) else default


def pack(value: "Any") -> bytes:
    """The bytes of a whole number from -1 up, or of a sequence of such values."""
    packed = bytearray()
    _pack_onto(packed, value)
    return bytes(packed)


def _pack_onto(data: bytearray, value: "Any") -> None:
    """Appends a value in groups of seven bits. The lowest bit says whether it is a sequence."""
    is_number = isinstance(value, int)
    head = (value + 1) * 2 if is_number else len(value) * 2 + 1
    while head > 0x7F:
        data.append(0x80 | head & 0x7F)
        head >>= 7
    data.append(head)
    if not is_number:
        for item in value:
            _pack_onto(data, item)


def unpack(data: bytes, at: int) -> "tuple[Any, int]":
    """The value that begins here, and where the next one does."""
    head = 0
    shift = 0
    while data[at] > 0x7F:
        head |= (data[at] & 0x7F) << shift
        shift += 7
        at += 1
    head |= data[at] << shift
    at += 1
    if not head & 1:
        return head // 2 - 1, at
    items = []
    for _ in range(head // 2):
        item, at = unpack(data, at)
        items.append(item)
    return tuple(items), at
