"""The n-tuples: which groups of cells the network has weights for."""

from engine.rules import const, lines_for

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


def places_for(size: int) -> "Iterator[tuple[int, tuple[int, ...]]]":
    """Yields each group of cells that is given a weight, after the number of its table.

    Places that are mirror images share a table, so their cells are listed in matching order.
    """
    if size >= 5:
        # Every three cells in a line. Outer, inner and centre lines have two tables each, one
        # for their ends and one for their middles. So 6x6 can use the tables of 5x5.
        for direction in ("left", "up"):
            for number, line in enumerate(lines_for(size)[direction]):
                table = 2 * min(number, size - 1 - number)
                yield table, line[:3]
                yield table, (line[-1], line[-2], line[-3])
                for start in range(1, size - 3):
                    yield table + 1, line[start : start + 3]
        return
    # Cells are letters, and a comma ends a table.
    if size == 3:
        # abc
        # def
        # ghi
        tables = (
            "abde cbfe ghde ihfe,"  # squares
            "dabc fcba dghi fihg badg hgda bcfi hifc,"  # Ls
            "abce ghie adge cfie,"  # Ts from an edge
            "defb defh behd behf"  # Ts from the middle
        )
    else:
        # abcd
        # efgh
        # ijkl
        # mnop
        tables = (
            "abcd mnop aeim dhlp,"  # outer lines
            "efgh ijkl bfjn cgko,"  # inner lines
            "abef dchg mnij polk,"  # corner squares
            "bcfg nojk eifj hlgk,"  # edge squares
            "fgjk"  # centre square
        )
    for table, places in enumerate(tables.split(",")):
        for place in places.split():
            yield table, tuple(ord(cell) - ord("a") for cell in place)
