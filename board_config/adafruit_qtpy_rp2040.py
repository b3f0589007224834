"""Adafruit QT Py RP2040, with the OLED in the STEMMA QT socket."""

WIRING = {
    "SDA": "SDA1",
    "SCL": "SCL1",
    "UP": "A0",
    "DOWN": "A1",
    "LEFT": "A2",
    "RIGHT": "A3",
    "A": "TX",
    "B": "RX",
    "NEOPIXEL": "NEOPIXEL",
    "NEOPIXEL_POWER": "NEOPIXEL_POWER",
}
