"""A program that prints, once a second, what the firmware's Battery says."""

from support.handheld import GAME

WATCHER = GAME | {
    "code.py": b"""
import os, time, board
from board_config.wiring import Wiring
from handheld.hardware.battery import Battery
wiring = Wiring(board, os.getenv)
battery = Battery(wiring["BATTERY"], wiring["BATTERY_DIVIDER"], wiring["BATTERY_LOW_MV"])
while True:
    print("low" if battery.is_low() else "fine")
    time.sleep(1)
"""
}


def verdicts(device, *voltages):
    said = []
    for volts in voltages:
        device.set_battery(volts)
        device.run(1100)
        said.append(device.console.split()[-1])
    return " ".join(said)
