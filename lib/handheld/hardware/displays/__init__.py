"""Each value of POCKET2048_DISPLAY is a file here, and only the chosen one is loaded.

Its `start` returns the display, and the commands that set every register that the picture needs.
For a colour display, whose registers are set only once, the commands are None.
"""

from board_config.wiring import Wiring


def row_registers(wiring: Wiring, usually_alternate: bool = True) -> bytes:
    """How many rows there are, and whether they alternate between the chip's two sides."""
    layout = wiring["COM_PINS"]
    alternate = usually_alternate if layout == "auto" else layout == "alternate"
    return bytes((0xA8, wiring["HEIGHT"] - 1, 0xDA, 0x12 if alternate else 0x02))
