"""Adafruit PyBadge, PyBadge LC and EdgeBadge."""

WIRING = {
    "DISPLAY": "builtin",
    "SHIFT_CLOCK": "BUTTON_CLOCK",
    "SHIFT_DATA": "BUTTON_OUT",
    "SHIFT_LATCH": "BUTTON_LATCH",
    "ACTIVE_HIGH": "1",
    "UP": "6",
    "DOWN": "5",
    "LEFT": "7",
    "RIGHT": "4",
    "A": "1",
    "B": "0",
    "SPEAKER_DAC": "SPEAKER",
    "SPEAKER_ENABLE": "SPEAKER_ENABLE",
    "NEOPIXEL": "NEOPIXEL",
    "NEOPIXEL_COUNT": "5",
    "BATTERY": "A6",
}
