"""Hack Club Sprig: W, A, S and D slide, L is A and K is B."""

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
    "I2S_BCLK": "AUDIO_BCLK",
    "I2S_LRCLK": "AUDIO_LRCLK",
    "I2S_DIN": "AUDIO_DIN",
    "BATTERY": "VOLTAGE_MONITOR",
    "BATTERY_DIVIDER": "3",
    "BATTERY_LOW_MV": "2000",
}
