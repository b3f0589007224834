"""The plain way to draw the slides in slides.jsonl: a TileGrid per tile over a background."""

import json
import os

import bitmaptools
import board
import displayio
from report import report

from board_config.wiring import Wiring
from handheld.hardware.display import start_display
from handheld.view import DIGITS
from handheld.view.layout import Grid, Layout

RANKS = 13


def main() -> None:
    screen = start_display(Wiring(board, os.getenv))
    layout = Layout(screen.display.width, screen.display.height, screen.is_colour)
    grid, theme = Grid(layout, 4), layout.theme
    centres = [grid.centre(cell) for cell in range(16)]
    sample = theme.tile(grid.tile_width, grid.tile_height, 1, (DIGITS, 2))
    width, height = sample.width, sample.height
    homes = [(x - width // 2, y - height // 2) for x, y in centres]
    background = displayio.Bitmap(layout.width, layout.height, 2)
    for centre in centres:
        background[centre] = 1
    sheet = displayio.Bitmap(width * RANKS, height, len(theme.tile_palette(1)))
    for rank in range(1, RANKS):
        art = theme.tile(grid.tile_width, grid.tile_height, rank, (DIGITS, 1 << rank))
        bitmaptools.blit(sheet, art, rank * width, 0)
    scene = displayio.Group()
    scene.append(displayio.TileGrid(background, pixel_shader=theme.text))
    tiles = [
        displayio.TileGrid(sheet, pixel_shader=theme.tile_palette(1), tile_width=width)
        for _ in homes
    ]
    for tile in tiles:
        scene.append(tile)
    screen.show(scene)

    with open("slides.jsonl") as file:
        for line in file:
            cells, slides, frames = json.loads(line)
            for tile, rank, home in zip(tiles, cells, homes):
                tile.x, tile.y = home
                if tile[0] != rank:
                    tile[0] = rank
                if tile.hidden != (rank == 0):
                    tile.hidden = rank == 0
            screen.refresh()
            flights = [
                (tiles[a], homes[a], homes[b][0] - homes[a][0], homes[b][1] - homes[a][1])
                for a, b in slides
            ]
            for progress in frames:
                report("F")
                for tile, (x, y), dx, dy in flights:
                    tile.x = x + (dx * progress + 128) // 256
                    tile.y = y + (dy * progress + 128) // 256
                screen.refresh()
                report("f", progress)


main()
