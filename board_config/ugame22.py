"""uGame22: O is A and X is B. Its speaker needs I2S."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "BUTTON_UP",
    "DOWN": "BUTTON_DOWN",
    "LEFT": "BUTTON_LEFT",
    "RIGHT": "BUTTON_RIGHT",
    "A": "BUTTON_O",
    "B": "BUTTON_X",
    "A_LABEL": "O",
    "B_LABEL": "X",
}
