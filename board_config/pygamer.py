"""Adafruit PyGamer."""

WIRING = {
    "DISPLAY": "builtin",
    "SHIFT_CLOCK": "BUTTON_CLOCK",
    "SHIFT_DATA": "BUTTON_OUT",
    "SHIFT_LATCH": "BUTTON_LATCH",
    "ACTIVE_HIGH": "1",
    "STICK_X": "JOYSTICK_X",
    "STICK_Y": "JOYSTICK_Y",
    "A": "1",
    "B": "0",
    "SPEAKER_DAC": "SPEAKER",
    "SPEAKER_ENABLE": "SPEAKER_ENABLE",
    "NEOPIXEL": "NEOPIXEL",
    "NEOPIXEL_COUNT": "5",
    "BATTERY": "A6",
}
