"""The chip's light sleep."""

from __future__ import annotations

import microcontroller

try:
    import alarm
except ImportError:  # the RP2350 has none
    alarm = None  # type: ignore[assignment]


def sleep_until_low(pins: list[microcontroller.Pin]) -> bool:
    """The pins must be free. Returns False at once if this chip cannot wake on them."""
    try:
        alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in pins]
        alarm.light_sleep_until_alarms(*alarms)
    except (AttributeError, OSError, RuntimeError, ValueError):
        return False
    return True
