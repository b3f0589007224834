"""What is drawn, in two colours. No pins and no saving."""

import displayio

PALETTE = displayio.Palette(2)
PALETTE[1] = 0xFFFFFF
