"""Raspberry Pi Pico 2 W, wired like the Pico."""

from board_config import raspberry_pi_pico

WIRING = raspberry_pi_pico.WIRING
