"""The handhelds and saves that random walks start from."""

from pocket2048.bench.soak import screen_settings
from pocket2048.bench.walk import eventful
from support.handheld import ADD_ON
from support.saves import MONTH

# Each seed, and the size of board that its walk starts on.
SEEDS = {1: 4, 2: 3, 3: 5}
EXTRAS = 'POCKET2048_SPEAKER = "GP0"\nPOCKET2048_NEOPIXEL = "GP3"\nPOCKET2048_BATTERY = "GP26"\n'
SCREENS = {
    "oled": "",
    "lcd": ADD_ON,
    "ili9341": screen_settings("ili9341", 320, 240),
    "st7735r": screen_settings("st7735r", 160, 128),
}


def save_for(seed):
    return eventful(MONTH, SEEDS[seed])
