"""The game of 2048, with no hardware. The same files run on the device and the laptop."""

from engine.game import Game, Turn

__all__ = ["VERSION", "Game", "Turn"]

VERSION = "1.5.0"
