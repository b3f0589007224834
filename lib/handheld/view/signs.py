"""Signs that stay up beside the board: the hint's arrow, GAME OVER, DEMO and NEW BEST."""

from __future__ import annotations

import displayio

from handheld.view.art import CAPITALS, PALETTE, picture
from handheld.view.layout import CAPTION_HEIGHT, Layout

# Each direction is a sign too.
THINKING, OVER, DEMO, NEW_BEST = "thinking", "over", "demo", "new best"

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
    THINKING: """
...........
.#...#...#.
...........
""",
    OVER: """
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
    NEW_BEST: """
..##..# ##### ##...##..
..###.# ##... ##...##..
..##### ####. ##.#.##..
..##.## ##... #######..
..##..# ##... ###.###..
..##..# ##### ##...##..
....... ..... .........
....... ..... .........
####. ##### .#### ####.
##.## ##... ##... .##..
####. ####. .###. .##..
##.## ##... ...## .##..
##.## ##... ...## .##..
####. ##### ####. .##..
""",
    DEMO: """
####. ##### #...# .###.
##.## ##... ##.## ##.##
##.## ####. ##### ##.##
##.## ##... #.#.# ##.##
##.## ##... #...# ##.##
####. ##### #...# .###.
""",
}


def badge(name: str, x: int, y: int, small: bool) -> displayio.Group:
    """The sign as a picture, centred on this point of the panel."""
    scale = 1 if small or name in (OVER, DEMO, NEW_BEST) else 2
    bitmap = picture(_SIGNS.get(name, _ARROW))
    sign = displayio.TileGrid(bitmap, pixel_shader=PALETTE)
    sign.transpose_xy = name in ("up", "down")
    sign.flip_x = name in ("down", "right")
    x, y = x - bitmap.width * scale // 2, y - bitmap.height * scale // 2
    group = displayio.Group(scale=scale, x=x, y=y)
    group.append(sign)
    return group


def caption(name: str, layout: Layout, score: int) -> displayio.Group:
    """The sign as a line under the board, for screens with no panel."""
    texts = {THINKING: "HINT:", OVER: f"GAME OVER {score}", DEMO: "DEMO"}
    text = texts.get(name, "HINT: " + name.upper())
    if CAPITALS.width(text) > layout.width - 2:
        text = text.replace("GAME ", "")
    bitmap = displayio.Bitmap(layout.width, CAPTION_HEIGHT - 1, 2)
    bitmap.fill(1)
    CAPITALS.draw(bitmap, text, (layout.width - CAPITALS.width(text)) // 2, 1, dark=True)
    group = displayio.Group(y=layout.height - bitmap.height)
    group.append(displayio.TileGrid(bitmap, pixel_shader=PALETTE))
    return group
