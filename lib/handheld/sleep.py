"""Switches everything off until a button is pressed. That press does nothing else."""

from __future__ import annotations

import time

from handheld.buttons import Buttons

try:
    import alarm
except ImportError:  # the RP2350 has none
    alarm = None  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App


def sleep_until_pressed(app: App) -> None:
    app.screen.switch(on=False)
    if app.extras:
        app.extras.go_dark()
    # A button that is stuck down would trip its alarm at once. So would an active-high one,
    # whose interrupt CircuitPython leaves armed after the previous sleep.
    if alarm is None or app.buttons.held or app.buttons.active_high:
        _doze(app.buttons)
    else:
        _light_sleep(app.buttons)
    # The whole screen is repainted, in case a byte was lost on the bus.
    app.screen.repaint()
    app.screen.refresh()
    app.stay_awake()
    app.screen.switch(on=True)


def _light_sleep(buttons: Buttons) -> None:
    # An alarm needs its pin to be free.
    buttons.stop()
    alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in buttons.pins]
    alarm.light_sleep_until_alarms(*alarms)
    buttons.start()


def _doze(buttons: Buttons) -> None:
    while not ((event := buttons.events.get()) and event.pressed):
        time.sleep(0.05)
    buttons.forget()
