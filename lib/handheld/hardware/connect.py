"""Makes the handheld's parts from its wiring. A part's file is loaded only if it is wired."""

import sys

import keypad

from board_config.settings import (
    ADD_ONS,
    AMPLIFIER_PINS,
    BUTTONS,
    DPAD,
    EXTRA_PINS,
    OLDEST_CIRCUITPYTHON,
    SMALLEST_SCREENS,
    STICK_PINS,
)
from board_config.wiring import Wiring
from handheld.hardware import Hardware, Screen
from handheld.hardware.buttons import SCAN_SECONDS, SCANS, Buttons
from handheld.hardware.display import start_display


def connect(hardware: Hardware, wiring: Wiring) -> tuple[Screen, Buttons]:
    """Starts every part that is wired. The screen comes first, to show a fault in the rest."""
    hardware.screen = screen = start_display(wiring)
    width = screen.display.width
    height = screen.display.height
    if angle := wiring["ROTATION"]:
        if angle % 180 and width != height:
            raise wiring.fault("screen is not square", ("ROTATION",), angle)
        screen.display.rotation = (screen.rotation + angle) % 360
    if not any(width >= wide and height >= high for wide, high in SMALLEST_SCREENS):
        raise wiring.fault("screen too small", (), width, height)
    oldest = OLDEST_CIRCUITPYTHON.get(wiring.board.board_id)
    if oldest and sys.implementation.version[:3] < oldest:
        raise wiring.fault("CircuitPython too old", (), *oldest)

    hardware.buttons = buttons = start_buttons(wiring)
    try:
        if wiring["SPEAKER"]:
            from pwmio import PWMOut

            from handheld.hardware.speaker import Speaker

            output = PWMOut(wiring["SPEAKER"], variable_frequency=True)
            hardware.speaker = Speaker(output, wiring["SPEAKER_ENABLE"])
        elif any(wiring[key] for key in AMPLIFIER_PINS):
            from handheld.hardware import amplifiers

            hardware.speaker = amplifiers.start(wiring)
        if wiring["NEOPIXEL"]:
            from handheld.hardware.light import Light

            count = wiring["NEOPIXEL_COUNT"]
            hardware.light = Light(wiring["NEOPIXEL"], wiring["NEOPIXEL_POWER"], count)
    except (RuntimeError, ValueError) as error:
        raise wiring.fault("extra in use", EXTRA_PINS, error) from None
    if pin := wiring["BATTERY"]:
        from handheld.hardware.battery import Battery

        try:
            hardware.battery = Battery(pin, wiring["BATTERY_DIVIDER"], wiring["BATTERY_LOW_MV"])
        except ValueError:
            raise wiring.fault("pin is not analog", ("BATTERY",), "BATTERY") from None
    hardware.is_ready_made = wiring["DISPLAY"] == wiring.declared.get("DISPLAY") == "builtin"
    hardware.has_known_buttons = hardware.is_ready_made or wiring.file_name in ADD_ONS.values()
    if keys := wiring.unused():
        names = ", _".join(keys)
        print(f"POCKET2048_{names} does not apply to this display: remove it from settings.toml.")
        hardware.unused_setting = keys[0]
    return screen, buttons


def start_buttons(wiring: Wiring) -> Buttons:
    """Starts scanning the buttons, on pins, a shift register or a matrix, and any thumbstick."""
    scanner = wiring.scanner_pins()
    wiring.require(wiring.direction_pins() + scanner)
    wired = [key for key in BUTTONS if wiring[key] is not None]
    # A scanner's keys come numbered, and have no pins of their own.
    names = {wiring[key] if scanner else number: key.lower() for number, key in enumerate(wired)}
    pins = [] if scanner else [wiring[key] for key in wired]
    labels = {"a": wiring["A_LABEL"], "b": wiring["B_LABEL"]}
    active_high = bool(wiring["ACTIVE_HIGH"])
    stick = None
    if wiring.direction_pins() != DPAD:
        from analogio import AnalogIn

        from handheld.hardware.stick import Stick

        inputs = []
        for key in STICK_PINS:
            try:
                inputs.append(AnalogIn(wiring[key]))
            except ValueError:
                raise wiring.fault("pin is not analog", (key,), key) from None
        stick = Stick(inputs, wiring["STICK_INVERT"])
    keys: keypad.Keys | keypad.ShiftRegisterKeys | keypad.KeyMatrix
    try:
        if wiring["SHIFT_CLOCK"]:
            keys = keypad.ShiftRegisterKeys(
                clock=wiring["SHIFT_CLOCK"],
                data=wiring["SHIFT_DATA"],
                latch=wiring["SHIFT_LATCH"],
                key_count=max([0] + list(names)) + 1,
                value_when_pressed=active_high,
                interval=SCAN_SECONDS,
                debounce_threshold=SCANS,
            )
        elif scanner:
            keys = keypad.KeyMatrix(
                wiring["MATRIX_ROWS"],
                wiring["MATRIX_COLUMNS"],
                columns_to_anodes=not active_high,
                interval=SCAN_SECONDS,
                debounce_threshold=SCANS,
            )
        else:
            keys = keypad.Keys(
                pins,
                value_when_pressed=active_high,
                interval=SCAN_SECONDS,
                debounce_threshold=SCANS,
            )
    except ValueError as error:
        raise wiring.fault("button in use", BUTTONS + scanner, error) from None
    # CircuitPython leaves an active-high alarm armed after waking, and a stick can set off none.
    return Buttons(keys, names, labels, [] if active_high or stick else pins, stick)
