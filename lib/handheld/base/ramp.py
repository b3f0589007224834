"""The colour of each tile, for a colour screen and for the NeoPixel."""

# From 2 to 131072.
RAMP = (
    0x48505C,  # 2: grey
    0xA0A8B4,
    0x98601C,  # 8: amber
    0xE09C38,
    0xF8D040,  # 32: gold
    0xF8F0A8,
    0xF88030,  # 128: orange
    0xD03830,
    0xF878B0,  # 512: pink
    0x8848E0,  # 1024: purple
    0x38E078,  # 2048: green
    0x38D0E0,
    0x2868E0,
    0xF0F4F8,
    0x107868,
    0xB02090,
    0xB8E838,
)
# Only 5x5 and 6x6 can go higher. They go round this many of the last colours again.
_ROUND = 7


def colour_of(rank: int) -> int:
    while rank > len(RAMP):
        rank -= _ROUND
    return RAMP[rank - 1]


def channels(colour: int) -> tuple[int, int, int]:
    """Red, green and blue."""
    return colour >> 16, colour >> 8 & 0xFF, colour & 0xFF
