"""Small signs shown with the board: the hint's arrow, and words for the corner of the panel."""

from __future__ import annotations

import displayio

from engine.rules import DIRECTIONS
from handheld.art import picture
from handheld.layout import PANEL_WIDTH, Layout
from handheld.screen import PALETTE

_ARROW = """
...........
.....#.....
....##.....
...###.....
..########.
.#########.
..########.
...###.....
....##.....
.....#.....
...........
"""
_SIGNS = {
    "thinking": """
...........
.#...#...#.
...........
""",
    "over": """
.####. .###. #...# #####
##.... ##.## ##.## ##...
##.### ##.## ##### ####.
##..## ##### #.#.# ##...
##..## ##.## #...# ##...
.####. ##.## #...# #####
...... ..... ..... .....
...... ..... ..... .....
.####. ##.## ##### ####.
##..## ##.## ##... ##.##
##..## ##.## ####. ##.##
##..## ##.## ##... ####.
##..## .###. ##... ##.##
.####. ..#.. ##### ##.##
""",
    "demo": """
####. ##### #...# .###.
##.## ##... ##.## ##.##
##.## ####. ##### ##.##
##.## ##... #.#.# ##.##
##.## ##... #...# ##.##
####. ##### #...# .###.
""",
}


def badge(layout: Layout, name: str) -> displayio.Group:
    """`name` is a direction or one of the signs. With no panel, only the hint's are drawn."""
    of_hint = name in DIRECTIONS or name == "thinking"
    scale = 2 if of_hint and layout.has_panel else 1
    bitmap = picture(_SIGNS.get(name, _ARROW))
    sign = displayio.TileGrid(bitmap, pixel_shader=PALETTE)
    sign.transpose_xy = name in ("up", "down")
    sign.flip_x = name in ("down", "right")
    if layout.has_panel:
        x, y = layout.width - PANEL_WIDTH // 2, layout.height - 11
    else:
        x, y = layout.width // 2 - 1, layout.height // 2 - 1
    x, y = x - bitmap.width * scale // 2, y - bitmap.height * scale // 2
    group = displayio.Group(scale=scale, x=x, y=y)
    if of_hint or layout.has_panel:
        group.append(sign)
    return group
