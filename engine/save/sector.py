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
    """The log's place in the flash, and a buffer of the same size for reading and writing it.

    `appends` says whether erased bytes can be written without another erase.
    """

    def __init__(
        self, memory: bytearray | None, spare: "Spare | None" = None, appends: bool = True
    ) -> None:
        self._memory = bytearray() if memory is None else memory
        self._length = min(len(self._memory), _SIZE)
        self._spare = spare if self._length == _SIZE else None
        self._appends = appends
        # Where the next record goes.
        self.end = 0
        # Whatever was last read, or is about to be written.
        self._image = bytearray(self._length)

    def read(self) -> bytearray:
        """All of the sector, or nothing if the memory cannot be used.

        A rewrite that a power cut stopped is first finished from the spare copy.
        """
        from engine.save import scan

        spare = self._spare
        try:
            if spare and spare.fetch(self._image):
                # A whole log is the one that the copy was made from, or has been put there since.
                data = self._read_memory()
                is_whole = (scan.version_of(data) or 0) > log.VERSION or scan.contents_of(
                    data
                ).is_clean
                if not is_whole and spare.fetch(self._image):
                    self.end = int.from_bytes(self._image[_LENGTH_AT : _LENGTH_AT + 2], "little")
                    if not self._erase_and_write():
                        return self._image
                spare.release(self._image)
            if self._length >= _SMALLEST:
                return self._read_memory()
        except (OSError, RuntimeError):
            pass
        # What could not be read must not be written over.
        self._length = 0
        return bytearray()

    def has_room_for(self, record: bytes) -> bool:
        return self.end + len(record) <= self._length

    def append(self, record: bytes) -> bool:
        """Adds a record, and returns whether that worked. A failure still uses up its room."""
        self.end += len(record)
        return self._write(self.end - len(record), record, len(record))

    def replace(self, records: list[bytes]) -> bool:
        """Starts a new log, and returns whether that worked.

        It takes an erase, unless the flash is blank. The spare holds a copy until that is over.
        """
        if not self._length:
            return False
        image = self._image
        # A seal is the old log's CRC. With it, half an erase cannot pass for a shorter log.
        beginning = log.header(log.VERSION) + b"\xff\xff\xff\xff"
        seal = b""
        is_blank = self._appends and self._read_memory().count(b"\xff") == self._length
        if self._appends and image.startswith(beginning):
            seal = crc32(memoryview(image)[log.SEAL_END :]).to_bytes(4, "little")
        self.end = 0
        for record in [beginning] + records:
            image[self.end : self.end + len(record)] = record
            self.end += len(record)
        is_held = False
        if self._spare and not is_blank and self.end <= _LENGTH_AT:
            image[_LENGTH_AT : _LENGTH_AT + 2] = self.end.to_bytes(2, "little")
            is_held = self._spare.hold(image)
        if seal:
            self._write(log.HEADER_SIZE, seal, len(seal))
        written = self._erase_and_write()
        if self._spare and is_held and written:
            self._spare.release(image)
        return written

    def _read_memory(self) -> bytearray:
        for at in range(0, self._length, _PIECE):
            stop = min(at + _PIECE, self._length)
            self._image[at:stop] = self._memory[at:stop]
        return self._image

    def _erase_and_write(self) -> bool:
        """Writes the log that is in the buffer. Its header goes last, so half a log has none."""
        image = self._image
        for at in range(self.end, self._length, _PIECE):
            image[at : at + _PIECE] = b"\xff" * min(_PIECE, self._length - at)
        if not self._appends:
            return self._write(0, image, self.end)
        header = bytes(image[: log.HEADER_SIZE])
        image[: log.HEADER_SIZE] = b"\xff" * log.HEADER_SIZE
        written = self._write(0, image, self.end) and self._write(0, header, len(header))
        image[: log.HEADER_SIZE] = header
        return written

    def _write(self, at: int, data: bytes | bytearray, used: int) -> bool:
        """Writes the data, and returns whether it reads back.

        Only the `used` bytes are read: an ESP32 reads all of its memory for each piece.
        """
        try:
            self._memory[at : at + len(data)] = data
            for start in range(0, used, _PIECE):
                stop = min(used, start + _PIECE)
                if self._memory[at + start : at + stop] != memoryview(data)[start:stop]:
                    return False
        except (OSError, RuntimeError):
            return False
        return True
