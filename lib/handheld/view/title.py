"""The picture of the first start: the name, and a few lines under or beside it."""

from __future__ import annotations

import displayio

from handheld.view.art import CAPITALS, PALETTE
from handheld.view.text import COLUMN_WIDTH, ROW_HEIGHT
from handheld.view.tiles import REST, draw_tile
from handheld.view.words import label, small_label

_NAME = "Pocket"
_RANK_OF_2048 = 11


def title_page(screen_size: tuple[int, int], lines: list[str]) -> displayio.Group:
    width, height = screen_size
    roomy, low = width >= 128 and height >= 64, height < 40
    tile = draw_tile(31 if width >= 128 else 23, 15, _RANK_OF_2048, REST)
    page = displayio.Group()
    name_width = len(_NAME) * COLUMN_WIDTH
    pitch = ROW_HEIGHT if roomy else CAPITALS.height + (1 if height == 40 else 3)
    top = (height - 64) // 2 if roomy else 0
    if low:
        page.append(label(_NAME, 4, 1))
        tile_x, tile_y, left = 6, 15, name_width + 10
    else:
        x = (width - name_width - 3 - tile.width) // 2
        page.append(label(_NAME, x, top + 3))
        tile_x, tile_y, left = x + name_width + 3, top, 0
        top += 16
    y = top + (min(height - top, 48) - len(lines) * pitch + (0 if roomy else 3)) // 2
    for line in lines:
        page.append((label if roomy else small_label)(line, (left + width) // 2, y, 0.5))
        y += pitch
    page.append(displayio.TileGrid(tile, pixel_shader=PALETTE, x=tile_x, y=tile_y))
    return page
