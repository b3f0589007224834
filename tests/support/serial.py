"""A serial port on this computer, with something at its other end."""

import os
import select
import threading
from contextlib import contextmanager

import pytest


@contextmanager
def port_to(answer):
    """`answer` gets what has been typed, often nothing. It returns a reply, or None to unplug."""
    tty = pytest.importorskip("tty", reason="needs a pseudo-terminal")
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    done = threading.Event()

    def serve():
        while not done.is_set():
            typed = os.read(ours, 128) if select.select([ours], [], [], 0.002)[0] else b""
            if (reply := answer(typed)) is None:
                break
            os.write(ours, reply)
        os.close(ours)

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        done.set()
        thread.join()
        os.close(theirs)
