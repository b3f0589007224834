"""Waveshare's Pico-LCD-1.3, which plugs onto any Pico. The joystick slides."""

WIRING = {
    "DISPLAY": "st7789",
    "DC": "GP8",
    "CS": "GP9",
    "SCK": "GP10",
    "MOSI": "GP11",
    "RESET": "GP12",
    "BACKLIGHT": "GP13",
    "UP": "GP2",
    "DOWN": "GP18",
    "LEFT": "GP16",
    "RIGHT": "GP20",
    "A": "GP15",
    "B": "GP17",
}
