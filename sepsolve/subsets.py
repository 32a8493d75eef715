"""Every choice among a few items."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import TypeVar

T = TypeVar("T")


def subsets(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """The smallest first."""
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))
