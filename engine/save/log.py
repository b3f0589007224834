"""What every version shares: a header, and checkpoints that can be found and verified.

Unwritten bytes are 0xFF, so the log grows in flash without an erase.
"""

from binascii import crc32

from engine.rules import SIZES

_MAGIC = b"P2048"
_MARK = b"\xc5\x1d"
_LENGTH_AT, _PAYLOAD_AT = 2, 3
_CRC_SIZE = 4


def header(version: int) -> bytes:
    return _MAGIC + bytes((version, version ^ 0xFF))


def version_of(data: bytes) -> int | None:
    """None if the header is missing or damaged."""
    version = data[len(_MAGIC)]
    return version if data.startswith(header(version)) else None


def checkpoint_record(payload: bytes) -> bytes:
    body = _MARK + bytes((len(payload),)) + payload
    return body + crc32(body).to_bytes(_CRC_SIZE, "little")


def payload_of(checkpoint: bytes) -> bytes:
    return checkpoint[_PAYLOAD_AT:-_CRC_SIZE]


def size_of(checkpoint: bytes) -> int:
    """Every payload begins with the size of its board."""
    return checkpoint[_PAYLOAD_AT]


def checkpoints(data: bytes) -> list[tuple[int, bytes]]:
    """(offset, record) of the last intact checkpoint of each board size, newest first."""
    found: list[tuple[int, bytes]] = []
    missing = list(SIZES)
    at = data.rfind(_MARK, 0, len(data) - 2)
    while at >= 0 and missing:
        size = data[at + _PAYLOAD_AT]
        if size in missing:
            record = data[at : at + _PAYLOAD_AT + data[at + _LENGTH_AT] + _CRC_SIZE]
            if record == checkpoint_record(payload_of(record)):
                missing.remove(size)
                found.append((at, record))
        at = data.rfind(_MARK, 0, at)
    return found
