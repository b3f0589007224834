"""Makes the best of a save after a power cut or damage. It is loaded only when one is found."""

from engine.save import log, v3


def is_another_save(data: bytes, new: memoryview, old: memoryview) -> bool:
    """Whether a save has been put in the memory since a rewrite from `old` to `new` was cut short.

    `old` is only the beginning of what the memory held.
    """
    version = log.version_of(data)
    if version is None:
        return False
    if version > v3.VERSION:
        return True
    is_partly_erased = _is_part_of(data, old)
    is_partly_written = _is_part_of(data, new) and not data[len(new) :].strip(b"\xff")
    return not (is_partly_erased or is_partly_written)


def _is_part_of(found: bytes | bytearray, whole: bytes | memoryview) -> bool:
    """Whether a cut could have left this. It leaves bits set that should be clear, and no other."""
    return all(byte & wanted == wanted for byte, wanted in zip(found, whole))
