"""The Pocket 2048 firmware.

CircuitPython compiles each file as it is imported, at about 22 ms a kilobyte. So throughout,
code that the first move does not need is imported where it is used.
"""

from board_config import Wiring
from handheld.screen import Screen


def run(wiring: Wiring) -> None:
    screen = Screen(wiring)
    recovery = None
    while True:
        try:
            screen.connect()
            from handheld.app import App

            App(wiring, screen).run()
        except Exception as error:
            # Ctrl-C and auto-reload are not Exceptions, so they pass through.
            from handheld.faults import Recovery

            recovery = recovery or Recovery(screen)
            if not recovery.recover(error):
                raise
