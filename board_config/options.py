"""Reads the settings that are not pins."""

from board_config import PREFIX, Wiring, WiringError

_CHOICES = {
    "DISPLAY": ("ssd1306", "sh1106", "builtin"),
    "ROTATION": ("0", "180"),
    "ACTIVE_HIGH": ("0", "1"),
}
_SYNONYMS = {"true": "1", "yes": "1", "on": "1", "false": "0", "no": "0", "off": "0"}
_RANGES = {"ADDRESS": (0x08, 0x77), "FREQUENCY": (10_000, 24_000_000), "NEOPIXEL_COUNT": (1, 64)}
_FASTEST_I2C = 1_000_000


def parse_option(wiring: Wiring, key: str, text: str) -> str | int:
    if key in _CHOICES:
        choice = _SYNONYMS.get(text, text)
        if choice in _CHOICES[key]:
            return choice
        advice = " or ".join(_CHOICES[key])
    else:
        low, high = _RANGES[key]
        if key == "FREQUENCY" and wiring["SCK"] is None:
            high = _FASTEST_I2C
        try:
            number = int(text.replace("_", ""), 16 if text.startswith("0x") else 10)
        except ValueError:
            number = -1
        if low <= number <= high:
            return number
        advice = "0x3C or 0x3D" if key == "ADDRESS" else f"a number from {low} to {high}"
    raise WiringError(f"{PREFIX}{key} cannot be {text}: use {advice}.")
