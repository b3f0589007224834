"""The flash that holds the log, such as `microcontroller.nvm`. Every write is read back."""

SIZE = 4096
# The largest save, with every size of board played, needs about this much.
SMALLEST = 2048
# Work is done in pieces, because a heap that has been in use has few large gaps.
_PIECE = 1024


class Sector:
    def __init__(self, memory: bytearray | None) -> None:
        self._memory = bytearray() if memory is None else memory
        self.length = min(len(self._memory), SIZE)
        # Where the next record goes.
        self.end = 0
        # Set aside now: after hours of play the heap may have no free block this large.
        self._image = bytearray(self.length)

    def read(self) -> bytes:
        """Nothing, if the memory cannot be used."""
        if self.length < SMALLEST:
            return b""
        try:
            return bytes(self._memory[: self.length])
        except (OSError, RuntimeError):
            return b""

    def has_room_for(self, record: bytes) -> bool:
        return self.end + len(record) <= self.length

    def append(self, record: bytes) -> bool:
        """Returns whether it worked. A failed write still uses up its room."""
        self.end += len(record)
        return self._write(self.end - len(record), record, len(record))

    def replace(self, records: list[bytes]) -> bool:
        """The one write that erases."""
        image = self._image
        self.end = 0
        for record in records:
            image[self.end : self.end + len(record)] = record
            self.end += len(record)
        for at in range(self.end, self.length, _PIECE):
            image[at : at + _PIECE] = b"\xff" * min(_PIECE, self.length - at)
        return self._write(0, image, self.end)

    def _write(self, at: int, data: bytes | bytearray, used: int) -> bool:
        """Only the `used` bytes are read back: an ESP32 reads all of its memory for each piece."""
        try:
            self._memory[at : at + len(data)] = data
            for start in range(0, used, _PIECE):
                stop = min(used, start + _PIECE)
                if self._memory[at + start : at + stop] != memoryview(data)[start:stop]:
                    return False
        except (OSError, RuntimeError):
            return False
        return True
