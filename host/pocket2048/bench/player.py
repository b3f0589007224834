"""Plays a handheld by the names of its scenes and rows, and so counts no presses."""

from abc import ABC, abstractmethod

from pocket2048 import UserError
from pocket2048.virtual.device import TAP_MS, Device
from pocket2048.virtual.script import HOLD_MS

_LONGEST_LIST = 12
_PATIENCE_MS = 30_000


class Player(ABC):
    def __init__(self, device: Device) -> None:
        self.device = device

    @abstractmethod
    def whereabouts(self) -> tuple[str, str]:
        """The class of the scene on top, and the text of its chosen row."""

    def tap(self, buttons: str, gap: float = 300) -> None:
        for button in buttons.split():
            self.device.press(button, hold=min(TAP_MS, gap / 2))
            self.device.run(gap)

    def hold(self, button: str, duration: float = HOLD_MS) -> None:
        self.device.press(button, duration)
        self.device.run(duration + 400)

    def wait_for(self, *scenes: str) -> None:
        deadline = self.device.now + _PATIENCE_MS
        while self.whereabouts()[0] not in scenes:
            if self.device.now > deadline:
                raise UserError(f"{scenes[0]} did not open:\n{self.device.console[-2000:]}")
            self.device.run(50)

    def point_at(self, row: str) -> None:
        # Some lists do not go round.
        for direction in ["down"] * _LONGEST_LIST + ["up"] * _LONGEST_LIST:
            if row in self.whereabouts()[1].replace("×", "x").split("|"):
                return
            self.tap(direction)
        raise UserError(f"{self.whereabouts()[0]} has no row {row!r}.")

    def pick(self, row: str) -> None:
        """Chooses from the list that is open."""
        self.point_at(row)
        self.tap("a" if "a" in self.device.rig.controls else "right")

    def choose(self, *rows: str) -> None:
        """Opens the menu, and chooses each of these in turn."""
        if "b" in self.device.rig.controls:
            self.tap("b")
        else:
            self.hold("down")
        self.wait_for("MainMenu", "GameResult")
        if self.whereabouts()[0] == "GameResult":
            self.pick("Menu")
        for row in rows:
            self.pick(row)


class ConsolePlayer(Player):
    """For a device that has imported device/whereabouts.py."""

    def whereabouts(self) -> tuple[str, str]:
        said = self.device.console.rpartition("At ")[2].partition("\n")[0]
        scene, _, row = said.partition(" ")
        return scene or "Play", row

    def tap(self, buttons: str, gap: float = 150) -> None:
        """Loading a scene takes the real CircuitPython a while, so this waits for each answer."""
        for button in buttons.split():
            heard, deadline = self.device.console.count("At "), self.device.now + _PATIENCE_MS
            super().tap(button, gap)
            while self.device.panel.on and self.device.console.count("At ") == heard:
                if self.device.now > deadline or "memory" in self.device.console:
                    raise UserError(f"{button} had no effect:\n{self.device.console[-2000:]}")
                self.device.run(50)
