"""Visits to the game's scenes, for finding where memory runs short. Each ends in the game."""

from engine import Game
from engine.hint.search import values_of
from engine.slot import Slot
from pocket2048.bench.player import Player
from pocket2048.learn.autoplay import load_network
from pocket2048.virtual.nvm import peek_session

# From 4x4, this takes each of the twelve changes of size once.
_SIZES = (3, 5, 6, 4, 5, 3, 6, 5, 4, 6, 3, 4)
# Rows of the menu, and the presses that look round each scene and lead back to the menu.
PAGES = {
    "Records": "down right right down b",
    "Settings": "up a b b",
    "Deal": "a up a b b b",
    "Watch": "b",
    "Help": "down down b",
    "New game": "b",
}


def tour(player: Player) -> None:
    """Every scene but the welcome and the button test, and every change of size."""
    for count, size in enumerate(_SIZES):
        player.choose("Board", f"{size}x{size}")
        player.device.run(1000)
        if _slot(player).game.cells.count(0) < 4:
            # It is lost, or the next moves might lose it.
            player.choose("New game", "Yes")
        player.tap("left down right a")
        _agree(player)
        ask_for_a_hint(player)
        if count < len(set(_SIZES)):
            visit(player, *PAGES)
            solve_a_puzzle(player)
        if count == 0:
            _win_lose_and_review(player)
    lock_and_unlock(player)


def visit(player: Player, *rows: str) -> None:
    """All from one opening of the menu."""
    player.choose()
    for row in rows:
        player.pick(row)
        player.device.run(1500 if row == "Watch" else 0)
        player.tap(PAGES[row])
    player.tap("b")


def solve_a_puzzle(player: Player) -> None:
    """By asking for its solution, a move at a time. The first few have at most three."""
    player.choose("Puzzles")
    if player.whereabouts()[0] == "PuzzlePicker":
        player.tap("a")
    player.tap("left right a")
    for moves in range(3):
        player.hold("b", 1400 + 700 * moves)
    player.tap("a b")


def ask_for_a_hint(player: Player) -> None:
    player.hold("b", 600)
    _agree(player)
    player.wait_for("Hint")
    player.device.settle()


def lock_and_unlock(player: Player) -> None:
    player.choose("Lock")
    player.device.run(2000)
    player.tap("a", gap=2000)
    player.tap("up down left right")
    player.wait_for("Play")


def _win_lose_and_review(player: Player) -> None:
    network = load_network(3)
    player.choose("New game", "Yes")
    player.tap("a a")  # back to the game before, and an undo in it
    _agree(player)
    # The hint wins deal 1. From there it plays badly, to give the review some mistakes.
    player.choose("Deal", "Pick a number")
    player.tap("a")
    _agree(player)
    # The save lags behind presses that come this fast, so the game is followed here.
    game = Game(3, seed=1)
    while not game.over:
        values = values_of(game.cells, network)
        choose = min if game.won else max
        turn = game.move(choose(values, key=values.__getitem__))
        player.tap(turn.direction, gap=150)
        if turn.wins:
            player.wait_for("Win")
            player.device.settle()
            player.tap("a")
    player.wait_for("Loss")
    player.device.run(1000)
    player.tap("b")
    player.pick("Review")
    # Once while the search goes on, and once when it has ended.
    for wait in (0, 6000):
        player.device.run(wait)
        while player.whereabouts()[1].startswith("Think"):
            player.tap("up", gap=600)
        player.tap("up a", gap=600)
        player.wait_for("Position")
        player.device.run(3000)
        player.tap("b")
    player.tap("b")
    player.pick("New game")
    player.tap("left down right")


def _agree(player: Player) -> None:
    """Whether there is a question depends on the game in play."""
    if player.whereabouts()[0] == "Question":
        player.pick("Yes")


def _slot(player: Player) -> Slot:
    assert player.device.nvm
    return peek_session(player.device.nvm).slot
