"""The random walks that the emulator replays must reach every scene, over every other."""

import re

from pocket2048.bench.walk import Walk
from support.handheld import GAME, Handheld, files_with
from support.walks import EXTRAS, SEEDS, save_for

# By scene, those that can open over it.
OPENS = {
    "Play": "MainMenu Hint Notice Question Win Loss Review Lock",
    "Loss": "GameResult",
    "GameResult": "MainMenu Review",
    "Review": "Position",
    "Position": "Question",
    "MainMenu": "BoardMenu RecordsPages SettingsMenu DealMenu Watch Help Lock Question "
    "PuzzleChoice",
    "PuzzleChoice": "Solving",
    "Solving": "PuzzleMenu",
    "SettingsMenu": "Question",
    "DealMenu": "DealPicker",
    "DealPicker": "Question",
}
# These come only at a first start, from a bad line or after 200 puzzles, or are base classes.
NOT_WALKED = {
    "Welcome",
    "ButtonTest",
    "Scene",
    "Listing",
    "CarefulListing",
    "Ending",
    "BadPuzzle",
    "AllSolved",
    "Play",
}


def test_every_scene_is_reached_over_each_that_can_open_it():
    reached = set()
    for seed in SEEDS:
        with Handheld(save_for(seed), files=files_with(EXTRAS)) as device:
            walk = Walk(device, None, seed)
            walk.run(334)
        reached |= {scenes[-2:] for scenes in walk.reached}
    wanted = {(under, over) for under, scenes in OPENS.items() for over in scenes.split()}
    assert wanted - reached == set()


def test_the_table_above_names_every_scene():
    source = b"".join(data for name, data in GAME.items() if "/scenes/" in name).decode()
    bases = "|".join([*NOT_WALKED, "Notice"])
    scenes = set(re.findall(rf"^class (\w+)\((?:{bases})\)", source, re.MULTILINE))
    assert scenes - NOT_WALKED <= set(" ".join(OPENS.values()).split())
