"""How a virtual handheld is wired."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace

from engine.rules import DIRECTIONS
from pocket2048.virtual.boards import GUESSED_SCREEN, Board, Display

# The keys of a shift register or a matrix are on no GPIO, and are numbered from here instead.
FIRST_KEY = 1000


@dataclass(frozen=True)
class Pin:
    gpio: int
    name: str

    def __repr__(self) -> str:
        return f"board.{self.name}"


@dataclass(frozen=True)
class Rig:
    board: Board
    display: Display
    buttons: dict[str, int] = field(default_factory=dict)
    active_high: bool = False
    # How far the player has turned the screen, anticlockwise, and so the settings the picture.
    rotation: int = 0
    # The GPIO number of each axis of a thumbstick, and 1 or -1 for the way it is mounted.
    stick: Sequence[tuple[int, int]] = ()
    # The GPIO numbers of its clock, data and latch.
    shift_register: Sequence[int] = ()
    # The GPIO numbers of each key's row and column.
    matrix: Sequence[tuple[int, int]] = ()
    # The GPIO number that measures the battery, and what its voltage is divided by on the way.
    battery: tuple[int, int] | None = None

    @property
    def caveat(self) -> str | None:
        """What has had to be guessed, for telling the user."""
        if self.display is not GUESSED_SCREEN:
            return None
        return (
            f"Note: the size and the pins of {self.board.id}'s screen are not known here. It is "
            f"simulated as {self.display.width}x{self.display.height} in colour."
        )

    @property
    def controls(self) -> set[str]:
        return {*self.buttons, *(DIRECTIONS if self.stick else ())}


def board_module(board: Board) -> SimpleNamespace:
    """CircuitPython's `board`, in which all the names of a pin give one object."""
    pins: dict[int, Pin] = {}
    names = {name: pins.setdefault(gpio, Pin(gpio, name)) for name, gpio in board.pins.items()}
    module = SimpleNamespace(board_id=board.id, **names)
    if board.display:
        module.DISPLAY = None  # until it is started
    return module
