"""What is shown with the board: the hint's arrow, words beside it, and banners over it."""

from __future__ import annotations

import bitmaptools
import displayio

from engine.rules import DIRECTIONS
from handheld.view import PALETTE
from handheld.view.art import picture
from handheld.view.layout import PANEL_WIDTH, Layout
from handheld.view.text import COLUMN_WIDTH, ROW_HEIGHT, wrap, write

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


def banner(layout: Layout, text: str) -> displayio.Group:
    columns = (layout.width - 4) // COLUMN_WIDTH
    lines = [line for part in text.split("\n") for line in wrap(part, columns)]
    width = min(layout.width + 2, max(len(line) for line in lines) * COLUMN_WIDTH + 12)
    height = min(layout.height + 2, len(lines) * ROW_HEIGHT + 8)
    frame = displayio.Bitmap(width, height, 2)
    bitmaptools.fill_region(frame, 1, 1, width - 1, height - 1, 1)
    bitmaptools.fill_region(frame, 2, 2, width - 2, height - 2, 0)
    top = (height - len(lines) * ROW_HEIGHT) // 2
    for row, line in enumerate(lines):
        write(frame, line, (width - len(line) * COLUMN_WIDTH) // 2, top + row * ROW_HEIGHT)
    group = displayio.Group(x=(layout.width - width) // 2, y=(layout.height - height) // 2)
    group.append(displayio.TileGrid(frame, pixel_shader=PALETTE))
    return group
