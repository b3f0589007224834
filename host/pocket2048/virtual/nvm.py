"""`microcontroller.nvm` on NOR flash: programming only clears bits, and erasing is counted."""

from collections.abc import Callable
from typing import cast

from engine.rules import SIZES
from engine.session import Session
from engine.slot import Slot

SIZE = 4096
BLANK = b"\xff" * SIZE


class PowerCut(BaseException):
    """Not an Exception: firmware cannot catch the loss of its power."""


class Nvm:
    def __init__(self, contents: bytes = BLANK, always_erases: bool = False) -> None:
        self.contents = bytearray(contents)
        self.erases = 0
        self.on_write: Callable[[], None] = lambda: None
        # Power fails after this many more bytes have been erased or programmed.
        self.cut_after: int | None = None
        # The bits that the interrupted byte fails to change.
        self.torn_bits = 0xFF
        self.always_erases = always_erases
        # The sector of the drive that the firmware borrows, once it has been written to.
        self.spare: bytearray | None = None

    def __len__(self) -> int:
        return len(self.contents)

    def __getitem__(self, where: slice) -> bytearray:
        return self.contents[where]

    def __setitem__(self, where: slice, data: bytes) -> None:
        start, stop, _ = where.indices(len(self))
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        try:
            if self.always_erases or self.contents[where] != b"\xff" * len(data):
                data = bytes(self.contents[:start] + data + self.contents[stop:])
                start = 0
                self.erases += 1
                self._change(self.contents, 0, b"\xff" * len(self))
            self._change(self.contents, start, data)
        finally:
            self.on_write()

    def write_spare(self, before: bytes, data: bytes) -> None:
        """It is on the same chip, so the same cut can fall in it."""
        self.spare = bytearray(before)
        self._change(self.spare, 0, BLANK)
        self._change(self.spare, 0, data)

    def _change(self, sector: bytearray, start: int, data: bytes) -> None:
        done = len(data) if self.cut_after is None else min(len(data), self.cut_after)
        sector[start : start + done] = data[:done]
        if done < len(data):
            self.cut_after = None
            old = sector[start + done]
            sector[start + done] = old & self.torn_bits | data[done] & ~self.torn_bits
            raise PowerCut
        if self.cut_after is not None:
            self.cut_after -= done


def open_session(nvm: Nvm, seed: int | None = None) -> Session:
    """The games in this nvm, as an RP2040 would open them."""
    return Session(cast(bytearray, nvm), True, seed)


def peek_session(nvm: Nvm) -> Session:
    """Like `open_session`, but it leaves the nvm as it is."""
    return open_session(Nvm(bytes(nvm.contents)))


def slots_of(session: Session) -> dict[int, Slot]:
    """The game of each size that has been played."""
    playing = session.slot
    slots = (playing if n == playing.game.size else session.saved_slot(n) for n in SIZES)
    return {slot.game.size: slot for slot in slots if slot}
