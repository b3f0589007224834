"""The hint: a learned estimate of what a board is worth, and a search that uses it."""

from array import array

from engine.rules import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Cache = tuple[bytearray, array[int]]

# A prime, so that the tables' regular strides spread over all of it.
_CACHE_SLOTS = const(601)


def new_cache() -> "Cache":
    """Memory for a network's recent weights. A handheld sets it aside while its heap is whole."""
    return bytearray(_CACHE_SLOTS), array("h", range(_CACHE_SLOTS))
