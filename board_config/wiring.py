"""How the handheld is wired: the file named after the board, overridden by settings.toml."""

from board_config.panels import LCD_CHIPS
from board_config.settings import (
    ADD_ONS,
    BUTTONS,
    DISPLAY_KEYS,
    DPAD,
    I2C_PINS,
    LCD_OPTIONS,
    MATRIX_PINS,
    OPTIONS,
    PREFIX,
    SHIFT_PINS,
    SPI_OPTIONS,
    SPI_PINS,
    STICK_PINS,
    Choice,
    Label,
    Number,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A board with no file of its own borrows this one, if it has these pins.
_PICO = "raspberry_pi_pico"
_PICO_GPIOS = (4, 5, 10, 11, 12, 13, 14, 15)


class WiringError(Exception):
    """One sentence that names a fault and its fix."""


def declared_wiring(board_id: str) -> dict[str, str]:
    """The WIRING in this board's file, or nothing if it has no file."""
    try:
        module = __import__("board_config." + board_id, None, None, ("WIRING",))
    except ImportError:
        return {}
    return dict(module.WIRING)


class Wiring:
    """The value of each key, from settings.toml or else from the board's file.

    `wiring["UP"]` is a pin, a number, a word, or None if the key has no value or default. On a
    shift register or a key matrix, a button is the number of its key, which may be 0. Keys are
    checked as they are read, so a bad button can still be reported on the screen.
    """

    def __init__(
        self,
        board: "Any",
        getenv: "Callable[[str], str | int | None]",
        read_file: "Callable[[str], dict[str, str]]" = declared_wiring,
    ) -> None:
        self.board = board
        self._getenv = getenv
        self._read_file = read_file
        self.file_name = ""
        self._declared: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        # Which key has each pin or key number.
        self._users: dict[object, str] = {}

    def __getitem__(self, key: str) -> "Any":
        if key not in self._values:
            text = self._text(key)
            if text.lower() == "none":
                text = ""
            self._values[key] = self._parse(key, text)
        return self._values[key]

    @property
    def declared(self) -> dict[str, str]:
        """The file's wiring. Choosing the file can fail, so that waits until a key is read."""
        if not self.file_name:
            self.file_name, self._declared = self._choose_file()
        return self._declared

    def display_pins(self) -> tuple[str, ...]:
        """The keys of the pins that the display needs."""
        if self["DISPLAY"] == "builtin":
            return ()
        if self["SCK"] is None and self["DISPLAY"] not in LCD_CHIPS:
            return I2C_PINS
        if self._text("CS").lower() == "none":
            return ("SCK", "MOSI", "DC")
        return SPI_PINS

    def direction_pins(self) -> tuple[str, ...]:
        """The keys of the pins that a move needs. With a thumbstick the D-pad is optional."""
        return STICK_PINS if any(self[key] for key in STICK_PINS) else DPAD

    def scanner_pins(self) -> tuple[str, ...]:
        """The keys of the shift register's or key matrix's pins, if the buttons are on one."""
        if self["SHIFT_CLOCK"]:
            return SHIFT_PINS
        if self["MATRIX_ROWS"]:
            return MATRIX_PINS
        return ()

    def unused(self) -> list[str]:
        """The keys in settings.toml that do not apply to the display. Ask once it has started."""
        unread = [key for key in DISPLAY_KEYS.split() if key not in self._values]
        return [key for key in unread if str(self._setting(key)).lower() != "none"]

    def require(self, keys: tuple[str, ...]) -> None:
        """Raises the fault that names every missing pin, if any of these keys has no value."""
        for key in keys:
            if self[key] is None:
                needed = self.display_pins() + self.scanner_pins() + self.direction_pins()
                needed += tuple(each for each in keys if each not in needed)
                raise self.fault(
                    "pins are missing", (), ", _".join([k for k in needed if self[k] is None])
                )

    def fault(self, kind: str, keys: tuple[str, ...], *details: object) -> WiringError:
        """The error for one of the faults in faults.py, with these details in its sentence.

        It blames the board's file if settings.toml set none of the `keys`.
        """
        from board_config.faults import sentence

        if keys and self.declared and all(self._setting(key) is None for key in keys):
            return WiringError(sentence(kind, details, self.file_name))
        return WiringError(sentence(kind, details))

    def _choose_file(self) -> tuple[str, dict[str, str]]:
        add_on = str(self._setting("ADD_ON") or "none").strip(" '")
        name = self.board.board_id if add_on.lower() == "none" else ADD_ONS.get(add_on.lower())
        if name is None:
            raise self.fault("impossible value", (), "ADD_ON", add_on, " or ".join(ADD_ONS))
        declared = self._read_file(name)
        if not declared and self._is_wired_like_a_pico():
            return _PICO, self._read_file(_PICO)
        return name, declared

    def _is_wired_like_a_pico(self) -> bool:
        """Whether it can borrow the Pico's file. Settings with every direction do not."""
        if self._setting("STICK_X") or all(self._setting(key) is not None for key in DPAD):
            return False
        return all(hasattr(self.board, f"GP{gpio}") for gpio in _PICO_GPIOS)

    def _has_only_its_own_display(self) -> bool:
        if not hasattr(self.board, "DISPLAY"):
            return False
        # The pins of a borrowed file say nothing about this board.
        own = {} if self.declared and self.file_name == _PICO else self.declared
        return not any(self._setting(key) or key in own for key in ("SDA", "SCL", "SCK"))

    def _setting(self, key: str) -> str | int | None:
        try:
            return self._getenv(PREFIX + key)
        except ValueError:
            # Before CircuitPython 10.2, only integers may go without double quotes.
            raise self.fault("value is not quoted", (), key) from None

    def _text(self, key: str) -> str:
        setting = self._setting(key)
        return str(self.declared.get(key, "") if setting is None else setting).strip(" '")

    def _option(self, key: str) -> Choice | Label | Number | None:
        if key in LCD_OPTIONS and self["DISPLAY"] in LCD_CHIPS:
            return LCD_OPTIONS[key]
        if key in SPI_OPTIONS and self["SCK"]:
            return SPI_OPTIONS[key]
        return OPTIONS.get(key)

    def _parse(self, key: str, text: str) -> "Any":
        option = self._option(key)
        if key == "DISPLAY" and not text and self._has_only_its_own_display():
            return "builtin"
        if not text:
            return option.default if option else None
        if key in MATRIX_PINS:
            return [self._pin(key, name) for name in text.replace(",", " ").split()]
        scanner = self.scanner_pins() if key in BUTTONS else ()
        if scanner:
            rows = self["MATRIX_ROWS"]
            columns = self["MATRIX_COLUMNS"]
            last = len(rows) * len(columns) - 1 if rows and columns else 31
            option = Number(0, last, None, f"a key number from 0 to {last}, or none")
        if not option:
            return self._pin(key, text)
        value = option.parse(text.lower())
        if value is None:
            raise self.fault("impossible value", (key,) + scanner, key, text, option.advice())
        if scanner:
            self._claim(key, value, f"Key {value}")
        return value

    def _pin(self, key: str, text: str) -> "Any":
        if text.lower().startswith("board."):
            text = text[len("board.") :]
        # A Pico's pinout says GPIO8 where its `board` says GP8.
        for name in (text, text.upper(), text.upper().replace("GPIO", "GP")):
            pin = getattr(self.board, name, None)
            if type(pin).__name__ == "Pin":
                self._claim(key, pin, name)
                return pin
        raise self.fault("no such pin", (key,), text, key)

    def _claim(self, key: str, part: object, name: str) -> None:
        """Raises a fault if another key already has this pin or key number."""
        other = self._users.setdefault(part, key)
        if other == key:
            return
        from board_config.faults import clash

        unset = [each for each in (other, key) if self._setting(each) is None]
        raise self.fault(clash(other, key, unset), (other, key), name, other, key, *unset)
