"""The sentence for each fault in the wiring. Text takes heap, so this loads only at a fault."""

from board_config.settings import DPAD, EXTRA_PINS, PREFIX, SMALLEST_SCREENS, STICK_PINS

_SIZES = " or ".join(f"{width}x{height}" for width, height in SMALLEST_SCREENS)
# Each is worded for a fault in settings.toml.
_SENTENCES = {
    "value is not quoted": "Put the value of POCKET2048_{} in plain double quotes.",
    "impossible value": "POCKET2048_{} cannot be {}: use {}.",
    "no such pin": "This board has no pin {}: fix POCKET2048_{} in settings.toml.",
    "pin is shared": "{} is both {} and {}: change one in settings.toml.",
    "pin is taken": "{} is both {} and {}: set POCKET2048_{} to another in settings.toml.",
    "pin can be freed": '{} is both {} and {}: POCKET2048_{} = "none" frees it.',
    "pins are missing": "Pins are missing: set POCKET2048_{} in settings.toml.",
    "pin is not analog": "POCKET2048_{} must be a free analog pin.",
    "button in use": "{}: give that button another pin in settings.toml.",
    "extra in use": "{}: move the speaker or NeoPixel in settings.toml.",
    "reset pin in use": "{}: move POCKET2048_RESET.",
    "screen too small": "A {}x{} screen is too small: the game needs " + _SIZES + ".",
    "CircuitPython too old": (
        "This board has too little memory before CircuitPython {}.{}.{}: upgrade it."
    ),
    "source too large": (
        "Source does not fit beside a {}x{} screen on this chip: install the compiled game."
    ),
    "impossible size": "An {} cannot be {}x{}: fix POCKET2048_WIDTH, _HEIGHT or _DISPLAY.",
    "unknown panel": "An {} cannot be {}: set POCKET2048_WIDTH and _HEIGHT to {}.",
    "offset too large": "POCKET2048_COLUMN_OFFSET cannot be over {} here.",
    # A picture that is two pixels out comes from an SH1106, sold as an SSD1306.
    "no room for an offset": (
        "POCKET2048_COLUMN_OFFSET cannot be over {} here: remove it, "
        'and for a shifted picture set _DISPLAY = "sh1106".'
    ),
    "screen is not square": "POCKET2048_ROTATION = {} needs a square screen: use 0 or 180.",
    "no built-in": "No built-in display found: reset, or fix POCKET2048_DISPLAY.",
    "odd built-in": "The game cannot use this built-in display: it needs an OLED or an LCD.",
    "pins are not SPI": (
        "These pins cannot do SPI: set POCKET2048_SCK and _MOSI to a free SPI pair."
    ),
    "pins are not I2C": "These pins cannot do I2C: set POCKET2048_SDA and _SCL to a free I2C pair.",
    "no pull-ups": (
        "No pull-ups on SDA and SCL: plug in the display, or add 4.7k resistors to 3V3."
    ),
    "wrong address": "No display at {:#x}: check it or remove POCKET2048_ADDRESS.",
    "nothing answers": (
        "No display answers on I2C: check its four wires, and that SDA and SCL are not swapped."
    ),
}


def clash(first: str, second: str, unset: list[str]) -> str:
    """The fault when two keys share a pin. Those that are `unset` come from the board's file."""
    if len(unset) != 1:
        return "pin is shared"
    has_stick = first in STICK_PINS or second in STICK_PINS
    is_optional = unset[0] in ("A", "B") + EXTRA_PINS or (has_stick and unset[0] in DPAD)
    return "pin can be freed" if is_optional else "pin is taken"


def sentence(fault: str, details: tuple[object, ...], board_id: str = "") -> str:
    """The fault's sentence. With a `board_id`, it names that board's file as the place to mend."""
    text = _SENTENCES[fault].format(*details)
    if not board_id:
        return text
    text = text.replace(" in settings.toml", "").replace(PREFIX, "").replace(" _", " ")
    return f"{text[:-1]} in board_config/{board_id}.py."
