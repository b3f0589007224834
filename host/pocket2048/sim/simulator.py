"""One simulated handheld, from power-on to power-off."""

import errno
import io
import os
import traceback
from bisect import insort
from types import SimpleNamespace
from typing import Any

from pocket2048 import UserError
from pocket2048.drive import settings_file
from pocket2048.drive.files import BOOT_OUT, ENTRY_POINTS, SETTINGS, Files, identify
from pocket2048.drive.game import sources_behind
from pocket2048.drive.importer import Importer, UnknownBytecode
from pocket2048.sim import audio, blinka, native
from pocket2048.sim.circuit import Circuit
from pocket2048.sim.clock import Clock
from pocket2048.sim.displays import Displays
from pocket2048.sim.spare import PATH as SPARE_PATH
from pocket2048.sim.spare import SpareSector
from pocket2048.virtual.device import GIVE_UP_MS, Device
from pocket2048.virtual.nvm import Nvm, PowerCut
from pocket2048.virtual.rig import Rig, board_module

# Memory is unlimited here, so it is said to be as much as an RP2350 has.
_FREE_HEAP = 400_000
_FILE_READ_MS = 0.15
# Longer than the pause in a rewrite of the save.
_REST_MS = 15


class Reload(BaseException):
    """What CircuitPython raises when a file on the drive changes."""


class _SupervisorReload(Reload):
    """The program asked for it."""


class _Quit(BaseException):
    """Ends the program as Ctrl-C would, but without a traceback."""


def _reload() -> None:
    raise _SupervisorReload


class Simulator(Device):
    def __init__(self, files: Files, rig: Rig, nvm: Nvm | None, seed: int) -> None:
        super().__init__(rig, nvm, seed)
        blinka.load()
        if nvm is not None and not rig.board.is_rp2:
            nvm.always_erases = True
        self.files = files
        # Compiling is slow, and is done here so that it cannot pass for a stall of the firmware.
        self._sources = sources_behind(files)
        self.clock = Clock(self._supervise)
        self.circuit = Circuit(rig, self.panel, self.clock)
        self._version = identify(files.get(BOOT_OUT, b""))[0] or settings_file.LATEST
        self.circuit.sleep_stops_pwm = self._version < (9, 2, 5)
        # Those that are loaded now, and every one that has been since the last reload.
        self.modules: dict[str, Any] = {}
        self.imported: set[str] = set()
        self._displays = Displays(self.circuit)
        self.spare = SpareSector(files, nvm or Nvm(), self.circuit)
        self._random_blocks = native.random_blocks(self.oscillator)
        self.charge_battery()

    def run_until(self, time: float) -> None:
        self.clock.run_until(time)
        self.now = time

    def boot(self) -> None:
        """The first picture may only say that the game is loading, so wait for a rest too."""
        super().boot()
        while self.now < GIVE_UP_MS and not self.finished and self.clock.slept < _REST_MS:
            self.run(10)

    def quit(self) -> None:
        """Lets the program end in good order, so that a chip which saves seldom saves now."""
        self.clock.interrupt(_Quit)
        give_up_at = self.now + GIVE_UP_MS
        while not self.finished and self.now < give_up_at:
            self.run(100)

    def power_off(self) -> None:
        self.clock.interrupt(PowerCut)

    def schedule_contact(self, at: float, gpio: int, closed: bool) -> None:
        self.circuit.schedule_contact(at, gpio, closed)

    def schedule_voltage(self, at: float, gpio: int, share: float) -> None:
        changes = self.circuit.voltages.setdefault(gpio, [])
        insort(changes, (at, share), key=lambda change: change[0])

    def plug_display(self, plugged: bool) -> None:
        self.circuit.display_plugged = plugged
        self.panel.power_up()

    def _supervise(self) -> None:
        if self.rig.board.display:
            self._displays.start_built_in(self.rig.board.display)
        run_reason: str | None = "STARTUP"
        try:
            while run_reason:
                run_reason = self._run_code(run_reason)
                if run_reason:
                    self._displays.survive_reload()
        finally:
            self.finished = True

    def _run_code(self, run_reason: str) -> str | None:
        """Returns the reason to run it again, if there is one."""
        builtins = {"print": self._print, "open": self._open, "id": self.spare.address_of}
        importer = Importer(self.files, self._sources, self._native_modules(run_reason), **builtins)
        self.modules = importer.modules["sys"].modules = importer.modules
        self.imported = importer.imported
        self.clock.slept = 0
        try:
            importer.run(next(name for name in ENTRY_POINTS if name in self.files))
        except _SupervisorReload:
            return "SUPERVISOR_RELOAD"
        except _Quit:
            return None
        except Reload:
            return "AUTO_RELOAD"
        except UnknownBytecode as error:
            raise UserError(error) from None
        except SystemExit:
            pass
        except (Exception, KeyboardInterrupt) as error:
            self._print_exception(error)
        self._print("Code done running.")
        return None

    def _native_modules(self, run_reason: str) -> dict[str, Any]:
        modules = native.portable_modules() | native.hardware_modules(self.circuit)
        modules |= self._displays.modules() | audio.modules(self.circuit)
        modules["memorymap"] = SimpleNamespace(AddressRange=self.spare.address_range)
        for name in self.rig.board.lacks:
            modules.pop(name, None)
        modules["board"] = board_module(self.rig.board)
        if self._displays.built_in:
            modules["board"].DISPLAY = self._displays.built_in
        modules["supervisor"].runtime = SimpleNamespace(run_reason=run_reason)
        modules["supervisor"].reload = _reload
        modules["supervisor"].RunReason = SimpleNamespace(
            STARTUP="STARTUP", SUPERVISOR_RELOAD="SUPERVISOR_RELOAD"
        )
        return modules | {
            "microcontroller": SimpleNamespace(
                nvm=None if self.nvm is None else native.TimedNvm(self.nvm, self.circuit),
                disable_interrupts=lambda: self.circuit.enable_interrupts(False),
                enable_interrupts=lambda: self.circuit.enable_interrupts(True),
                cpu=SimpleNamespace(reset_reason=self.rig.board.reset_reason),
                ResetReason=SimpleNamespace(POWER_ON="POWER_ON", UNKNOWN="UNKNOWN"),
            ),
            "os": SimpleNamespace(
                getenv=self._getenv, urandom=self._urandom, listdir=self._listdir, sync=lambda: None
            ),
            "sys": SimpleNamespace(
                platform=self.rig.board.platform,
                implementation=SimpleNamespace(name="circuitpython", version=(*self._version, "")),
            ),
            "gc": SimpleNamespace(collect=lambda: None, mem_free=lambda: _FREE_HEAP),
            "traceback": SimpleNamespace(print_exception=self._print_exception),
        }

    def _getenv(self, key: str, default: str | None = None) -> str | int | None:
        value = settings_file.getenv(self.files.get(SETTINGS, b""), self._version, key)
        return default if value is None else value

    def _urandom(self, length: int) -> bytes:
        return b"".join(next(self._random_blocks) for _ in range(0, length, 32))[:length]

    def _listdir(self, folder: str) -> list[str]:
        prefix = folder.strip("/") + "/"
        inside = {name.removeprefix(prefix) for name in self.files if name.startswith(prefix)}
        if not inside:
            raise OSError(errno.ENOENT, "No such file/directory", folder)
        return sorted({name.split("/")[0] for name in inside})

    def _open(self, path: str, mode: str = "r") -> io.IOBase:
        if set(mode) & set("wax+"):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        name = path.lstrip("/").lower()
        if name not in self.files:
            raise OSError(errno.ENOENT, "No such file/directory", path)
        if (name, mode) == (SPARE_PATH, "rb"):
            return self.spare.open()
        file = _DriveFile(self.files[name], self.clock)
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8")

    def _print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self.write_console(sep.join(map(str, values)) + end)

    def _print_exception(self, error: BaseException) -> None:
        self._print("Traceback (most recent call last):")
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in self.files:
                self._print(f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}')
        self._print(f"{type(error).__name__}: {error}")


class _DriveFile(io.BytesIO):
    """Reading takes time, which is how a hint comes to take any."""

    def __init__(self, data: bytes, clock: Clock) -> None:
        super().__init__(data)
        self._clock = clock

    def readinto(self, buffer: Any) -> int:
        self._clock.spend(_FILE_READ_MS)
        return super().readinto(buffer)
