"""Making an example minimal."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sepsolve.clock import check_time

T = TypeVar("T")


def shrink(items: Sequence[T], still: Callable[[list[T]], bool]) -> list[T]:
    """Drops items while `still` holds, in halving runs, until no single one can go."""
    kept, run = list(items), len(items)
    while run:
        size, position = len(kept), 0
        while position < len(kept):
            check_time()
            if still(fewer := kept[:position] + kept[position + run :]):
                kept = fewer
            else:
                position += run
        run = (min(run, len(kept)) + 1) // 2 if run > 1 else int(len(kept) < size)
    return kept
