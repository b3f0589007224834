"""One emulated handheld. The chip runs in Node.js; its panel is decoded here."""

import codecs
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rp2040py.device.bootrom import BOOTROM_B1

from pocket2048 import FIRMWARE, UserError
from pocket2048.drive.fat import image_of
from pocket2048.drive.files import Files
from pocket2048.paths import data_folder
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.colour_panel import ColourPanel
from pocket2048.virtual.device import GIVE_UP_MS, Device
from pocket2048.virtual.nvm import BLANK, SIZE, Nvm
from pocket2048.virtual.panel import Panel
from pocket2048.virtual.rig import Rig
from pocket2048.virtual.uf2 import Firmware

RP2040JS = "rp2040js@1.4.3"
# The emulated flash chip is always 2 MB.
_DRIVE_SIZE = 1 << 20
# V8 gives up inlining inside the huge instruction decoder; this makes it a third faster.
_INLINE_MORE = [
    f"--max-inlined-bytecode-size-{limit}=40000" for limit in ("cumulative", "absolute")
]
# The window title and cursor movements that CircuitPython sends to a terminal.
_ESCAPES = re.compile(r"\x1b\].*?\x1b\\|\x1b\[[0-9;]*[A-Za-z]|\r")


def node_command() -> list[str]:
    node = shutil.which("node")
    if node is None:
        raise UserError("The emulator needs Node.js 20 or later. Get it from https://nodejs.org.")
    home = data_folder()
    for folder in (FIRMWARE, Path.cwd(), home):
        if (package := folder / "node_modules" / "rp2040js").is_dir():
            return [node, *_INLINE_MORE, str(Path(__file__).with_name("main.mjs")), str(package)]
    raise UserError(f'The emulator needs rp2040js. Run: npm install --prefix "{home}" {RP2040JS}')


class Emulator(Device):
    nvm: Nvm

    def __init__(
        self, firmware: Firmware, files: Files | None, rig: Rig, nvm: Nvm | None, seed: int
    ) -> None:
        """With no `files`, the drive is the one in the image."""
        super().__init__(rig, nvm or Nvm(), seed)
        self.display_plugged = True
        self.idle_time = 0.0
        # By GPIO number, how often each output has changed.
        self.edges: list[int] = []
        self.on_serial: Callable[[bytes], object] = lambda data: None
        self._console_is_up = False
        # (end, duration) of each bus message, and (time, tag, number) of each benchmark report.
        self.transfers: list[tuple[float, float]] = []
        self.probes: list[tuple[float, str, int]] = []
        self.erase_times: list[float] = []
        self._contacts: list[tuple[float, int, bool]] = []
        self._voltages: list[tuple[float, int, float]] = []
        self.charge_battery()
        self._typed = self._partial_line = ""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        if firmware.chip != "RP2040":
            raise UserError(
                f"That image is for {firmware.name}, which cannot be emulated: it has no RP2040."
            )
        command = node_command()
        if firmware.board in (BOARDS["pico_w"], BOARDS["picopad"]):
            raise UserError(
                "The Pico W's radio is not emulated, and its image cannot start without."
            )
        self._nvm_offset = firmware.board.nvm_offset
        drive = firmware.drive if files is None else image_of(files, _DRIVE_SIZE)
        # Flash that an image leaves alone still holds whatever was there.
        drive += random.Random(0).randbytes(max(0, _DRIVE_SIZE - len(drive)))
        image = firmware.binary.ljust(self._nvm_offset, b"\xff") + self.nvm.contents + drive
        self._folder = tempfile.TemporaryDirectory()
        flash = Path(self._folder.name, "flash")
        flash.write_bytes(image)
        self._node = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._send(
            flash=str(flash), bootrom=BOOTROM_B1, oscillator=list(self.oscillator), rig=asdict(rig)
        )

    def type(self, text: str) -> None:
        """Sends keys to the serial console."""
        self._typed += text

    def schedule_contact(self, at: float, gpio: int, closed: bool) -> None:
        self._contacts.append((at, gpio, closed))

    def schedule_voltage(self, at: float, gpio: int, share: float) -> None:
        self._voltages.append((at, gpio, share))

    def plug_display(self, plugged: bool) -> None:
        self.display_plugged = plugged
        self.panel.power_up()

    def boot(self) -> None:
        """A built-in display shows the console while the game compiles, so wait for a rest too."""
        super().boot()
        # Source takes most of ten seconds.
        while self.now < 2 * GIVE_UP_MS and not self.finished:
            idle = self.idle_time
            self.run(100)
            if self._console_is_up and self.idle_time - idle > 80:
                return

    def run_until(self, time: float) -> None:
        self._send(
            until=time,
            contacts=self._contacts,
            voltages=self._voltages,
            typed=self._typed,
            plugged=self.display_plugged,
        )
        self._contacts, self._voltages, self._typed = [], [], ""
        assert self._node.stdout
        line = self._node.stdout.readline()
        if not line:
            raise UserError(
                f"Node.js stopped. The emulator needs version 20 or later and {RP2040JS}."
            )
        reply = json.loads(line)
        self.now, self.idle_time, self.edges = time, reply["idle"], reply["edges"]
        for event in reply["events"]:
            self._receive(event)

    def power_off(self) -> None:
        self._node.kill()
        self._node.communicate()
        self._folder.cleanup()

    def _send(self, **message: object) -> None:
        print(json.dumps(message), file=self._node.stdin, flush=True)

    def _receive(self, event: list[Any]) -> None:
        match event:
            case ["i2c", at, message, duration] if isinstance(self.panel, Panel):
                self.transfers.append((at, duration))
                self.panel.receive_i2c(
                    bytes.fromhex(message), at, duration / (len(message) // 2 + 1)
                )
            case ["spi", at, message, duration, is_data]:
                self.transfers.append((at, duration))
                self.panel.receive(
                    bytes.fromhex(message), is_data, at, duration / (len(message) // 2)
                )
            case ["backlight", at, share] if isinstance(self.panel, ColourPanel):
                self.panel.set_backlight(share, at)
            case ["reset", _]:
                self.panel.power_up()
            case ["serial", _, data]:
                if self.rig.board.display and not self._console_is_up:
                    # CircuitPython lit its own display, before any program could act.
                    self.panel.showed_snow = False
                self._console_is_up = True
                self.on_serial(bytes.fromhex(data))
                self._receive_serial(self._decoder.decode(bytes.fromhex(data)))
            case ["probe", at, tag, number]:
                self.probes.append((at, tag, number))
            case ["erase", at, offset] if offset == self._nvm_offset:
                self.nvm.contents[:] = BLANK
                self.nvm.erases += 1
                self.erase_times.append(at)
            case ["program", _, offset, data] if 0 <= (start := offset - self._nvm_offset) < SIZE:
                self.nvm.contents[start : start + len(data) // 2] = bytes.fromhex(data)
                self.nvm.on_write()
            case ["halt", at, reason]:
                raise UserError(f"After {at / 1000:.1f} emulated seconds, {reason}.")

    def _receive_serial(self, text: str) -> None:
        *lines, self._partial_line = (self._partial_line + text).split("\n")
        for line in lines:
            if "Code done running" in line:
                self.finished = True
            elif line.rstrip().endswith(" output:"):
                self.finished = False
            elif "Use CTRL-D to reload" in line and not self.finished:
                # The program ended before the console was up. Run it again to see its output.
                self.type("\x04")
            self.write_console(_ESCAPES.sub("", line) + "\n")
