"""The main loop: actions go to the top scene, everything draws itself, then one refresh."""

import time

import supervisor
from micropython import const

from engine.session import Session
from handheld import memory
from handheld.common import ms_since, ticks_ms
from handheld.hardware import Hardware, Screen
from handheld.hardware.buttons import Buttons
from handheld.idle import Idle
from handheld.scenes import HOME, Context
from handheld.scenes.play import Play
from handheld.stack import Stack
from handheld.view.stage import Stage

# The panel itself scans about a hundred times a second.
_FRAME_MS = const(10)


class App:
    def __init__(
        self, hardware: Hardware, screen: Screen, buttons: Buttons, stage: Stage, session: Session
    ) -> None:
        """Returns with the game on the screen."""
        self.hardware = hardware
        self.screen = screen
        self.buttons = buttons
        self.session = session
        self.stage = stage
        context = Context(session, self.stage, buttons, hardware.speaker)
        self.stack = Stack(screen, Play(context))
        self.idle = Idle(context, hardware, self.stack)
        self.step()

    def run(self) -> None:
        """Whatever ends play leads to a reload, and the game resumes from its save."""
        try:
            memory.discard("handheld.launch")
            self.play()
        except Exception as error:
            # The page that tells of it needs the tiles' memory.
            self.stage.abandon()
            self.hardware.free_picture()
            from handheld.recovery import recover

            recover(self.hardware, error)
        finally:
            self.hardware.leave()
        supervisor.reload()

    def play(self) -> None:
        try:
            while self.idle.has_screen:
                try:
                    if not self.step():
                        self.idle.pass_time()
                except MemoryError:
                    self.return_to_game()
        finally:
            if self.stack.top.is_lock:
                self.session.remember("locked", 1)
            self.session.flush()

    def return_to_game(self) -> None:
        """Closes whatever has run out of memory. If that is not enough, it counts as a crash."""
        was_locked = self.stack.top.is_lock
        self.stage.abandon()
        self.stack.follow(HOME)
        # A change may have been made and not yet noted.
        self.session.journal.queue_change()
        self.idle.notice("Out of memory. Your game is safe.")
        if was_locked:
            self.idle.lock()
        self.step()

    def step(self) -> bool:
        """One frame. Returns whether another is wanted at once."""
        started = ticks_ms()
        session = self.session
        stage = self.stage
        stack = self.stack
        while action := self.buttons.next_action() or stack.next_repeat():
            # A press lands the tiles of the move before it.
            session.commit()
            if action.name in ("a", "b"):
                session.remember("has_" + action.name, 1)
            stack.handle(action)
            self.idle.stay_awake()
            self.screen.on_press()
        # Saving allocates and stalls the processor, so it waits for the tiles to arrive.
        if not stage.sliding:
            session.commit()
        landed = stage.moving and not stage.sliding
        stage.update()
        stack.update()
        stage.panel.mark_unsaved(session.has_unsaved_play)
        self.screen.refresh(landed)
        if stack.top.busy:
            self.idle.stay_awake()
        if light := self.hardware.light:
            light.show(max(stage.slot.game.cells))
        speaker = self.hardware.speaker
        sounding = speaker is not None and speaker.update()
        busy = sounding or stage.moving or stack.top.busy
        if busy:
            time.sleep(max(0, _FRAME_MS - ms_since(started)) / 1000)
        return busy
