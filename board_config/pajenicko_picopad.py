"""Pajenicko Picopad. Its battery is left out: the radio's clock is on the same pin."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "SW_UP",
    "DOWN": "SW_DOWN",
    "LEFT": "SW_LEFT",
    "RIGHT": "SW_RIGHT",
    "A": "SW_A",
    "B": "SW_B",
    "SPEAKER": "AUDIO",
}
