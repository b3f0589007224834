"""Adafruit Feather RP2040, with the OLED on SDA and SCL or in the STEMMA QT socket."""

WIRING = {
    "SDA": "SDA",
    "SCL": "SCL",
    "UP": "D5",
    "DOWN": "D6",
    "LEFT": "D9",
    "RIGHT": "D10",
    "A": "D11",
    "B": "D12",
    "NEOPIXEL": "NEOPIXEL",
}
