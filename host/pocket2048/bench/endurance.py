"""`pocket2048 endure`: one long emulated game, with undo, menus, hints, sleep and the lock."""

from statistics import fmean

from tqdm import tqdm

from engine import Game
from engine.hint.search import best_move
from engine.slot import Slot
from pocket2048 import UserError
from pocket2048.bench import lab
from pocket2048.bench.player import ConsolePlayer, Player
from pocket2048.emulator.emulator import Emulator
from pocket2048.learn.autoplay import load_network
from pocket2048.virtual.nvm import peek_session
from pocket2048.virtual.uf2 import Firmware

_GAP_MS = 260
# A move is saved when its tiles land, and a crowded slide can outlast the gap.
_SAVED_WITHIN_MS = 300
_DETOUR_EVERY = 50
_SLEEP_EVERY = 600
_LEAK_BYTES = 2048
_SLOWDOWN = 1.15
# Rows of the menu, and the presses that look round each scene and lead back to the game.
_VISITS = (
    ("Records", "down right right down b b"),
    ("Settings", "up a b b b"),
    ("Deal", "a up a b b b b"),
    ("Watch", "b b"),
    ("Help", "down down b b"),
    ("New game", "b b"),
)


def run(firmware: Firmware, moves: int, small_heap: bool) -> tuple[list[tuple[str, str]], bool]:
    seed, network = lab.recorded_game()[0], load_network()
    slot = Slot(Game(4, seed))
    free, costs, won_at = [], [], moves
    nvm = lab.session_with(Game(4, seed))[1]
    heap = lab.SMALL_HEAP if small_heap else None
    with lab.start(firmware, "probe, whereabouts", nvm, heap=heap) as device:
        player = ConsolePlayer(device)
        device.boot()
        device.run(3000)
        for count in tqdm(range(moves), unit="move", disable=None):
            direction = best_move(slot.game.cells, network)
            if direction is None:
                raise UserError(f"The game was over after {count} moves. Ask for fewer.")
            if count % _DETOUR_EVERY == 0:
                _detour(player, slot, direction, count)
            seen, closed_at = len(device.probes), device.now
            player.tap(direction, _GAP_MS)
            reports = device.probes[seen:]
            costs.append(next(at for at, tag, _ in reports if tag == "S") - closed_at)
            free.append(min(number for _, tag, number in reports if tag in "MK"))
            if slot.move(direction).wins:
                won_at = count
                device.settle()
                player.tap("a")
            _require_same_game(device, slot, count)

    # The first hundred moves fill the undo history and the cache of tile pictures.
    early, late = slice(100, 200), slice(-100, None)
    # A win loads code that no detour does, which is no leak.
    drift = fmean(free[:won_at][late]) - fmean(free[won_at // 2 :][:100])
    rows = [
        lab.starting_heap(firmware, heap),
        ("Moves, none lost", f"{moves}, reaching {1 << max(slot.game.cells)}"),
        ("Sector erases", str(device.nvm.erases)),
        ("Least free heap after a collection", f"{min(lab.numbers(device, 'K')) / 1000:.1f} KB"),
        (
            "Free heap, hint loaded, by hundreds of moves",
            " ".join(f"{fmean(free[at : at + 100]) / 1000:.1f}" for at in range(0, moves, 100))
            + " KB",
        ),
        (
            "Closure to first frame, early and late",
            f"{fmean(costs[early]):.1f} ms, {fmean(costs[late]):.1f} ms",
        ),
    ]
    return rows, drift > -_LEAK_BYTES and fmean(costs[late]) < _SLOWDOWN * fmean(costs[early])


def _detour(player: Player, slot: Slot, direction: str, count: int) -> None:
    """Leaves the board as it was."""
    if not slot.move(direction).wins:
        player.tap(f"{direction} a", _GAP_MS)
    slot.undo()
    row, presses = _VISITS[count // _DETOUR_EVERY % len(_VISITS)]
    player.choose(row)
    player.device.run(1500)
    player.tap(presses)
    player.hold("b", 600)
    player.wait_for("Hint")
    player.device.settle()
    if count % _SLEEP_EVERY == _DETOUR_EVERY:
        player.device.run(125_000)
        if player.device.panel.on:
            raise UserError("The screen did not switch off.")
        player.device.press("up")
        player.device.run(1000)
        player.choose("Lock")
        player.device.run(2000)
        player.tap("a", gap=2000)
        player.tap("up down left right")
        player.wait_for("Play")


def _require_same_game(device: Emulator, slot: Slot, count: int) -> None:
    deadline = device.now + _SAVED_WITHIN_MS
    while peek_session(device.nvm).slot.game.snapshot() != slot.game.snapshot():
        lab.check(device)
        if device.now > deadline:
            raise UserError(f"After {count + 1} moves the saved game differs: a press was lost.")
        device.run(10)
    lab.check(device)
