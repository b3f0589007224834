"""Seeed Studio XIAO RP2040."""

WIRING = {
    "SDA": "D4",
    "SCL": "D5",
    "UP": "D0",
    "DOWN": "D1",
    "LEFT": "D2",
    "RIGHT": "D3",
    "A": "D6",
    "B": "D7",
    "NEOPIXEL": "NEOPIXEL",
    "NEOPIXEL_POWER": "NEOPIXEL_POWER",
}
