"""How the handheld is wired: the file named after the board, overridden by settings.toml."""

from board_config.settings import DPAD, I2C_PINS, OPTIONS, PREFIX, SPI_OPTIONS, SPI_PINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class WiringError(Exception):
    """One sentence that names a fault and its fix."""


def declared_wiring(board_id: str) -> dict[str, str]:
    try:
        module = __import__("board_config." + board_id, None, None, ("WIRING",))
    except ImportError:
        return {}
    return dict(module.WIRING)


class Wiring:
    """`wiring["UP"]` is a pin, a number, a word, or None if the key has no value or default.

    Keys are checked as they are read, so a bad button can still be reported on the screen.
    """

    def __init__(self, board: "Any", getenv: "Callable[[str], str | int | None]") -> None:
        self.board = board
        self.declared = declared_wiring(board.board_id)
        self._getenv = getenv
        self._values: dict[str, Any] = {}

    def __getitem__(self, key: str) -> "Any":
        if key not in self._values:
            text = self._text(key)
            self._values[key] = self._option(key, text) if key in OPTIONS else self._pin(key, text)
        return self._values[key]

    def display_pins(self) -> tuple[str, ...]:
        """The keys of the pins that the display needs."""
        if self["DISPLAY"] == "builtin":
            return ()
        return SPI_PINS if self["SCK"] is not None else I2C_PINS

    def require(self, keys: tuple[str, ...]) -> None:
        if any(self[key] is None for key in keys):
            missing = [key for key in self.display_pins() + DPAD if self[key] is None]
            names = PREFIX + ", _".join(missing)
            raise WiringError(f"Pins are missing: set {names} in settings.toml.")

    def _text(self, key: str) -> str:
        name = PREFIX + key
        try:
            setting = self._getenv(name)
        except ValueError:
            # Before CircuitPython 10.2, only integers may go without double quotes.
            raise WiringError(f"Put the value of {name} in plain double quotes.") from None
        text = str(self.declared.get(key, "") if setting is None else setting).strip(" '").lower()
        return "" if text == "none" else text

    def _option(self, key: str, text: str) -> str | int | None:
        option = SPI_OPTIONS[key] if key in SPI_OPTIONS and self["SCK"] else OPTIONS[key]
        if not text:
            return option.default
        value = option.parse(text)
        if value is None:
            raise WiringError(f"{PREFIX}{key} cannot be {text}: use {option.advice}.")
        return value

    def _pin(self, key: str, text: str) -> "Any":
        if not text:
            return None
        name = text.upper().replace("BOARD.", "").replace("GPIO", "GP")
        pin = getattr(self.board, name, None)
        if type(pin).__name__ != "Pin":
            raise WiringError(f"This board has no pin {name}: fix {PREFIX}{key} in settings.toml.")
        for other, value in self._values.items():
            if value is pin:
                raise WiringError(f"{name} is both {other} and {key}: change one in settings.toml.")
        return pin
