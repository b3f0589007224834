"""The flash that holds the log, such as `microcontroller.nvm`. Every write is read back."""

from binascii import crc32

from engine.rules import const
from engine.save import log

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
_PIECE = const(256)
# A spare copy is the new log, and near its end that log's length.
_LENGTH_AT = const(_SIZE - 6)


class Sector:
    def __init__(
        self, memory: bytearray | None, spare: "Spare | None" = None, appends: bool = True
    ) -> None:
        self.memory = bytearray() if memory is None else memory
        self.length = min(len(self.memory), _SIZE)
        self.spare = spare if self.length == _SIZE else None
        self.appends = appends
        # Where the next record goes.
        self.end = 0
        # Whatever was last read, or is about to be written.
        self.image = bytearray(self.length)

    def read(self) -> bytearray:
        """Nothing, if the memory cannot be used. A rewrite that was cut short is finished first."""
        from engine.save import scan

        spare = self.spare
        try:
            if spare and spare.fetch(self.image):
                # A whole log is the one that the copy was made from, or has been put there since.
                data = self.load()
                is_whole = (scan.version_of(data) or 0) > log.VERSION or scan.read(data).is_clean
                if not is_whole and spare.fetch(self.image):
                    self.end = int.from_bytes(self.image[_LENGTH_AT : _LENGTH_AT + 2], "little")
                    if not self.rewrite():
                        return self.image
                spare.release(self.image)
            if self.length >= _SMALLEST:
                return self.load()
        except (OSError, RuntimeError):
            pass
        # What could not be read must not be written over.
        self.length = 0
        return bytearray()

    def has_room_for(self, record: bytes) -> bool:
        return self.end + len(record) <= self.length

    def append(self, record: bytes) -> bool:
        """Returns whether it worked. A failed write still uses up its room."""
        self.end += len(record)
        return self.write(self.end - len(record), record, len(record))

    def replace(self, records: list[bytes]) -> bool:
        """Starts a new log, with an erase. The spare holds a copy until that has succeeded."""
        if not self.length:
            return False
        image = self.image
        # A seal is the old log's CRC. With it, half an erase cannot pass for a shorter log.
        beginning = log.header(log.VERSION) + b"\xff\xff\xff\xff"
        seal = b""
        if self.appends and self.load().startswith(beginning):
            seal = crc32(memoryview(image)[log.SEAL_END :]).to_bytes(4, "little")
        self.end = 0
        for record in [beginning] + records:
            image[self.end : self.end + len(record)] = record
            self.end += len(record)
        is_held = False
        if self.spare and self.end <= _LENGTH_AT:
            image[_LENGTH_AT : _LENGTH_AT + 2] = self.end.to_bytes(2, "little")
            is_held = self.spare.hold(image)
        if seal:
            self.write(log.HEADER_SIZE, seal, len(seal))
        written = self.rewrite()
        if self.spare and is_held and written:
            self.spare.release(image)
        return written

    def load(self) -> bytearray:
        for at in range(0, self.length, _PIECE):
            stop = min(at + _PIECE, self.length)
            self.image[at:stop] = self.memory[at:stop]
        return self.image

    def rewrite(self) -> bool:
        """Writes the image's log. Its header goes last, so that half a log has none."""
        image = self.image
        for at in range(self.end, self.length, _PIECE):
            image[at : at + _PIECE] = b"\xff" * min(_PIECE, self.length - at)
        if not self.appends:
            return self.write(0, image, self.end)
        header = bytes(image[: log.HEADER_SIZE])
        image[: log.HEADER_SIZE] = b"\xff" * log.HEADER_SIZE
        written = self.write(0, image, self.end) and self.write(0, header, len(header))
        image[: log.HEADER_SIZE] = header
        return written

    def write(self, at: int, data: bytes | bytearray, used: int) -> bool:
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
