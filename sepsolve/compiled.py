"""Hot loops as machine code. Importing numba takes half a second, so small jobs never import this module.

Compiled code sees neither the time limit nor Ctrl-C: give it a bounded amount of work in each call.
Numba's cache notices a change to a function's own file only, not to the files of those that it calls.
"""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])
log = logging.getLogger("sepsolve")


class _Notice(event.Listener):
    """Explains the wait, once. Numba reports no compilation when it loads from its cache."""

    functions: set[object] = set()  # noqa: RUF012
    text: str | None = "compiling the fast routines; this happens once after an install"

    def on_start(self, started: Any) -> None:
        if self.text and started.data["dispatcher"] in self.functions:
            log.warning(self.text)
            self.text = None

    def on_end(self, ended: Any) -> None:
        pass


_notice = _Notice()
event.register("numba:compile", _notice)  # type: ignore[no-untyped-call]


def compiled(function: F) -> F:
    """Compiles the function when it is first called, and keeps the code on disk for later runs."""
    dispatcher = njit(function, nogil=True, error_model="numpy")
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        _notice.text = _notice.text and "compiling the fast routines; set NUMBA_CACHE_DIR to keep them"
    _notice.functions.add(dispatcher)
    return cast(F, dispatcher)
