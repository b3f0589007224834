"""Random walks through the game's scenes, for finding where memory runs short.

The simulator can be looked into, so it chooses each press. An emulator that runs the same drive,
with nothing added to it, gets the same presses and must come to show the same pictures.
"""

import random
from collections import Counter
from typing import Any

from engine import Game
from engine.hint.search import best_move
from engine.rules import DIRECTIONS
from engine.session import Session
from engine.slot import Slot
from pocket2048 import UserError
from pocket2048.learn.autoplay import load_network
from pocket2048.learn.players import CORNER_ORDER
from pocket2048.sim.inspection import app_of, is_idle, scene_name, scene_names
from pocket2048.sim.simulator import Simulator
from pocket2048.virtual.device import TAP_MS, Device
from pocket2048.virtual.nvm import Nvm, open_session

_HOLD_B_MS = 600
_GLANCE_MS = 50
_PATIENCE_MS = 15_000
# A playing time may differ by a second, but several unlike pictures in a row mean a lost press.
_MOST_UNLIKE = 6
# How much likelier than 1 a choice is. These lead to the most scenes.
_WEIGHTS = {"menu": 30, "moves": 5, "Review": 10, "Menu": 5, "Board": 10, "sleep": 0.02}
_WEIGHTS |= {"Puzzles": 3, "solve": 10}
# The ways out of a lost game, which is where the most scenes can be open at once.
_WAYS_ON = ("a", "Undo", "New game", "Yes", "Undo anyway", "3×3", "4×4", "5×5", "6×6")


def eventful(save: bytes, first_size: int) -> Nvm:
    """This save's records, with sound on, and on each size a game that is at a turning point."""
    nvm = Nvm(save)
    session = open_session(nvm, seed=1)
    session.prefer("sound", 1)
    for size in (4, 5):
        _start_game(session, Game(size, 3))
        while any(session.move(direction, 1000) for direction in CORNER_ORDER):
            pass
    session.take_back()
    _start_game(session, _about_to_win())
    session.switch_size(6)
    session.slot.past_records.best = 1
    session.switch_size(first_size)
    session.journal.rewrite()
    return nvm


def _start_game(session: Session, game: Game) -> None:
    session.switch_size(game.size)
    session.slot = Slot(game, session.slot.records())


def _about_to_win() -> Game:
    game, network = Game(3, 1), load_network(3)
    while not game.won:
        before = game.snapshot()
        game.move(best_move(game.cells, network) or "")
    game.restore(before)
    return game


class Walk:
    """Prefers, in each scene, what it has done least often with the same scenes under it."""

    def __init__(self, guide: Simulator, follower: Device | None, seed: int) -> None:
        self.presses = 0
        self.unlike_pictures = 0
        # Each list of scenes that has been open at once, from the game upwards.
        self.reached: set[tuple[str, ...]] = set()
        self._guide, self._follower = guide, follower
        self._devices = [guide, follower] if follower else [guide]
        self._chance = random.Random(seed)
        self._done: Counter[tuple[tuple[str, ...], str]] = Counter()
        self._unlike_in_a_row = 0

    def run(self, presses: int) -> None:
        """Raises UserError if the follower crashes, runs out of memory or loses its way."""
        for device in self._devices:
            device.boot()
        # Long enough for any notice to come and go.
        self._wait(5000)
        self._catch_up()
        while self.presses < presses:
            scenes = scene_names(self._guide)
            choices = self._choices()
            if "Loss" in scenes and self.presses < presses / 2:
                choices = [choice for choice in choices if choice not in _WAYS_ON]
            if "SettingsMenu" in scenes and self.presses < presses * 0.9:
                # Clearing the records would leave the rest of the walk more memory than is usual.
                choices = [choice for choice in choices if choice != "Yes"]
            weights = [_WEIGHTS.get(c, 1) / (1 + self._done[scenes, c]) ** 3 for c in choices]
            choice = self._chance.choices(choices, weights)[0]
            self._done[scenes, choice] += 1
            self._do(choice)

    @property
    def _scene(self) -> Any:
        return app_of(self._guide).stack.top

    def _rows(self) -> list[str]:
        return [row.text.split("|")[0] for row in getattr(self._scene, "shown_rows", ())]

    def _choices(self) -> list[str]:
        name = scene_name(self._guide)
        if name == "Lock":
            return ["unlock"]
        if name == "Play":
            return ["moves", "a", "hold", "menu", "sleep"]
        if name == "Loss":
            return ["a", "hold", "menu"]
        if name == "PuzzleChoice":
            return ["solve", "up", "b"]
        if name == "Solving":
            return ["left", "up", "a", "hold", "menu"]
        if rows := self._rows():
            return [*rows, "b"]
        return [*DIRECTIONS, "a", "b", "hold"]

    def _do(self, choice: str) -> None:
        rows = self._rows()
        if choice in rows:
            while distance := rows.index(choice) - self._scene.selected:
                self._press("down" if distance > 0 else "up")
            self._press("a")
        elif choice == "moves":
            self._play_some_moves()
        elif choice == "unlock":
            self._wait(7000)
            self._press("a")
            self._wait(2000)
            for direction in DIRECTIONS:
                self._press(direction)
        elif choice == "sleep":
            self._wait(125_000)
            self._press("a")
            self._wait(1000)
        elif choice == "hold":
            self._press("b", _HOLD_B_MS)
        else:
            self._press({"menu": "b", "solve": "a"}.get(choice, choice))

    def _play_some_moves(self) -> None:
        for _ in range(self._chance.randint(1, 6)):
            if scene_name(self._guide) == "Play":
                slot = self._scene.session.slot
                winning = [direction for direction in DIRECTIONS if slot.preview(direction).wins]
                self._press(self._chance.choice(winning or DIRECTIONS))

    def _press(self, button: str, duration: float = TAP_MS) -> None:
        self.presses += 1
        for device in self._devices:
            device.press(button, duration)
        self._wait(duration + 2 * _GLANCE_MS)
        while not (is_idle(self._guide) or self._scene.busy):
            self._wait(_GLANCE_MS)
        name = scene_name(self._guide)
        if name == "Review" and self._scene.busy and self._chance.random() < 0.5:
            # Its first mistake is opened while the search goes on.
            self._wait(4000)
            self._press("a")
        elif name == "Watch":
            self._wait(4000)
            self._press("b")
        else:
            self._catch_up()
        if name in ("Win", "Loss", "Solving"):
            # An ending ignores presses that come at once.
            self._wait(1000)

    def _catch_up(self) -> None:
        """Waits until the guide is at rest, and the follower shows the same picture."""
        while not is_idle(self._guide):
            self._wait(_GLANCE_MS)
        if not self._follower:
            return
        for _ in range(_PATIENCE_MS // _GLANCE_MS):
            if self._follower.panel.image() == self._guide.panel.image():
                self._unlike_in_a_row = 0
                return
            self._wait(_GLANCE_MS)
        self.unlike_pictures += 1
        self._unlike_in_a_row += 1
        if self._unlike_in_a_row >= _MOST_UNLIKE:
            raise UserError(f"{self._whereabouts()}, the emulator has lost its way.")

    def _wait(self, duration: float) -> None:
        for device in self._devices:
            device.run(duration)
            if device.crashed or "memory" in device.console:
                raise UserError(f"{self._whereabouts()}:\n{device.console}")
        self.reached.add(scene_names(self._guide))

    def _whereabouts(self) -> str:
        return f"After {self.presses} presses, in {' > '.join(scene_names(self._guide))}"
