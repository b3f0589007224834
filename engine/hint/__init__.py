"""The hint: a learned estimate of what a board is worth, and a search that uses it."""

from engine.hint.search import best_move

__all__ = ["best_move"]
