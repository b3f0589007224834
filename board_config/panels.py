"""The displays that can be wired. Adding one is adding a row."""

from collections import namedtuple

# An OLED's controller, how many columns its memory has, and the commands that set it up.
OledChip = namedtuple("OledChip", ("name", "columns", "set_up"))
# A colour panel. Its driver is adafruit_<chip>. `column` and `row` say where the glass begins in
# the chip's memory, which has this many `rows`. `madctl` is the order of that memory and of its
# colours. IPS glass is `inverted`. The `rotation` lays it on its long side.
LcdPanel = namedtuple(
    "LcdPanel", "chip width height tab column row rows madctl inverted rotation mhz"
)

# No scrolling, start line 0, no offset, horizontal addressing, scan the rows from the last, and
# show the memory, not inverted.
_SSD = b"\x2e\x40\xd3\x00\x20\x00\xc8\xa4\xa6"
# D5, D9 and DB are the clock, pre-charge and deselect level, as Adafruit's drivers have them.
OLEDS = (
    # 8D 14 starts the charge pump.
    OledChip("ssd1306", 128, _SSD + b"\xd5\x80\xd9\xf1\xdb\x40\x8d\x14"),
    # The module's own supply, one colour at low power, and the longest drive pulses.
    OledChip(
        "ssd1305", 132, _SSD + b"\xad\x8e\xd8\x05\x91\x3f\x3f\x3f\x3f\xd5\x80\xd9\xd2\xdb\x34"
    ),
    # FD 12 unlocks its commands.
    OledChip("ssd1309", 128, b"\xfd\x12" + _SSD + b"\xd5\xa0\xd9\xd3\xdb\x20"),
    # Often sold as an SSD1306. Driven as one, it takes that chip's arguments for commands and
    # keeps their effects, so all is set as after a reset, with 8 V for the panel.
    OledChip("sh1106", 132, b"\x40\xd3\x00\xc8\xa4\xa6\xd5\x50\xd9\x22\xdb\x35\x32"),
    # Start line 0, page addressing, and scan the rows from the first. Its panel lies on its side.
    OledChip("sh1107", 128, b"\xdc\x00\x20\xc0\xa4\xa6\xd9\x22\xdb\x35"),
)

# A chip's first is its default.
# fmt: off
LCDS = (
    #        chip      width height tab   column row  rows MADCTL inverted rotation MHz
    LcdPanel("st7789",  240,  240,  "",      0,   80,  320, 0xC0,  True,    270,     32),
    LcdPanel("st7789",  320,  240,  "",      0,   0,   320, 0xC0,  True,    270,     32),
    LcdPanel("st7789",  240,  135,  "",      53,  40,  320, 0xC0,  True,    270,     32),
    LcdPanel("st7789",  320,  172,  "",      34,  0,   320, 0xC0,  True,    270,     32),
    LcdPanel("st7789",  280,  240,  "",      0,   20,  320, 0xC0,  True,    270,     32),
    LcdPanel("st7735r", 160,  128,  "black", 0,   0,   160, 0xC0,  False,   90,      24),
    LcdPanel("st7735r", 160,  128,  "red",   0,   0,   160, 0xC8,  False,   90,      24),
    LcdPanel("st7735r", 160,  128,  "green", 2,   1,   162, 0xC8,  False,   90,      24),
    LcdPanel("st7735r", 128,  128,  "",      2,   3,   132, 0xC8,  False,   90,      24),
    LcdPanel("st7735r", 160,  80,   "",      26,  1,   162, 0xC8,  True,    90,      24),
    LcdPanel("ili9341", 320,  240,  "",      0,   0,   320, 0x38,  False,   0,       32),
)
# fmt: on
LCD_CHIPS = sorted({panel.chip for panel in LCDS})
