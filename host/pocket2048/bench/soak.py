"""`pocket2048 soak`: random presses, holds, chords, waits and power cuts on the simulator."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from board_config.panels import LCD_CHIPS
from engine.rules import DIRECTIONS
from engine.session import Session
from engine.slot import LAST_DEAL
from pocket2048 import UserError
from pocket2048.drive.files import SETTINGS, Files
from pocket2048.drive.game import game_files
from pocket2048.sim import inspection
from pocket2048.sim.simulator import Simulator
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.nvm import SIZE, Nvm, open_session, peek_session, slots_of

ACTIONS_PER_RUN = 2500
# Which of A and B a handheld has.
BUILDS = ("ab", "a", "b", "")
ODDS = {
    "move": 79.5,
    "glitch": 0.5,
    "a or b": 9,
    "chord": 4,
    "hold": 2,
    "wait": 4.6,
    "sleep": 0.1,
    "cut": 0.3,
}
DISPLAYS = [
    ("ssd1306", 128, 64),
    ("ssd1306", 128, 32),
    ("ssd1306", 72, 40),
    ("ssd1306", 64, 48),
    ("ssd1309", 128, 64),
    ("sh1106", 128, 64),
    ("sh1107", 128, 64),
    ("sh1107", 128, 128),
]
Panel = tuple[str, int, int]
_UNLOCK_ODDS = 0.1
_FULL_LOG_ODDS = 0.5
_UNLOCK = ("up", "down", "left", "right")
# The least height of screen on which each size of board can be read.
_LEAST_HEIGHT = {4: 0, 3: 0, 5: 64, 6: 64}


def _height(board: str, panel: Panel | None) -> int:
    display = BOARDS[board].display
    return panel[2] if panel else display.height if display else 64


# Every board, and every display on a Pico, with each size of game that its screen offers.
SETUPS: list[tuple[str, int, Panel | None]] = [
    (board, size, panel)
    for size, least in _LEAST_HEIGHT.items()
    for board in BOARDS
    for panel in (DISPLAYS if board == "pico" else [None])
    if board != "generic" and _height(board, panel) >= least
]


def screen_settings(chip: str, width: int, height: int) -> str:
    values = {"DISPLAY": chip, "WIDTH": width, "HEIGHT": height}
    if chip in LCD_CHIPS:
        values |= {"SCK": "GP18", "MOSI": "GP19", "DC": "GP20", "CS": "GP17", "BACKLIGHT": "GP22"}
    return "".join(f'POCKET2048_{key} = "{value}"\n' for key, value in values.items())


class Soak:
    def __init__(
        self,
        board: str,
        size: int,
        panel: Panel | None,
        seed: int,
        build: str = "ab",
        files: Files | None = None,
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._name = f"{board} {panel or ''}, starting at {size}x{size}, with {build!r}, run {seed}"
        self._chance = random.Random(seed)
        self._build, self._buttons = list(build), [*DIRECTIONS, *build]
        # Half the time, a button that is not there is declared all the same.
        absent = [name.upper() for name in "ab" if name not in build and seed % 2]
        settings = "".join(f'POCKET2048_{name} = "none"\n' for name in absent)
        settings += screen_settings(*panel) if panel else ""
        self._files = (files or game_files()) | {SETTINGS: settings.encode()}
        self._discarded_unasked = False
        self._rig = rig_for(BOARDS[board], self._files)
        self._nvm = Nvm()
        session = open_session(self._nvm, seed)
        session.switch_size(size)
        session.new_game(self._chance.choice((0, 0, self._chance.randint(1, LAST_DEAL))))
        session.prefer("auto_lock", self._chance.randrange(2))
        session.commit()
        self._power_on()

    def run(self, actions: int) -> Counter[str]:
        try:
            for kind in self._chance.choices(list(ODDS), list(ODDS.values()), k=actions):
                self._act_and_check_the_lock(kind)
                self.counts.update(("actions", f"actions: {kind}"))
                self._require(not self.device.crashed, f"an exception\n{self.device.console}")
                self._require(not self.device.panel.showed_snow, "unwritten memory lit")
                self._require(not self._discarded_unasked, "a game discarded unasked")
        finally:
            self.device.power_off()
        return self.counts

    def _act_and_check_the_lock(self, kind: str) -> None:
        app, was_locked = self._app, self._is_locked()
        slot, state = app.session.slot, app.session.slot.game.state()
        self.counts["actions in a deal"] += bool(slot.deal)
        self.counts["actions on 6x6"] += slot.game.size == 6
        self._act(kind)
        if was_locked and app is self._app and self._is_locked():
            self.counts["actions while locked"] += 1
            unchanged = app.session.slot is slot and slot.game.state() == state
            self._require(unchanged, "a locked game that changed")
            if self._chance.random() < _UNLOCK_ODDS:
                self._unlock()

    def _is_locked(self) -> bool:
        return not self.device.crashed and inspection.scene_name(self.device) == "Lock"

    def _unlock(self) -> None:
        """As a player would: a press to wake it, a pause, and the code."""
        device = self.device
        for _ in range(2):
            device.press("right")
            device.run(1700)
        for direction in _UNLOCK:
            device.press(direction)
            device.run(300)
        self._require(not self._is_locked(), "a lock that did not open")

    def _act(self, kind: str) -> None:
        device, chance = self.device, self._chance
        if kind in ("move", "a or b"):
            gap = chance.choice((50, 50, 50, 70, 110, 220))
            device.press(
                chance.choice(self._build if kind != "move" and self._build else DIRECTIONS),
                hold=gap / 2,
            )
            device.run(gap)
        elif kind == "chord":
            for button in chance.sample(self._buttons, chance.randint(2, 4)):
                device.press(button, hold=chance.uniform(20, 90), delay=chance.uniform(0, 40))
            device.run(150)
        elif kind == "hold":
            hold = chance.uniform(300, 1500)
            device.press(chance.choice(self._buttons), hold)
            device.run(hold + 30)
        elif kind == "glitch":
            self._loosen_a_wire()
        elif kind == "cut":
            self._cut_power()
        else:
            device.run(chance.uniform(700, 3000))
            self._check_settled()
            if kind == "sleep" and inspection.scene_name(device) != "Watch":
                device.run(chance.uniform(32_000, 150_000))
                self._check_save()

    def _check_settled(self) -> None:
        app = inspection.app_of(self.device)
        if (
            app.stage.moving
            or not self.device.panel.on
            or inspection.scene_name(self.device) == "Watch"
        ):
            return
        self._require(inspection.screen_is_true(self.device), "a stale screen")
        self.counts["screens checked"] += 1
        # A chip that erases at every write has saved only once the screen has dimmed.
        if not self._nvm.always_erases:
            self._check_save()

    def _check_save(self) -> None:
        # After Reset everything, nothing is saved until the welcome has been seen.
        if inspection.scene_name(self.device) != "Welcome":
            same = inspection.session_equals(self.device, peek_session(self._nvm))
            self._require(same, "a save that differs from the game")
            self.counts["saves checked"] += 1

    def _loosen_a_wire(self) -> None:
        device = self.device
        if self._rig.board.display:
            return
        device.plug_display(False)
        device.run(100)
        device.plug_display(True)
        device.press(self._chance.choice(DIRECTIONS))
        device.run(2000)
        self._require(device.panel.on, "a screen that stayed dark")
        self._check_settled()
        if inspection.app_of(device) is not self._app:
            self._watch()

    def _cut_power(self) -> None:
        """In the middle of the next write, if one comes soon. Often that is made a rewrite."""
        device, nvm = self.device, self._nvm
        device.run(400)
        while self._app.stage.moving and inspection.scene_name(device) != "Watch":
            device.run(100)
        session, erases = inspection.app_of(device).session, nvm.erases
        saved = peek_session(nvm)
        others = _other_games(saved)
        states = [(saved if nvm.always_erases else session).slot.game.snapshot()]
        nvm.cut_after = self._chance.choice((0, 1, self._chance.randrange(70)))
        if not nvm.always_erases and self._chance.random() < _FULL_LOG_ODDS:
            session.journal.sector.end = SIZE
            # The spare, nvm and the spare again are each erased and programmed.
            nvm.cut_after = self._chance.randrange(6 * SIZE)
        device.press(self._chance.choice(DIRECTIONS))
        device.run(self._chance.uniform(20, 400))
        device.power_off()
        states.append(session.slot.game.snapshot())
        nvm.cut_after = None
        in_rewrite = nvm.erases != erases
        self.counts["cuts that fell in a rewrite"] += in_rewrite
        self._power_on()
        if saved.is_first_start or (in_rewrite and nvm.always_erases):
            return
        resumed = peek_session(nvm)
        self._require(not resumed.journal.was_damaged, "a cut that was taken for damage")
        self._require(self._app.session.slot.game.snapshot() in states, "a lost game")
        if resumed.slot.game.size == saved.slot.game.size:
            self._require(_other_games(resumed) == others, "a lost game of another size")

    def _power_on(self) -> None:
        self.device = Simulator(self._files, self._rig, self._nvm, self._chance.getrandbits(32))
        self.device.boot()
        self.device.run(100)
        self._watch()

    def _watch(self) -> None:
        self._app = inspection.app_of(self.device)
        inspection.watch_discards(self.device, self._on_discard)

    def _on_discard(self, scene: str, button: str, held: bool) -> None:
        self.counts["games discarded on request"] += 1
        is_asked = scene in ("Question", "GameResult") and (button == "a" or held)
        self._discarded_unasked |= not is_asked

    def _require(self, condition: bool, failure: str) -> None:
        if not condition:
            raise UserError(f"After {self.counts['actions']} actions ({self._name}): {failure}")


def _other_games(session: Session) -> list[object]:
    parked = (slot for slot in slots_of(session).values() if slot is not session.slot)
    return [(slot.game.snapshot(), vars(slot.records())) for slot in parked]


def _one_run(index: int, actions: int, seed: int) -> Counter[str]:
    build = BUILDS[(index // 2 + index // len(SETUPS)) % len(BUILDS)]
    return Soak(*SETUPS[index % len(SETUPS)], seed * 1_000_000 + index, build).run(actions)


def run(actions: int, seed: int) -> Counter[str]:
    runs = min(actions, max(len(SETUPS), -(-actions // ACTIONS_PER_RUN)))
    lengths = [len(range(index, actions, runs)) for index in range(runs)]
    total: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool, tqdm(total=actions, unit="action") as progress:
        for counts in pool.map(_one_run, range(runs), lengths, [seed] * runs):
            total.update(counts)
            progress.update(counts["actions"])
    return total
