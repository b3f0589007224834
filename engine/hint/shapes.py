"""Which cells each board's network looks at."""


class Shape:
    """Each table has a weight for every way to fill a few cells with `ranks` kinds of tile.

    A table serves several places, whose cells are ordered so that symmetry maps one onto another.
    """

    def __init__(self, size: int, ranks: int, *tables: str) -> None:
        """Cells are letters, from "a" in row order."""
        self.size, self.ranks = size, ranks
        self.tables = [
            [tuple(ord(cell) - ord("a") for cell in place) for place in table.split()]
            for table in tables
        ]
        self.table_length: int = ranks ** len(self.tables[0][0])
        self.length = self.table_length * len(tables)


def shape_for(size: int) -> Shape:
    if size == 3:
        # abc
        # def
        # ghi
        return Shape(
            3,
            10,
            "abde cbfe ghde ihfe",  # squares
            "dabc fcba dghi fihg badg hgda bcfi hifc",  # Ls
            "abce ghie adge cfie",  # Ts from an edge
            "defb defh behd behf",  # Ts from the middle
        )
    if size == 4:
        # abcd
        # efgh
        # ijkl
        # mnop
        return Shape(
            4,
            13,
            "abcd mnop aeim dhlp",  # outer lines
            "efgh ijkl bfjn cgko",  # inner lines
            "abef dchg mnij polk",  # corner squares
            "bcfg nojk eifj hlgk",  # edge squares
            "fgjk",  # centre square
        )
    # abcde
    # fghij
    # klmno
    # pqrst
    # uvwxy
    return Shape(
        5,
        15,
        "abc edc uvw yxw afk upk ejo yto",  # ends of the outer lines
        "bcd vwx fkp jot",  # their middles
        "fgh jih pqr tsr bgl vql din xsn",  # ends of the inner lines
        "ghi qrs glq ins",
        "klm onm chm wrm",  # ends of the centre lines
        "lmn hmr",
    )
