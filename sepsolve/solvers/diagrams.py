"""Sets of subsets as binary decision diagrams, which can be counted, listed and indexed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, Generic, TypeVar
from weakref import proxy

from oxidd.bdd import BDDFunction, BDDManager
from oxidd.util import DDMemoryError

from sepsolve.clock import check_time
from sepsolve.graphs.tables import Table
from sepsolve.graphs.walks import Steps
from sepsolve.graphs.world import Sets
from sepsolve.solvers.elimination import Paths

T = TypeVar("T")
LOCAL = 4  # the nodes of a clause about two items
GARBAGE, CACHE = 1 << 21, 1 << 18  # so that memory follows the job, and not the capacity
CHEAP = 10_000  # nodes
BATCHING = 32  # a batch of demands may have one node for so many of the diagram's
SAVING = 16  # walks are followed in all graphs while that makes a step this many times cheaper


TooLarge = DDMemoryError  # a diagram outgrew its capacity


class _Sprawling(Exception):
    pass


class _Rationed(dict[str, list[tuple[str, str, Any]]]):
    """Steps that are handed out only while each has made, on average, at most `ration` new nodes."""

    def __init__(self, steps: Steps[Any], manager: BDDManager, ration: int) -> None:
        self.steps, self.manager, self.ration = steps, manager, ration
        self.most = manager.approx_num_inner_nodes() + ration

    def __missing__(self, v: str) -> list[tuple[str, str, Any]]:
        if self.manager.approx_num_inner_nodes() > self.most:
            raise _Sprawling
        self.most += self.ration * len(self.steps[v])
        return self.steps[v]


class Diagrams(Sets, Generic[T]):
    """Truth values over a variable for each item. `allowed` holds the subsets that meet all demands."""

    def __init__(self, items: Sequence[T], capacity: int) -> None:
        self.items, self.capacity = items, capacity
        memo = min(capacity >> 4, CACHE, 1 << (10 + len(items) // 5))
        self.manager = BDDManager(capacity, memo, 1)
        super().__init__(self.manager.true(), self.manager.false())
        self.variables = dict(
            zip(items, map(self.manager.var, self.manager.add_vars(len(items))), strict=True)
        )
        self.allowed = self.true
        self._collections = self._live = 0
        self._sized = self.true, 1
        self._paths: dict[tuple[int, Table], Paths[BDDFunction]] = {}

    def require(self, value: BDDFunction) -> None:
        check_time()
        self.allowed &= value
        self._make_room()

    def _make_room(self) -> None:
        # Near capacity the library collects garbage in the background. Giving up first keeps runs repeatable.
        nodes = self.manager.approx_num_inner_nodes()
        if nodes > 0.9 * self.capacity or self.manager.gc_count() > self._collections:
            raise TooLarge
        if nodes > min(self.capacity // 2, self._live * 2 + GARBAGE):
            self.manager.gc()
            self._collections += 1
            self._live = self.manager.num_inner_nodes()
            if self._live > self.capacity // 3:
                raise TooLarge

    def require_all(self, values: Iterable[BDDFunction]) -> None:
        """Each demand costs a pass over the whole diagram, so small ones are taken together."""
        batch = self.true
        for value in values:
            if value != self.true:
                batch &= value
                if batch.node_count() * BATCHING > self.size():
                    self.require(batch)
                    batch = self.true
        self.require(batch)

    def suggest(self, value: BDDFunction) -> None:
        """Takes a demand that later ones imply, unless it makes the diagram larger for the time being."""
        if value.node_count() <= LOCAL or (self.allowed & value).node_count() <= self.size():
            self.require(value)

    def simplified(self, value: BDDFunction) -> BDDFunction:
        """Cut down to the graphs still allowed, which keeps products small, unless that costs much more."""
        if value == self.true:
            return value
        within = value & self.allowed
        self._make_room()
        return within if within.node_count() < max(CHEAP, SAVING * value.node_count()) else value

    def size(self) -> int:
        if self._sized[0] != self.allowed:
            self._sized = self.allowed, self.allowed.node_count()
        return self._sized[1]

    def reach(
        self, table: Table, steps: Steps[Any], start: Mapping[str, Any], given: Mapping[str, Any]
    ) -> Callable[[str], Any]:
        """Right for the graphs still allowed.

        Following walks in those alone makes each step as dear as their diagram is large. It is the way out
        when walks in all graphs turn out to be too many.
        """
        if len(table.rows) == 1:
            if (key := (id(steps), table)) not in self._paths:  # which keep the steps, and so their id
                own = proxy(self)  # a cycle of references would keep the nodes long after their use
                self._paths[key] = Paths(own, steps, table.rows[0], lambda value: own._no_larger(value))
            return cache(partial(self._paths[key].arrives, start))
        with suppress(_Sprawling):
            return super().reach(table, _Rationed(steps, self.manager, self.size() // SAVING), start, given)
        return super().reach(table, steps, {v: value & self.allowed for v, value in start.items()}, given)

    def _no_larger(self, value: BDDFunction) -> BDDFunction:
        """Paths in all graphs can be many where few graphs are allowed."""
        self._make_room()
        return self.simplified(value) if value.node_count() > max(CHEAP, self.size()) else value

    def exclude(self, subset: Iterable[T]) -> None:
        chosen = set(subset)
        self.require(self.any(~v if item in chosen else v for item, v in reversed(self.variables.items())))

    def count(self) -> int:
        return int(self.allowed.sat_count(len(self.items)))

    def pick(self, value: BDDFunction) -> list[T]:
        """One subset for which the value holds."""
        return [item for item, chosen in zip(self.items, value.pick_cube() or (), strict=True) if chosen]
