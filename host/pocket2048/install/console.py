"""A board's nvm, through its USB serial console."""

import io
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path

from adafruit_board_toolkit.circuitpython_serial import repl_comports
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from pocket2048 import UserError
from pocket2048.virtual.nvm import SIZE

PATIENCE_SECONDS = 10.0
_TRIES = 10
_CHUNK = 128
# The game may have been stopped in the middle of a rewrite, or not have run since a cut in one.
# Reading its sector finishes that and clears the spare copy, which could outlive a restore.
_PREPARE = """\
from binascii import crc32, hexlify, unhexlify
from microcontroller import nvm
try:
    from engine.save.sector import Sector
    from handheld.hardware import spare
except (ImportError, ValueError):
    pass
else:
    Sector(nvm, spare).read()
"""


class Console:
    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        # What to add if the link breaks now.
        self.risk = "Nothing was changed."

    def read(self) -> bytes:
        reply = self._run(f"d = bytes(nvm[:{SIZE}]); print(hexlify(d).decode(), crc32(d))")
        text, checksum = reply.split()
        data = bytes.fromhex(text)
        if (len(data), crc32(data)) != (SIZE, int(checksum)):
            raise ValueError("a garbled reply")
        return data

    def write(self, data: bytes, backup: Path | None) -> None:
        """It all goes to the board's RAM first, so a broken link cannot leave half a save."""
        used = data.rstrip(b"\xff")
        self._run("d = bytearray()")
        for at in range(0, len(used), _CHUNK):
            self._run(f"d.extend(unhexlify('{used[at : at + _CHUNK].hex()}'))")
        if int(self._run(f"d.extend(b'\\xff' * {SIZE - len(used)}); print(crc32(d))")) != crc32(
            data
        ):
            raise ValueError("a garbled copy")
        self.risk = "Run the command again."
        self.risk += f" The board's earlier save is in {backup}." if backup else ""
        self._run(f"nvm[:{SIZE}] = d")
        if self.read() != data:
            raise UserError(f"The board does not read back what was written. {self.risk}")

    def _run(self, code: str) -> str:
        return str(self._transport.exec(code).decode())


@contextmanager
def connect(port: str | None) -> Iterator[Console]:
    """Stops the board's program, and starts it again afterwards."""
    port = port or _find_port()
    try:
        with redirect_stdout(io.StringIO()):
            transport = SerialTransport(port, timeout=PATIENCE_SECONDS)
    except (TransportError, ValueError):
        raise UserError(
            f"Cannot open {port}. Close any editor or terminal that is using it, and check that "
            "the board is plugged in and that you may use serial ports."
        ) from None
    transport.serial.write_timeout = PATIENCE_SECONDS
    console = Console(transport)
    try:
        _interrupt(transport, port)
        yield console
    except TransportExecError as error:
        cause = error.error_output.strip().splitlines()[-1]
        raise UserError(f"The board's nvm cannot be used ({cause}). {console.risk}") from None
    except (TransportError, OSError, ValueError) as error:
        if isinstance(error, OSError) and error.filename:
            raise  # a file on the laptop, not the link
        raise UserError(f"The link to {port} broke: check the cable. {console.risk}") from None
    finally:
        with suppress(OSError):
            transport.exit_raw_repl()
            transport.serial.write(b"\x04")
        transport.serial.close()


def _interrupt(transport: SerialTransport, port: str) -> None:
    """It takes a few tries: CircuitPython drops keys while it starts, and while a program ends."""
    transport.serial.timeout = patience = PATIENCE_SECONDS / _TRIES
    for _ in range(_TRIES):
        # mpremote prints what it read when it fails.
        with suppress(TransportError), redirect_stdout(io.StringIO()):
            transport.enter_raw_repl(soft_reset=False, timeout_overall=patience)
            break
    else:
        raise UserError(
            f"Nothing answers on {port}. The board may be asleep: press one of its buttons, or "
            "reset it, and try again. Nothing was changed."
        )
    transport.serial.timeout = PATIENCE_SECONDS
    transport.exec(_PREPARE)


def _find_port() -> str:
    ports = [str(port.device) for port in repl_comports()]
    if not ports:
        raise UserError(
            "No CircuitPython console was found. Plug the board in with a cable that carries "
            "data, or name its port with --port."
        )
    if len(ports) > 1:
        raise UserError(f"Several boards are plugged in: {', '.join(ports)}. Choose with --port.")
    return ports[0]
