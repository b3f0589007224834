"""TinyCircuits Thumby Color. The backlight holds the PWM channel of its speaker."""

WIRING = {
    "DISPLAY": "builtin",
    "UP": "BUTTON_UP",
    "DOWN": "BUTTON_DOWN",
    "LEFT": "BUTTON_LEFT",
    "RIGHT": "BUTTON_RIGHT",
    "A": "BUTTON_A",
    "B": "BUTTON_B",
    "SPEAKER_PIO": "SPEAKER",
    "SPEAKER_ENABLE": "SPEAKER_ENABLE",
    "BATTERY": "VOLTAGE_MONITOR",
    # Its maker's engine takes 2.9 V for empty and 3.7 V for full.
    "BATTERY_LOW_MV": "3100",
}
