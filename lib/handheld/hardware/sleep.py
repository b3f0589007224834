"""The chip's light sleep."""

from __future__ import annotations

import microcontroller

try:
    import alarm
except ImportError:  # the RP2350 has none
    alarm = None  # type: ignore[assignment]


def can_sleep() -> bool:
    return alarm is not None


def sleep_until_low(pins: list[microcontroller.Pin]) -> None:
    """The pins must be free."""
    alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in pins]
    alarm.light_sleep_until_alarms(*alarms)
