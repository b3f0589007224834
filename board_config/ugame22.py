"""uGame22: O is A and X is B."""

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
    "I2S_BCLK": "I2S_BCLK",
    "I2S_LRCLK": "I2S_LRCLK",
    "I2S_DIN": "I2S_DIN",
}
