"""Adafruit MacroPad RP2040: arrow keys on the bottom two rows, B top left, A top right."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "KEY8",
    "DOWN": "KEY11",
    "LEFT": "KEY10",
    "RIGHT": "KEY12",
    "A": "KEY3",
    "B": "KEY1",
    "SPEAKER": "SPEAKER",
    "SPEAKER_ENABLE": "SPEAKER_ENABLE",
    "NEOPIXEL": "NEOPIXEL",
    "NEOPIXEL_COUNT": "12",
}
