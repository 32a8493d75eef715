"""Hot loops as machine code. Importing numba takes half a second, so small jobs never import this module.

Compiled code sees neither the time limit nor Ctrl-C: give it a bounded amount of work in each call.
Numba's cache notices a change to a function's own file only, not to the files of those that it calls.
"""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

from sepsolve.clock import check_time

F = TypeVar("F", bound=Callable[..., Any])
log = logging.getLogger("sepsolve")


class _Watch(event.Listener):
    """Explains the wait, once, and heeds the time limit. Loading from the cache raises no such events."""

    def __init__(self) -> None:
        self.functions: set[object] = set()
        self.notice: str | None = "compiling the fast routines; this happens once after an install"

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] in self.functions:
            check_time()
            if self.notice:
                log.warning(self.notice)
                self.notice = None

    def on_end(self, ended: Any) -> None:
        pass


_watch = _Watch()
event.register("numba:compile", _watch)  # type: ignore[no-untyped-call]


def compiled(function: F, nogil: bool = True) -> F:
    """Compiles the function when it is first called, and keeps the code on disk for later runs."""
    dispatcher = njit(function, nogil=nogil, error_model="numpy")
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        _watch.notice = _watch.notice and "compiling the fast routines; set NUMBA_CACHE_DIR to keep them"
    _watch.functions.add(dispatcher)
    return cast(F, dispatcher)
