"""`pocket2048 endure`: one long emulated game, with undo, menus, hints, sleep and the lock."""

from statistics import fmean

from tqdm import tqdm

from engine import Game
from engine.hint.search import best_move
from engine.slot import Slot
from pocket2048 import UserError
from pocket2048.bench import lab
from pocket2048.emulator.emulator import Emulator
from pocket2048.learn.autoplay import load_network
from pocket2048.virtual.nvm import peek_session
from pocket2048.virtual.uf2 import Firmware

_GAP_MS = 260
_DETOUR_EVERY = 50
_SLEEP_EVERY = 600
_MENU_GAP_MS = 700
# From the menu, each of these visits one scene and comes back to the game.
_VISITS = (
    "down down a down b b",  # Records
    "down down down a b b",  # Settings
    "down down down down a b b",  # Progress
    "up up up up a up b b",  # Deal
    "up up up a b",  # Watch
    "up up a down b b",  # Help
    "a a",  # New game, and No
)
_LEAK_BYTES = 2048
_SLOWDOWN = 1.15


def run(firmware: Firmware, moves: int, small_heap: bool) -> tuple[list[tuple[str, str]], bool]:
    seed, network = lab.recorded_game()[0], load_network()
    slot = Slot(Game(4, seed))
    free, costs, won_at = [], [], moves
    nvm = lab.session_with(Game(4, seed))[1]
    with lab.start(firmware, "probe", nvm, small_heap=small_heap) as device:
        device.boot()
        device.run(3000)
        for count in tqdm(range(moves), unit="move", disable=None):
            direction = best_move(slot.game.cells, network)
            if direction is None:
                raise UserError(f"The game was over after {count} moves. Ask for fewer.")
            if count % _DETOUR_EVERY == 0:
                _detour(device, slot, direction, count)
            seen, closed_at = len(device.probes), device.now
            _tap(device, direction)
            reports = device.probes[seen:]
            costs.append(next(at for at, tag, _ in reports if tag == "S") - closed_at)
            free.append(min(number for _, tag, number in reports if tag == "M"))
            if slot.move(direction).wins:
                won_at = count
                device.run(1000)
                _tap(device, "a", gap=500)
            _require_same_game(device, slot, count)

    # The first hundred moves fill the undo history and the cache of tile pictures.
    early, late = slice(100, 200), slice(-100, None)
    # A win loads code that no detour does, which is no leak.
    drift = fmean(free[:won_at][late]) - fmean(free[won_at // 2 :][:100])
    rows = [
        ("Moves, none lost", f"{moves}, reaching {1 << max(slot.game.cells)}"),
        ("Sector erases", str(device.nvm.erases)),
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


def _tap(device: Emulator, *buttons: str, gap: int = _GAP_MS) -> None:
    for button in buttons:
        device.press(button)
        device.run(gap)


def _detour(device: Emulator, slot: Slot, direction: str, count: int) -> None:
    """Leaves the board as it was."""
    if not slot.move(direction).wins:
        _tap(device, direction, "a")
    slot.undo()
    visit = _VISITS[count // _DETOUR_EVERY % len(_VISITS)]
    _tap(device, "b", *visit.split(), gap=_MENU_GAP_MS)
    device.press("b", hold=600)
    device.run(3000)
    if count % _SLEEP_EVERY == _DETOUR_EVERY:
        device.run(125_000)
        if device.panel.on:
            raise UserError("The screen did not switch off.")
        _tap(device, "up", "b", "up", "a", gap=_MENU_GAP_MS)
        device.run(1500)
        _tap(device, "a", "up", "down", "left", "right", gap=_MENU_GAP_MS)


def _require_same_game(device: Emulator, slot: Slot, count: int) -> None:
    lab.check(device)
    saved = peek_session(device.nvm).slot
    if saved.game.snapshot() != slot.game.snapshot():
        raise UserError(f"After {count + 1} moves the saved game differs: a press was lost.")
