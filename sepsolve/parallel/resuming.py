"""Writing a long list so that a later run can go on where this one died."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sepsolve.errors import InputError

if TYPE_CHECKING:
    from sepsolve.parallel.checkpoint import Checkpoint

T = TypeVar("T")
ITEMS_A_STEP = 50_000


def resume_writing(
    path: str, items: Iterator[T], texts: Callable[[Iterator[T]], Iterator[str]], checkpoint: "Checkpoint"
) -> None:
    """`items` must come in the same order each time. They go to PATH.partial, which is renamed when whole.

    The checkpoint hears of text only once it is on the disk, and whatever follows that is cut off.
    """
    target = Path(os.path.realpath(path))
    if (target.exists() and not target.is_file()) or target == Path(os.path.realpath(checkpoint.path)):
        raise InputError("with a checkpoint, the output must be a plain file of its own", path)
    draft = target.with_name(target.name + ".partial")
    done, size = checkpoint.recall("output", str(target)) or (0, 0)
    if not draft.exists() or draft.stat().st_size < size:
        done = size = 0
        checkpoint.keep("output", str(target), [done, size])
    deque(islice(items, done), 0)
    rest = texts(items)
    with open(draft, "ab") as stream:
        stream.truncate(size)
        while step := list(islice(rest, ITEMS_A_STEP)):
            size += stream.write("".join(step).encode())
            done += len(step)
            stream.flush()
            os.fsync(stream.fileno())
            checkpoint.keep("output", str(target), [done, size])
    draft.replace(target)
