"""Reports to the emulator over UART0, which notes the time. Nothing here allocates."""

import gc
import struct

import busio
import microcontroller

_uart = busio.UART(microcontroller.pin.GPIO0, None)  # type: ignore[attr-defined]
_message = bytearray(5)


def report(tag: str, number: int = 0) -> None:
    struct.pack_into("<Bi", _message, 0, ord(tag), number)
    _uart.write(_message)


def report_heap(used_tag: str, free_tag: str = "M") -> None:
    """Walking the heap is slow, so emulated time is stopped meanwhile."""
    report("[")
    report(used_tag, gc.mem_alloc())  # type: ignore[attr-defined]
    report(free_tag, gc.mem_free())  # type: ignore[attr-defined]
    report("]")
