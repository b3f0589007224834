"""TinyCircuits Thumby Color. Its speaker is left out: the backlight holds the same PWM channel."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "BUTTON_UP",
    "DOWN": "BUTTON_DOWN",
    "LEFT": "BUTTON_LEFT",
    "RIGHT": "BUTTON_RIGHT",
    "A": "BUTTON_A",
    "B": "BUTTON_B",
    "BATTERY": "VOLTAGE_MONITOR",
    # Its maker's engine takes 2.9 V for empty and 3.7 V for full.
    "BATTERY_LOW_MV": "3100",
}
