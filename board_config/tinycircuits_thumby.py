"""TinyCircuits Thumby."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "BUTTON_UP",
    "DOWN": "BUTTON_DOWN",
    "LEFT": "BUTTON_LEFT",
    "RIGHT": "BUTTON_RIGHT",
    "A": "BUTTON_2",
    "B": "BUTTON_1",
    "SPEAKER": "SPEAKER",
}
