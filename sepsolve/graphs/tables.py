"""Every kind of walk as a table. Tests, witnesses, clauses and diagrams all read these.

A row says: in this state, this step to w lands in one state if w is not given, and in another if it is.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, REVERSED

Landing = tuple[int, int | None]  # None: the walk is blocked


@dataclass(frozen=True, eq=False)
class Table:
    """Walks start in state 0, and arrive at w by a step that would land in `ends` were w not given."""

    name: str
    rows: tuple[Mapping[str, Landing], ...]
    states: str  # a letter for each row
    ends: frozenset[int]


# A section is a stretch of the walk along lines.
# T: it was entered by a tail. H: by an arrowhead. K: by an arrowhead, and it has met a given vertex.
T, H, K = range(3)
CONNECTING = Table(
    "connects",
    (
        {ARROW: (H, K), BACK: (T, None), ARC: (H, K), LINE: (T, None)},
        {ARROW: (H, K), LINE: (H, K)},
        {BACK: (T, None), ARC: (H, K), LINE: (K, K)},
    ),
    "THK",
    frozenset({T, H}),
)


@cache
def along(*steps: str) -> Table:
    """Walks of one or more of these steps."""
    return Table(" or ".join(steps), (dict.fromkeys(steps, (0, 0)),), "P", frozenset({0}))


def against(kinds: Iterable[str]) -> Table:
    """Paths along edges of these kinds, followed from their end to their start."""
    return along(*(REVERSED[kind] for kind in kinds))


ANCESTRY = (ARROW,)
ANTERIORITY = (ARROW, LINE)
