"""L'Ecuyer's combined 16-bit generator (1988), whose period is about 8e12.

Every product fits in 30 bits, so drawing needs no big integers on a microcontroller.
"""

MODULI = (32363, 31727, 31657)
_RANGE = 32362


class Generator:
    def __init__(self, seed: int) -> None:
        # SplitMix64's mixer, so that neighbouring seeds start far apart.
        mask = (1 << 64) - 1
        mixed = (seed + 0x9E3779B97F4A7C15) & mask
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & mask
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & mask
        mixed ^= mixed >> 31
        self.state = tuple(1 + (mixed >> 21 * i) % (MODULI[i] - 1) for i in range(3))

    def below(self, limit: int) -> int:
        """A uniform integer from 0 to limit - 1."""
        while True:
            a, b, c = self.state
            a = a * 157 % 32363
            b = b * 146 % 31727
            c = c * 142 % 31657
            self.state = (a, b, c)
            draw = (a - b + c) % _RANGE
            # The uneven top of the range would favour small results.
            if draw < _RANGE - _RANGE % limit:
                return draw % limit
