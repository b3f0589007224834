"""What each real board offers. boards.txt has the pins and modules of every one."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from board_config.panels import LCD_CHIPS
from board_config.settings import SPI_PINS
from pocket2048 import UserError

SECTOR = 4096
_MIB = 1 << 20
# The pins of a chip other than an RP2040 or RP2350 are numbered from here, and can do anything.
IMAGINED = 48
# No settings make the game run without these.
_NEEDED = ("displayio", "bitmaptools", "keypad", "busdisplay", "binascii")
_PLATFORMS = {"raspberrypi": "RP2", "atmel-samd": "MicroChip SAMD51", "espressif": "Espressif"}
_LINES = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
TABLE = {line.split("|")[0]: line.split("|")[1:] for line in _LINES if line[0] != "#"}


@dataclass(frozen=True)
class Display:
    """A panel and the GPIO numbers that it is wired to."""

    pins: dict[str, int]
    chip: str = "ssd1306"
    address: int = 0x3C
    width: int = 128
    height: int = 64
    # Where the panel begins in the chip's memory. On an SH1107, the offset that lines it up.
    first_column: int = 0
    first_row: int = 0
    # Of a wired colour panel: whether its glass shows a negative, and has blue where red is usual.
    negative: bool = False
    blue_first: bool = False
    # Whether its rows are bonded to the chip's two sides in turn. None is the usual for its size.
    rows_alternate: bool | None = None
    # Whether its columns are bonded from the other end, as on an SSD1312 module.
    mirrored: bool = False
    # The rotation that CircuitPython gives a built-in display.
    rotation: int = 0
    # The rotation at which a colour panel is upright in its case.
    upright_at: int = 0
    # The real speed of a built-in display's bus.
    frequency: int = 10_000_000

    @property
    def is_colour(self) -> bool:
        return self.chip == "mipi" or self.chip in LCD_CHIPS


@dataclass(frozen=True)
class Board:
    id: str
    pins: dict[str, int]
    platform: str = "RP2040"
    display: Display | None = None
    # From the port's mpconfigport.h and the board's mpconfigboard.mk, the same in 9 and 10.
    # The nvm sector follows the firmware, and the drive takes the rest.
    flash_size: int = 2 * _MIB
    nvm_offset: int = 1020 * 1024
    # The modules that its build of CircuitPython leaves out.
    lacks: tuple[str, ...] = ()

    @property
    def is_rp2(self) -> bool:
        """Only for these is the layout of the flash known, and only they add to nvm unerased."""
        return self.platform.startswith("RP2")

    @property
    def has_small_heap(self) -> bool:
        return self.platform in ("RP2040", "MicroChip SAMD51")

    @property
    def has_radio(self) -> bool:
        return "wifi" not in self.lacks

    def require_modules(self) -> None:
        if name := next((name for name in _NEEDED if name in self.lacks), None):
            raise UserError(f"The game cannot run on {self.id}: its CircuitPython has no {name}.")

    @property
    def reset_reason(self) -> str:
        """What it says after power-on. A SAMD51 never knows."""
        return "UNKNOWN" if "SAMD" in self.platform else "POWER_ON"

    @property
    def drive_offset(self) -> int:
        return self.nvm_offset + SECTOR

    @property
    def drive_size(self) -> int:
        return self.flash_size - self.drive_offset


def _lcd(wires: str, width: int, height: int, frequency: int, rotation: int = 0) -> Display:
    return _wired(
        wires, "mipi", width, height, rotation=rotation, upright_at=rotation, frequency=frequency
    )


def _wired(wires: str, chip: str, width: int, height: int, **others: Any) -> Display:
    """`wires` has the GPIO numbers of SCK, MOSI, DC, CS, RESET and perhaps BACKLIGHT."""
    pins = zip((*SPI_PINS, "RESET", "BACKLIGHT"), map(int, wires.split()), strict=False)
    return Display(dict(pins), chip, width=width, height=height, **others)


# No settings can name these pins.
_INNER_WIRES = "900 901 902 903 904 905"
GUESSED_SCREEN = _lcd(_INNER_WIRES, 128, 128, 24_000_000)
# Of boards that have no board file.
_OTHER_SCREENS = {
    f"waveshare_{chip}_lcd_0_96": _lcd("10 11 8 9 12 25", 160, 80, 31_250_000, 90)
    for chip in ("rp2040", "rp2350")
}


def _listed(board_id: str, **known: Any) -> Board:
    """Unless more is `known`, a screen of its own is taken for a small square one."""
    port, screen, lacks, names = TABLE[board_id]
    numbered = enumerate(names.split(), 0 if port == "raspberrypi" else IMAGINED)
    pins = {name: gpio for gpio, each in numbered for name in each.split(",") if name != "-"}
    display = _OTHER_SCREENS.get(board_id, GUESSED_SCREEN) if screen else None
    board = Board(board_id, pins, _PLATFORMS.get(port, port), display, lacks=tuple(lacks.split()))
    return replace(board, **known)


_rp2040 = partial(_listed, platform="RP2040")
_rp2350 = partial(_listed, platform="RP2350", flash_size=4 * _MIB)
_AFTER_A_RADIO = 1536 * 1024

BOARDS = {
    "pico": _rp2040("raspberry_pi_pico"),
    "pico_w": _rp2040("raspberry_pi_pico_w", nvm_offset=_AFTER_A_RADIO),
    "pico2": _rp2350("raspberry_pi_pico2"),
    "pico2_w": _rp2350("raspberry_pi_pico2_w", nvm_offset=_AFTER_A_RADIO),
    # It has no board file, and so borrows the Pico's.
    "zero": _rp2040("waveshare_rp2040_zero"),
    "feather": _rp2040("adafruit_feather_rp2040", flash_size=8 * _MIB),
    "qtpy": _rp2040("adafruit_qtpy_rp2040", flash_size=8 * _MIB),
    "xiao": _rp2040("seeeduino_xiao_rp2040"),
    "macropad": _rp2040(
        "adafruit_macropad_rp2040",
        display=_wired("26 27 24 22 23", "sh1106", 128, 64, first_column=2),
        flash_size=8 * _MIB,
    ),
    "thumby": _rp2040(
        "tinycircuits_thumby", display=_wired("18 19 17 16 20", "ssd1306", 72, 40, first_column=28)
    ),
    "sprig": _rp2040(
        "hack_club_sprig", display=_lcd("18 19 22 20 26 17", 160, 128, 20_833_333, 270)
    ),
    "thumby_color": _rp2350(
        "tinycircuits_thumby_color",
        display=_lcd("18 19 16 17 4 7", 128, 128, 75_000_000),
        flash_size=16 * _MIB,
    ),
    "picosystem": _rp2040(
        "pimoroni_picosystem",
        display=_lcd("6 7 9 5 4 12", 240, 240, 31_250_000),
        flash_size=16 * _MIB,
    ),
    "picopad": _rp2040(
        "pajenicko_picopad",
        display=_lcd("18 19 17 21 20 16", 320, 240, 31_250_000),
        nvm_offset=_AFTER_A_RADIO,
    ),
    "ugame22": _rp2040("ugame22", display=_lcd("2 3 4 5 1", 320, 240, 62_500_000)),
    "pybadge": _listed("pybadge", display=_lcd(_INNER_WIRES, 160, 128, 24_000_000)),
    "pygamer": _listed("pygamer", display=_lcd(_INNER_WIRES, 160, 128, 24_000_000)),
    "generic": Board(
        "generic_rp2040", {f"GP{gpio}": gpio for gpio in range(30)}, lacks=("audioio", "wifi")
    ),
}
# Those that CircuitPython has an image for.
SOLD = {name: board for name, board in BOARDS.items() if name != "generic"}

# Where makers bond the panel, by controller, width and height. Otherwise it is at 0.
FIRST_COLUMNS = {
    ("ssd1305", 128, 32): 4,
    ("sh1106", 128, 64): 2,
    ("sh1107", 128, 64): 96,
    ("ssd1306", 72, 40): 28,
    ("ssd1306", 64, 48): 32,
    ("ssd1306", 64, 32): 32,
}
# Colour modules, by chip, size and tab: the first column and row of the glass, counted as the chip
# does after a reset; whether it shows a negative; and whether it has blue first.
GLASS = {
    ("st7789", 240, 240, ""): (0, 0, True, False),
    ("st7789", 320, 240, ""): (0, 0, True, False),
    ("st7789", 240, 135, ""): (52, 40, True, False),
    ("st7789", 320, 172, ""): (34, 0, True, False),
    ("st7789", 280, 240, ""): (0, 20, True, False),
    ("st7735r", 160, 128, "black"): (0, 0, False, False),
    ("st7735r", 160, 128, "red"): (0, 0, False, True),
    ("st7735r", 160, 128, "green"): (2, 1, False, True),
    ("st7735r", 128, 128, ""): (2, 1, False, True),
    ("st7735r", 160, 80, ""): (26, 1, True, True),
    ("ili9341", 320, 240, ""): (0, 0, False, True),
}
# A word that names a chip, and its `sys.platform`.
_CHIPS = {
    "rp2040": "RP2040",
    "rpi-rp2": "RP2040",
    "rp2350": "RP2350",
    "samd51": "MicroChip SAMD51",
}


def platform_in(text: str) -> str:
    """The chip that a bootloader's INFO_UF2.TXT or an image's name speaks of."""
    return next((name for word, name in _CHIPS.items() if word in text.lower()), "unknown")


def is_analog(gpio: int) -> bool:
    return gpio >= 26


def is_i2c_pair(sda: int, scl: int) -> bool:
    return max(sda, scl) >= IMAGINED or (sda % 2 == 0 and (scl - sda) % 4 == 1)


def is_spi_pair(sck: int, mosi: int) -> bool:
    return max(sck, mosi) >= IMAGINED or ((sck % 4, mosi % 4) == (2, 3) and not (sck ^ mosi) & 8)


def board_for(board_id: str | None) -> Board:
    """With no id it is a Pico, and with one that is in no list it has the generic pins."""
    for board in BOARDS.values():
        if board_id in (board.id, None):
            return board
    return _listed(board_id) if board_id in TABLE else replace(BOARDS["generic"], id=str(board_id))


def id_of(name: str) -> str:
    """Of the board with this short name. Any other name is taken for an id."""
    key = name.lower().replace("-", "_")
    # CircuitPython offers the same image under these names.
    key = {"edgebadge": "pybadge", "pyportal_pynt": "pyportal"}.get(key, key)
    if key in BOARDS:
        return BOARDS[key].id
    return key if key in TABLE else name


def find_board(name: str) -> Board:
    """By short name or by board id."""
    if id_of(name) not in (*TABLE, BOARDS["generic"].id):
        raise UserError(f"There is no board {name!r}. Choose from {', '.join(BOARDS)}.")
    return board_for(id_of(name))
