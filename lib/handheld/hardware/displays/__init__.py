"""Each value of POCKET2048_DISPLAY is a file here, and only the chosen one is loaded.

Its `start` returns the display, and the commands that set every register that the picture needs.
For a colour display, whose registers are set only once, the commands are None.
"""

from board_config.wiring import Wiring


def panel_registers(wiring: Wiring, usually_alternate: bool = True) -> bytes:
    """How the panel is bonded to the chip: its rows, their order, and its first column."""
    layout = wiring["COM_PINS"]
    alternate = usually_alternate if layout == "auto" else layout == "alternate"
    row_order = 0x12 if alternate else 0x02
    column_order = 0xA0 if wiring["MIRROR"] else 0xA1
    return bytes((0xA8, wiring["HEIGHT"] - 1, 0xDA, row_order, column_order))
