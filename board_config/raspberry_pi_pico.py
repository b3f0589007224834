"""Raspberry Pi Pico."""

WIRING = {
    "SDA": "GP4",
    "SCL": "GP5",
    "UP": "GP10",
    "DOWN": "GP11",
    "LEFT": "GP12",
    "RIGHT": "GP13",
    "A": "GP14",
    "B": "GP15",
}
