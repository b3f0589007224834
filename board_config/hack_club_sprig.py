"""Hack Club Sprig: W, A, S and D slide, L is A and K is B. Its speaker needs I2S."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "BUTTON_W",
    "DOWN": "BUTTON_S",
    "LEFT": "BUTTON_A",
    "RIGHT": "BUTTON_D",
    "A": "BUTTON_L",
    "B": "BUTTON_K",
    "A_LABEL": "L",
    "B_LABEL": "K",
    "BATTERY": "VOLTAGE_MONITOR",
    "BATTERY_DIVIDER": "3",
    "BATTERY_LOW_MV": "2000",
}
