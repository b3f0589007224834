"""One file of pins for each board, and the settings that override them."""

from board_config.wiring import Wiring, WiringError

__all__ = ["Wiring", "WiringError"]
