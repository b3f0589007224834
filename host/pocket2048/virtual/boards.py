"""What each real board offers: the names in its `board` module and any built-in display."""

from dataclasses import dataclass

from board_config.panels import LCD_CHIPS
from pocket2048 import UserError

SECTOR = 4096
_MIB = 1 << 20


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
    def reset_reason(self) -> str:
        """What it says after power-on. A SAMD51 never knows."""
        return "UNKNOWN" if "SAMD" in self.platform else "POWER_ON"

    @property
    def drive_offset(self) -> int:
        return self.nvm_offset + SECTOR

    @property
    def drive_size(self) -> int:
        return self.flash_size - self.drive_offset


def _pins(text: str) -> dict[str, int]:
    """Reads "A0,D0=26 ...": the names of a pin, then its GPIO number."""
    pairs = (entry.split("=") for entry in text.split())
    return {name: int(gpio) for names, gpio in pairs for name in names.split(",")}


def _gp(count: int) -> dict[str, int]:
    return {f"GP{gpio}": gpio for gpio in range(count)}


def _lcd(pins: str, width: int, height: int, frequency: int, rotation: int = 0) -> Display:
    return Display(
        _pins(pins),
        "mipi",
        width=width,
        height=height,
        rotation=rotation,
        upright_at=rotation,
        frequency=frequency,
    )


_PICO_ANALOG = _pins(
    "GP26,GP26_A0,A0=26 GP27,GP27_A1,A1=27 GP28,GP28_A2,A2=28 A3,VOLTAGE_MONITOR=29"
)
_PICO = _gp(26) | _PICO_ANALOG | _pins("SMPS_MODE=23 VBUS_SENSE=24 LED=25")
# A SAMD51's PA05 is 105 here and its PB05 is 205. Like imagined pins, they can do anything.
_PYBADGE = _pins(
    "A0,SPEAKER=102 A1=105 A2=208 A3=209 A4=104 A5=106 A6=201 A7,LIGHT=204 A8,D2=203 A9,D3=202 "
    "D0,RX=217 D1,TX=216 D4=114 D5=116 D6=118 D7,ACCELEROMETER_INTERRUPT=214 D8,NEOPIXEL=115 "
    "D9=119 D10=120 D11=121 D12=122 LED,D13=123 SDA=112 SCL=113 SCK=117 MISO=222 MOSI=223 "
    "SPEAKER_ENABLE=127 BUTTON_LATCH=200 BUTTON_OUT=230 BUTTON_CLOCK=231 TFT_LITE=101 "
    "TFT_MOSI=215 TFT_SCK=213 TFT_RST=100 TFT_CS=207 TFT_DC=205"
)
_PYBADGE_LCD = "SCK=213 MOSI=215 DC=205 RESET=100 BACKLIGHT=101"

BOARDS = {
    "pico": Board("raspberry_pi_pico", _PICO),
    # Its LED, SMPS_MODE and VBUS_SENSE are on the radio chip, and cannot take buttons.
    "pico_w": Board("raspberry_pi_pico_w", _gp(23) | _PICO_ANALOG, nvm_offset=1536 * 1024),
    "pico2": Board("raspberry_pi_pico2", _PICO, "RP2350", flash_size=4 * _MIB, lacks=("alarm",)),
    "pico2_w": Board(
        "raspberry_pi_pico2_w",
        _gp(23) | _PICO_ANALOG,
        "RP2350",
        flash_size=4 * _MIB,
        nvm_offset=1536 * 1024,
        lacks=("alarm",),
    ),
    # It has no board file, and so borrows the Pico's.
    "zero": Board(
        "waveshare_rp2040_zero",
        _gp(30)
        | _pins("TX=0 RX=1 NEOPIXEL=16 GP26_A0,A0=26 GP27_A1,A1=27 GP28_A2,A2=28 GP29_A3,A3=29"),
    ),
    "feather": Board(
        "adafruit_feather_rp2040",
        _pins(
            "A0=26 A1=27 A2=28 A3=29 D24=24 D25=25 SCK=18 MOSI=19 MISO=20 D0,RX=1 D1,TX=0 D4=6 "
            "SDA=2 SCL=3 D5=7 D6=8 D9=9 D10=10 D11=11 D12=12 LED,D13=13 BUTTON,BOOT=4 NEOPIXEL=16"
        ),
        flash_size=8 * _MIB,
    ),
    "qtpy": Board(
        "adafruit_qtpy_rp2040",
        _pins(
            "A0,D0=29 A1,D1=28 A2,D2=27 A3,D3=26 SDA,D4=24 SCL,D5=25 TX,D6=20 RX,D7=5 SCK,D8=6 "
            "MISO,D9=4 MOSI,D10=3 NEOPIXEL=12 NEOPIXEL_POWER=11 BUTTON=21 SDA1=22 SCL1=23"
        ),
        flash_size=8 * _MIB,
    ),
    "xiao": Board(
        "seeeduino_xiao_rp2040",
        _pins(
            "A0,D0=26 A1,D1=27 A2,D2=28 A3,D3=29 SDA,D4=6 SCL,D5=7 TX,D6=0 RX,D7=1 SCK,D8=2 "
            "MISO,D9=4 MOSI,D10=3 LED_GREEN=16 LED_RED=17 LED_BLUE,LED=25 NEOPIXEL=12 "
            "NEOPIXEL_POWER=11"
        ),
    ),
    "macropad": Board(
        "adafruit_macropad_rp2040",
        {f"KEY{key}": key for key in range(1, 13)}
        | _pins(
            "LED=13 SPEAKER_ENABLE=14 SPEAKER=16 ENCODER_SWITCH,BUTTON=0 ENCODER_A,ROTA=17 "
            "ENCODER_B,ROTB=18 NEOPIXEL=19 SDA=20 SCL=21 OLED_CS=22 OLED_RESET=23 OLED_DC=24 "
            "SCK=26 MOSI=27 MISO=28"
        ),
        display=Display(_pins("SCK=26 MOSI=27 DC=24 CS=22 RESET=23"), "sh1106", first_column=2),
        flash_size=8 * _MIB,
    ),
    "thumby": Board(
        "tinycircuits_thumby",
        _pins(
            "EXT_TX=0 EXT,EXT_PU=1 BUTTON_LEFT=3 BUTTON_UP=4 BUTTON_RIGHT=5 BUTTON_DOWN=6 "
            "BUTTON_1=24 BUTTON_2=27 SPEAKER=28 ID3=12 ID2=13 ID1=14 ID0=15 VBUS_SENSE=26"
        ),
        display=Display(
            _pins("SCK=18 MOSI=19 DC=17 CS=16 RESET=20"),
            width=72,
            height=40,
            first_column=28,
        ),
    ),
    "sprig": Board(
        "hack_club_sprig",
        _PICO
        | _pins(
            "BLUE_LED=4 BUTTON_W=5 BUTTON_A=6 BUTTON_S=7 BUTTON_D=8 AUDIO_DIN=9 AUDIO_BCLK=10 "
            "AUDIO_LRCLK=11 BUTTON_I=12 BUTTON_J=13 BUTTON_K=14 BUTTON_L=15 MISO=16 "
            "TFT_BACKLIGHT,TFT_LITE=17 SCK=18 MOSI=19 TFT_CS=20 CARD_CS=21 TFT_DC=22 "
            "TFT_RESET=26 WHITE_LED=28"
        ),
        display=_lcd("SCK=18 MOSI=19 DC=22 CS=20 RESET=26 BACKLIGHT=17", 160, 128, 20_833_333, 270),
    ),
    "thumby_color": Board(
        "tinycircuits_thumby_color",
        _pins(
            "BUTTON_LEFT=0 BUTTON_UP=1 BUTTON_RIGHT=2 BUTTON_DOWN=3 LCD_RESET=4 RUMBLE=5 "
            "BUTTON_BUMPER_LEFT=6 LCD_BACKLIGHT=7 LED_G=10 LED_R=11 LED_B=12 LCD_DC=16 LCD_CS=17 "
            "LCD_SCK=18 LCD_MOSI=19 SPEAKER_ENABLE=20 BUTTON_A=21 BUTTON_BUMPER_RIGHT=22 "
            "SPEAKER=23 CHARGE_STAT=24 BUTTON_B=25 BUTTON_MENU=26 VOLTAGE_MONITOR=29"
        ),
        "RP2350",
        _lcd("SCK=18 MOSI=19 DC=16 CS=17 RESET=4 BACKLIGHT=7", 128, 128, 75_000_000),
        flash_size=16 * _MIB,
        lacks=("alarm",),
    ),
    "picosystem": Board(
        "pimoroni_picosystem",
        _pins(
            "TX,GP0=0 RX,GP1=1 VBUS_DETECT=2 LCD_RESET=4 LCD_CS=5 LCD_SCLK=6 LCD_MOSI=7 "
            "LCD_VSYNC=8 LCD_DC=9 AUDIO=11 BACKLIGHT=12 LED_G=13 LED_R=14 LED_B=15 SW_Y=16 SW_X=17 "
            "SW_A=18 SW_B=19 SW_DOWN=20 SW_RIGHT=21 SW_LEFT=22 SW_UP=23 CHARGE_STAT=24 BAT_SENSE=26"
        ),
        display=_lcd("SCK=6 MOSI=7 DC=9 CS=5 RESET=4 BACKLIGHT=12", 240, 240, 31_250_000),
        flash_size=16 * _MIB,
    ),
    "picopad": Board(
        "pajenicko_picopad",
        _gp(23)
        | _pins(
            "D3,TX,SDA=0 D2,RX,SCL=1 SW_RIGHT=2 SW_LEFT=3 SW_UP=4 SW_DOWN=5 SW_B=6 SW_A=7 SW_Y=8 "
            "SW_X=9 SD_SCK=10 SD_MOSI=11 SD_MISO=12 SD_CS=13 D1,SDA_ALT=14 AUDIO=15 LCD_BL=16 "
            "LCD_DC=17 LCD_SCLK=18 LCD_MOSI=19 LCD_RESET=20 LCD_CS=21 LED=22 GP26,D0,A0=26 "
            "GP27,D4,A1,SCL_ALT=27 GP28,D5,A2=28 BAT_SENSE=29"
        ),
        display=_lcd("SCK=18 MOSI=19 DC=17 CS=21 RESET=20 BACKLIGHT=16", 320, 240, 31_250_000),
        nvm_offset=1536 * 1024,
    ),
    "ugame22": Board(
        "ugame22",
        _pins(
            "BUTTON_Z=0 TFT_RST=1 TFT_SCK=2 TFT_MOSI=3 TFT_DC=4 TFT_CS=5 BUTTON_X=6 BUTTON_DOWN=7 "
            "BUTTON_O=8 BUTTON_RIGHT=9 BUTTON_UP=10 BUTTON_LEFT=11 SDA=14 SCL=15 GAIN=22 "
            "I2S_DIN=23 I2S_BCLK=24 I2S_LRCLK=25"
        ),
        display=_lcd("SCK=2 MOSI=3 DC=4 CS=5 RESET=1", 320, 240, 62_500_000),
    ),
    "pybadge": Board(
        "pybadge",
        _PYBADGE,
        "MicroChip SAMD51",
        _lcd(f"{_PYBADGE_LCD} CS=207", 160, 128, 24_000_000),
        lacks=("i2cdisplaybus",),
    ),
    "pygamer": Board(
        "pygamer",
        _PYBADGE | _pins("SD_CS=114 TFT_CS=212 JOYSTICK_X=207 JOYSTICK_Y=206"),
        "MicroChip SAMD51",
        _lcd(f"{_PYBADGE_LCD} CS=212", 160, 128, 24_000_000),
        lacks=("i2cdisplaybus",),
    ),
    "generic": Board("generic_rp2040", _gp(30)),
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
    ("ili9341", 320, 240, ""): (0, 0, False, True),
}
# The pins of an unknown board are numbered from here, and can do anything.
IMAGINED = 48
# An unknown board's own screen. It is square, so that it can be turned any way.
IMAGINED_DISPLAY = _lcd("SCK=900 MOSI=901 DC=902 CS=903 RESET=904", 128, 128, 24_000_000)
# The most that a chip of each kind has.
GPIO_COUNTS = {"RP2040": 30, "RP2350": 48}
# A word that names a chip, and its `sys.platform`.
_PLATFORMS = {
    "rp2040": "RP2040",
    "rpi-rp2": "RP2040",
    "rp2350": "RP2350",
    "samd51": "MicroChip SAMD51",
    "esp32": "Espressif",
}


def platform_in(text: str) -> str:
    """The chip that boot_out.txt, a bootloader's INFO_UF2.TXT or an image's name speaks of."""
    return next((name for word, name in _PLATFORMS.items() if word in text.lower()), "unknown")


def is_analog(gpio: int) -> bool:
    return gpio >= 26


def is_i2c_pair(sda: int, scl: int) -> bool:
    return max(sda, scl) >= IMAGINED or (sda % 2 == 0 and (scl - sda) % 4 == 1)


def is_spi_pair(sck: int, mosi: int) -> bool:
    return max(sck, mosi) >= IMAGINED or ((sck % 4, mosi % 4) == (2, 3) and not (sck ^ mosi) & 8)


def board_with_id(board_id: str) -> Board | None:
    return next((board for board in BOARDS.values() if board.id == board_id), None)


def find_board(name: str) -> Board:
    """By short name or by board id."""
    key = name.lower().replace("-", "_")
    board = BOARDS.get(key) or board_with_id(key)
    if board is None:
        raise UserError(f"There is no board {name!r}. Choose from {', '.join(BOARDS)}.")
    return board
