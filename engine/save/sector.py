"""The flash that holds the log, such as `microcontroller.nvm`. Every write is read back."""

from engine.rules import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Spare(Protocol):
        """Somewhere else to keep one sector. Each call may overwrite the buffer's last four bytes,
        and `release` and `fetch` all of it."""

        def hold(self, image: bytearray) -> bool: ...
        def release(self, image: bytearray) -> None: ...
        def fetch(self, image: bytearray) -> bool: ...


_SIZE = const(4096)
# The largest save, with every size of board played, needs about this much.
_SMALLEST = const(2048)
# Work is done in pieces, because a heap that has been in use has few large gaps.
_PIECE = const(256)
# A spare copy is the new log, then as much of the old one as fits, then the new one's length.
_LENGTH_AT = const(_SIZE - 6)


class Sector:
    def __init__(self, memory: bytearray | None, spare: "Spare | None" = None) -> None:
        self.memory = bytearray() if memory is None else memory
        self.length = min(len(self.memory), _SIZE)
        self.spare = spare if self.length == _SIZE else None
        # Where the next record goes.
        self.end = 0
        # Set aside now: after hours of play the heap may have no free block this large.
        self.image = bytearray(self.length)

    def read(self) -> bytearray:
        """Nothing, if the memory cannot be used. A rewrite that was cut short is finished first.

        To spare the heap, this is the buffer that the next rewrite will use.
        """
        if self.length < _SMALLEST:
            return bytearray()
        try:
            if self.spare and self.spare.fetch(self.image) and not self._recover(self.spare):
                return self.image
            for at in range(0, self.length, _PIECE):
                stop = min(at + _PIECE, self.length)
                self.image[at:stop] = self.memory[at:stop]
        except (OSError, RuntimeError):
            # What could not be read must not be written over.
            self.length = 0
            return bytearray()
        return self.image

    def has_room_for(self, record: bytes) -> bool:
        return self.end + len(record) <= self.length

    def append(self, record: bytes) -> bool:
        """Returns whether it worked. A failed write still uses up its room."""
        self.end += len(record)
        return self._write(self.end - len(record), record, len(record))

    def replace(self, records: list[bytes]) -> bool:
        """The one write that erases. The spare holds a copy until it has succeeded."""
        if self.length < _SMALLEST:
            return False
        self.end = 0
        for record in records:
            self.image[self.end : self.end + len(record)] = record
            self.end += len(record)
        is_held = self.spare is not None and self._hand_to(self.spare)
        written = self._write_image()
        if self.spare and is_held and written:
            self.spare.release(self.image)
        return written

    def _hand_to(self, spare: "Spare") -> bool:
        image = self.image
        if self.end > _LENGTH_AT:
            return False
        for at in range(self.end, _LENGTH_AT, _PIECE):
            stop = min(at + _PIECE, _LENGTH_AT)
            image[at:stop] = self.memory[at - self.end : stop - self.end]
        image[_LENGTH_AT : _LENGTH_AT + 2] = self.end.to_bytes(2, "little")
        return spare.hold(image)

    def _recover(self, spare: "Spare") -> bool:
        """Returns False if the memory would not take the copy, which is then left in the buffer."""
        from engine.save.mend import is_another_save

        self.end = int.from_bytes(self.image[_LENGTH_AT : _LENGTH_AT + 2], "little")
        copy = memoryview(self.image)
        new = copy[: self.end]
        old = copy[self.end : _LENGTH_AT]
        if is_another_save(self.memory, new, old) or self._write_image():
            spare.release(self.image)
            return True
        return False

    def _write_image(self) -> bool:
        for at in range(self.end, self.length, _PIECE):
            self.image[at : at + _PIECE] = b"\xff" * min(_PIECE, self.length - at)
        return self._write(0, self.image, self.end)

    def _write(self, at: int, data: bytes | bytearray, used: int) -> bool:
        """Only the `used` bytes are read back: an ESP32 reads all of its memory for each piece."""
        try:
            self.memory[at : at + len(data)] = data
            for start in range(0, used, _PIECE):
                stop = min(used, start + _PIECE)
                if self.memory[at + start : at + stop] != memoryview(data)[start:stop]:
                    return False
        except (OSError, RuntimeError):
            return False
        return True
