"""Names for the engine's tuples. Only type checkers read this file."""

# Cells, score, won, and the generator's state.
Snapshot = tuple[list[int], int, bool, tuple[int, ...]]
# Oldest first: the state before a move, and that move.
History = list[tuple[Snapshot, str]]
# A game, its history, the records, and whether it is counted in games and in wins.
Mark = tuple[Snapshot, History, tuple[int, ...], bool, bool]
