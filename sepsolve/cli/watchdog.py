"""A last resort for --timeout and Ctrl-C, should a library be deep in a call that cannot be interrupted."""

import os
import select
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread, current_thread, main_thread

from sepsolve.cli.output import INTERRUPTED, UNKNOWN
from sepsolve.formats.files import remove_drafts

GRACE = 0.5  # seconds in which the command may stop by itself
LAST_WORDS = 0.2  # seconds to say why it ended; a pipe that nobody reads would block for ever


@contextmanager
def watchdog(timeout: float | None, unknown: str) -> Iterator[None]:
    """Ends the process if the block outlasts its time limit, printing `unknown`, or outlasts Ctrl-C."""
    if current_thread() is not main_thread():
        yield
        return
    finished, (heard, told) = Event(), socket.socketpair()

    def say(signalled: bool) -> None:
        with suppress(OSError):
            os.write(2, b"stopped early: the answer is unknown, and any output is incomplete\n")
            if not signalled:
                print(unknown)
            sys.stdout.flush()

    def watch() -> None:
        signalled = select.select([heard], [], [], None if timeout is None else min(timeout, 1e8))[0]
        if not finished.wait(GRACE):
            with suppress(OSError):
                remove_drafts()
            (speaker := Thread(target=say, args=[bool(signalled)], daemon=True)).start()
            speaker.join(LAST_WORDS)
            os._exit(INTERRUPTED if signalled else UNKNOWN)

    told.setblocking(False)
    earlier = signal.set_wakeup_fd(told.fileno())
    (watcher := Thread(target=watch, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(earlier)
        told.close()
        watcher.join()
        heard.close()
