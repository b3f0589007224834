"""The plain way to draw the slides in slides.jsonl: a TileGrid per tile over a background."""

import json
import os

import bitmaptools
import board
import displayio
from report import report

from board_config.wiring import Wiring
from handheld.hardware.screen import Screen
from handheld.view.art import PALETTE
from handheld.view.layout import Layout
from handheld.view.tiles import REST, draw_tile

RANKS = 13


def main() -> None:
    screen = Screen(Wiring(board, os.getenv))
    screen.connect()
    layout = Layout(screen.width, screen.height, 4)
    width, height = layout.tile_width, layout.tile_height
    homes = [(x - width // 2, y - height // 2) for x, y in layout.centres]
    background = displayio.Bitmap(screen.width, screen.height, 2)
    for centre in layout.centres:
        background[centre] = 1
    sheet = displayio.Bitmap(width * RANKS, height, 2)
    for rank in range(1, RANKS):
        art = draw_tile(width, height, rank, REST)
        x, y = rank * width + (width - art.width) // 2, (height - art.height) // 2
        bitmaptools.blit(sheet, art, x, y)
    scene = displayio.Group()
    scene.append(displayio.TileGrid(background, pixel_shader=PALETTE))
    tiles = [displayio.TileGrid(sheet, pixel_shader=PALETTE, tile_width=width) for _ in homes]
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
                    tile.x = x + (dx * progress + 128 >> 8)
                    tile.y = y + (dy * progress + 128 >> 8)
                screen.refresh()
                report("f", progress)


main()
