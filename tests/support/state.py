"""Everything about a game that a save must keep, as values that can be compared."""

from engine.records import RECORD_LETTERS


def records_of(slot):
    return {name: getattr(slot.records(), name) for name in RECORD_LETTERS}


def play_of(slot):
    game = slot.game.state(), list(slot.history), slot.moves, slot.aided, slot.deal
    return (*game, records_of(slot), slot.previous and play_of(slot.previous))
