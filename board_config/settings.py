"""Every key of settings.toml and of a board file. The device and the laptop both read this."""

from board_config.panels import LCD_CHIPS, OLEDS

PREFIX = "POCKET2048_"

DPAD = ("UP", "DOWN", "LEFT", "RIGHT")
BUTTONS = DPAD + ("A", "B")
I2C_PINS = ("SDA", "SCL")
SPI_PINS = ("SCK", "MOSI", "DC", "CS")
AMPLIFIER_PINS = ("I2S_BCLK", "I2S_LRCLK", "I2S_DIN", "SPEAKER_DAC", "SPEAKER_PIO")
EXTRA_PINS = AMPLIFIER_PINS + (
    "RESET",
    "BACKLIGHT",
    "SPEAKER",
    "SPEAKER_ENABLE",
    "NEOPIXEL",
    "NEOPIXEL_POWER",
    "BATTERY",
)
STICK_PINS = ("STICK_X", "STICK_Y")
SHIFT_PINS = ("SHIFT_CLOCK", "SHIFT_DATA", "SHIFT_LATCH")
# Each of these two is a list of pins.
MATRIX_PINS = ("MATRIX_ROWS", "MATRIX_COLUMNS")
PINS = I2C_PINS + SPI_PINS + SHIFT_PINS + MATRIX_PINS + BUTTONS + STICK_PINS + EXTRA_PINS
# Each value of ADD_ON, and the file that then takes the place of the board's.
ADD_ONS = {"pico-lcd-1.3": "waveshare_pico_lcd_1_3"}
# The game needs a screen at least as large as one of these.
SMALLEST_SCREENS = ((128, 32), (72, 40), (64, 48))
# These boards have the memory for the game only from this version of CircuitPython, in which the
# network stopped setting its buffers aside.
OLDEST_CIRCUITPYTHON = {"raspberry_pi_pico_w": (9, 2, 5), "pajenicko_picopad": (9, 2, 5)}
# Run from source, the game fits beside a screen of more pixels only in a heap of this many bytes.
# An RP2040 has less.
MOST_PIXELS_BESIDE_SOURCE = 240 * 135
AMPLE_HEAP = 200_000

_SYNONYMS = {"true": "1", "yes": "1", "on": "1", "false": "0", "no": "0", "off": "0"}


class Choice:
    """A setting that is one of a few words or numbers. The first is the default."""

    def __init__(self, *values: str | int) -> None:
        self.default = values[0]
        self.values = values

    def advice(self) -> str:
        """What the setting can be, in words for the owner."""
        return " or ".join(map(str, self.values))

    def parse(self, text: str) -> str | int | None:
        """The value that this text gives, or None if it cannot be one."""
        for value in self.values:
            if str(value) == _SYNONYMS.get(text, text):
                return value
        return None


class Label:
    """A setting that is the name printed on a button. The small font has capitals and digits."""

    def __init__(self, default: str) -> None:
        self.default = default

    def advice(self) -> str:
        return "up to three letters or digits"

    def parse(self, text: str) -> str | None:
        if len(text) <= 3 and all("a" <= each <= "z" or "0" <= each <= "9" for each in text):
            return text.upper()
        return None


class Number:
    """A setting that is a whole number within limits, in decimal or after 0x."""

    def __init__(self, low: int, high: int, default: int | None = None, advice: str = "") -> None:
        self.default = default
        self.low = low
        self.high = high
        self._advice = advice

    def advice(self) -> str:
        return self._advice or f"a number from {self.low} to {self.high}"

    def parse(self, text: str) -> int | None:
        try:
            number = int(text.replace("_", ""), 16 if text.startswith("0x") else 10)
        except ValueError:
            return None
        return number if self.low <= number <= self.high else None


OPTIONS: dict[str, Choice | Label | Number] = {
    "DISPLAY": Choice(*[chip.name for chip in OLEDS] + LCD_CHIPS + ["builtin"]),
    "WIDTH": Number(32, 128, 128),
    "HEIGHT": Number(16, 128, 64),
    "COLUMN_OFFSET": Number(0, 127),
    "ROW_OFFSET": Number(0, 127),
    "TAB": Choice("black", "red", "green"),
    "INVERT": Choice(0, 1),
    "SWAP_RED_BLUE": Choice(0, 1),
    "COM_PINS": Choice("auto", "alternate", "sequential"),
    "MIRROR": Choice(0, 1),
    "ROTATION": Choice(0, 180, 90, 270),
    "DIMMABLE": Choice(1, 0),
    "ACTIVE_HIGH": Choice(0, 1),
    "A_LABEL": Label("A"),
    "B_LABEL": Label("B"),
    "STICK_INVERT": Choice("neither", "x", "y", "both"),
    "ADDRESS": Number(0x08, 0x77, advice="0x3C or 0x3D"),
    "FREQUENCY": Number(10_000, 1_000_000, 400_000),
    "NEOPIXEL_COUNT": Number(1, 64, 1),
    "BATTERY_DIVIDER": Number(1, 10, 2),
    "BATTERY_LOW_MV": Number(1500, 9000, 3500),
}
# What differs when the display is wired by SPI.
SPI_OPTIONS = {"FREQUENCY": Number(10_000, 24_000_000)}
# And when it is in colour. The defaults are in panels.py.
LCD_OPTIONS = {
    "WIDTH": Number(1, 480),
    "HEIGHT": Number(1, 480),
    "FREQUENCY": Number(10_000, 62_500_000),
}
# One of these that is set, and that starting the display never reads, does not apply to it.
DISPLAY_KEYS = (
    "WIDTH HEIGHT COLUMN_OFFSET ROW_OFFSET TAB INVERT SWAP_RED_BLUE COM_PINS MIRROR DIMMABLE "
    "SDA SCL ADDRESS SCK MOSI DC CS RESET BACKLIGHT FREQUENCY"
)
