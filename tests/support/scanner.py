"""Settings for a Pico whose buttons are on a shift register or a key matrix."""

KEYS = {"UP": 5, "DOWN": 1, "LEFT": 0, "RIGHT": 3, "A": 7, "B": 4}
_NUMBERS = "".join(f"POCKET2048_{key} = {number}\n" for key, number in KEYS.items())
SHIFT_REGISTER = _NUMBERS + (
    'POCKET2048_SHIFT_CLOCK = "GP6"\nPOCKET2048_SHIFT_DATA = "GP7"\n'
    'POCKET2048_SHIFT_LATCH = "GP8"\n'
)
MATRIX = _NUMBERS + (
    'POCKET2048_MATRIX_ROWS = "GP6, GP7"\nPOCKET2048_MATRIX_COLUMNS = "GP8 GP9 gp10 board.GP11"\n'
)
SCANNERS = {
    "shift register": SHIFT_REGISTER,
    "shift register, active high": SHIFT_REGISTER + "POCKET2048_ACTIVE_HIGH = 1",
    "matrix": MATRIX,
    "matrix, active high": MATRIX + "POCKET2048_ACTIVE_HIGH = 1",
}
