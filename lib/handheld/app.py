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
    """Joins the hardware, the session, the stage and the scenes, and turns them frame by frame."""

    def __init__(
        self, hardware: Hardware, screen: Screen, buttons: Buttons, stage: Stage, session: Session
    ) -> None:
        """Opens the game's scene. Nothing more is drawn until `run`."""
        self._hardware = hardware
        self._screen = screen
        self.buttons = buttons
        self.session = session
        self.stage = stage
        context = Context(session, self.stage, buttons, hardware.speaker)
        self.stack = Stack(screen, Play(context))
        self._idle = Idle(context, hardware, self.stack)

    def run(self) -> None:
        """Plays until something ends that. It then reloads, and the game resumes from its save."""
        try:
            memory.discard("handheld.launch")
            self._play()
        except Exception as error:
            # The page that tells of it needs the tiles' memory.
            self.stage.abandon()
            self._hardware.free_picture()
            from handheld.recovery import recover

            recover(self._hardware, error)
        finally:
            self._hardware.leave()
        supervisor.reload()

    def _play(self) -> None:
        """Turns the loop for as long as the screen is there, and saves on the way out."""
        try:
            # Before any waiting press is played, a scene that belongs over the game gets to open.
            self.stack.update()
            while self._idle.has_screen:
                try:
                    if not self._step():
                        self._idle.pass_time()
                except MemoryError:
                    self._return_to_game()
        except Exception:
            # The next start must not walk into the same fault.
            self.session.remember("in_puzzle", 0)
            raise
        finally:
            if self.stack.top.is_lock:
                self.session.remember("locked", 1)
            self.session.flush()

    def _return_to_game(self) -> None:
        """Closes whatever has run out of memory. If that is not enough, it counts as a crash."""
        was_locked = self.stack.top.is_lock
        self.stage.abandon()
        self.session.remember("in_puzzle", 0)
        self.stack.follow(HOME)
        # A change may have been made and not yet noted.
        self.session.journal.queue_change()
        self._idle.notice("Out of memory. Your game is safe.")
        if was_locked:
            self._idle.lock()
        self._step()

    def _step(self) -> bool:
        """Handles the waiting presses, and draws one frame. Returns whether another is wanted."""
        frame_began_at = ticks_ms()
        session = self.session
        stage = self.stage
        stack = self.stack
        while action := self.buttons.next_action() or stack.next_repeat():
            # A press lands the tiles of the move before it.
            session.commit()
            if action.name in ("a", "b"):
                session.remember("has_" + action.name, 1)
            stack.handle(action)
            self._idle.stay_awake()
            self._screen.on_press()
        # Saving allocates and stalls the processor, so it waits for the tiles to arrive.
        if not stage.sliding:
            session.commit()
        landed = stage.moving and not stage.sliding
        stage.update()
        stack.update()
        stage.panel.mark_unsaved(session.has_unsaved_play)
        self._screen.refresh(landed)
        if stack.top.busy:
            self._idle.stay_awake()
        if light := self._hardware.light:
            light.show(max(stage.slot.game.cells))
        speaker = self._hardware.speaker
        sounding = speaker is not None and speaker.update()
        busy = sounding or stage.moving or stack.top.busy
        if busy:
            time.sleep(max(0, _FRAME_MS - ms_since(frame_began_at)) / 1000)
        return busy
