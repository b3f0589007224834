"""Everything about a game that a save must keep, as values that can be compared."""

from engine.records import RECORD_LETTERS
from pocket2048.virtual.nvm import slots_of


def records_of(slot):
    return {name: getattr(slot.records(), name) for name in RECORD_LETTERS}


def play_of(slot):
    game = slot.game.state(), list(slot.history), slot.moves, slot.aided, slot.deal
    return (*game, records_of(slot), slot.previous and play_of(slot.previous))


def everything_in(session):
    """The size in play, the preferences, and each size's game and records."""
    games = {size: play_of(slot) for size, slot in slots_of(session).items()}
    return session.slot.game.size, dict(session.preferences.chosen), games
