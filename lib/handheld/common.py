"""What every layer of the firmware shares: actions, time in milliseconds, and tiles' colours.

The clock wraps round, first after 65 s, so compare times only with `ms_between` and `ms_since`.
"""

from micropython import const
from supervisor import ticks_ms as ticks_ms

# How long a direction is down before it counts as held.
HOLD_MS = 1000
# From the last press until the screen dims, and until it goes off.
DIM_MS = 30_000
SLEEP_MS = 120_000
_CLOCK_MASK = const(0x1FFFFFFF)

# Each tile's colour, from 2 to 131072, for a colour screen and for the NeoPixel.
TILE_COLOURS = (
    0x48505C,  # 2: grey
    0xA0A8B4,  # 4
    0x98601C,  # 8: amber
    0xE09C38,  # 16
    0xF8D040,  # 32: gold
    0xF8F0A8,  # 64
    0xF88030,  # 128: orange
    0xD03830,  # 256
    0xF878B0,  # 512: pink
    0x8848E0,  # 1024: purple
    0x38E078,  # 2048: green
    0x38D0E0,  # 4096
    0x2868E0,  # 8192
    0xF0F4F8,  # 16384
    0x107868,  # 32768
    0xB02090,  # 65536
    0xB8E838,  # 131072
)
# Only 5x5 and 6x6 can go higher. They go round this many of the last colours again.
_ROUND = const(7)


class Action:
    """A tap of "up", "down", "left", "right", "a" or "b", or a long hold of one.

    `at` is when the button went down. A direction acts at once, so its hold follows its tap.
    """

    # Whether it only repeats the tap before it, because the button is still down.
    repeated = False

    def __init__(self, name: str, at: int = 0, held: bool = False) -> None:
        self.name = name
        self.at = at
        self.held = held

    def is_direction_held(self) -> bool:
        """Whether this follows a tap of its own. A hold of B comes instead of one."""
        return self.held and self.name != "b"


def ms_between(first: int, second: int) -> int:
    """From one past time to another. It is negative if the `second` really came first."""
    now = ticks_ms()
    return ((now - first) & _CLOCK_MASK) - ((now - second) & _CLOCK_MASK)


def ms_since(earlier: int) -> int:
    return (ticks_ms() - earlier) & _CLOCK_MASK


def colour_of(rank: int) -> int:
    """The colour of a tile of this rank."""
    while rank > len(TILE_COLOURS):
        rank -= _ROUND
    return TILE_COLOURS[rank - 1]


def channels(colour: int) -> tuple[int, int, int]:
    """Red, green and blue."""
    return colour >> 16, colour >> 8 & 0xFF, colour & 0xFF
