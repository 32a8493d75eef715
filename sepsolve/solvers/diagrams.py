"""Sets of subsets as binary decision diagrams, which can be counted, listed and indexed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from oxidd.bdd import BDDFunction, BDDManager
from oxidd.util import DDMemoryError

from sepsolve.clock import check_time
from sepsolve.graphs.tables import Table
from sepsolve.graphs.walks import Steps
from sepsolve.graphs.world import Sets

T = TypeVar("T")
FEW = 128  # this many endings are kept ready, so that a subset costs one concatenation
KEPT_ENDINGS = 200_000
SHALLOW = 200  # levels that recursion may cover


TooLarge = DDMemoryError  # a diagram outgrew its capacity


class Diagrams(Sets, Generic[T]):
    """Truth values over a variable for each item. `allowed` holds the subsets that meet all demands."""

    def __init__(self, items: Sequence[T], capacity: int) -> None:
        self.items, self.capacity = items, capacity
        cache = min(capacity >> 4, 1 << (10 + len(items) // 5))
        self.manager = BDDManager(capacity, cache, 1)
        super().__init__(self.manager.true(), self.manager.false())
        self.variables = dict(
            zip(items, map(self.manager.var, self.manager.add_vars(len(items))), strict=True)
        )
        self.allowed = self.true
        self._collections = 0

    def require(self, value: BDDFunction) -> None:
        check_time()
        self.allowed &= value
        # Near capacity the library collects garbage in the background. Giving up first keeps runs repeatable.
        nodes = self.manager.approx_num_inner_nodes()
        if nodes > 0.9 * self.capacity or self.manager.gc_count() > self._collections:
            raise TooLarge
        if nodes > self.capacity // 2:
            self.manager.gc()
            self._collections += 1
            if self.manager.num_inner_nodes() > self.capacity // 3:
                raise TooLarge

    def reach(
        self, table: Table, steps: Steps[Any], start: Mapping[str, Any], given: Mapping[str, Any]
    ) -> Callable[[str], Any]:
        """Follows walks only in the graphs still allowed: elsewhere they are many, and of no interest."""
        return super().reach(table, steps, {v: value & self.allowed for v, value in start.items()}, given)

    def exclude(self, subset: Iterable[T]) -> None:
        chosen = set(subset)
        self.require(self.any(~v if item in chosen else v for item, v in reversed(self.variables.items())))

    def count(self) -> int:
        return int(self.allowed.sat_count(len(self.items)))

    def pick(self, value: BDDFunction) -> list[T]:
        """One subset for which the value holds."""
        return [item for item, chosen in zip(self.items, value.pick_cube() or (), strict=True) if chosen]


class Family(Generic[T]):
    """The subsets that a diagram allows, each preceded by `fixed`."""

    def __init__(self, diagrams: Diagrams[T], fixed: tuple[T, ...]) -> None:
        self.items, self.fixed, self.root = diagrams.items, fixed, diagrams.allowed
        self._depth = len(self.items)
        # For each node: its level, the subsets of the items from there on, and its branches without and with.
        self._nodes: dict[BDDFunction, tuple[int, int, BDDFunction, BDDFunction]] = {
            end: (self._depth, count, end, end) for end, count in ((diagrams.false, 0), (diagrams.true, 1))
        }
        self._endings: dict[tuple[BDDFunction, int], list[tuple[T, ...]]] = {}
        self._kept = 0
        todo = [self.root]
        while todo:
            check_time()
            node = todo.pop()
            if node not in self._nodes:
                high, low = node.cofactors() or (node, node)
                if missing := [branch for branch in (low, high) if branch not in self._nodes]:
                    todo += [node, *missing]
                else:
                    level = node.node_level() or 0
                    self._nodes[node] = (
                        level,
                        self._count(low, level + 1) + self._count(high, level + 1),
                        low,
                        high,
                    )

    def _count(self, node: BDDFunction, level: int) -> int:
        own, count, _, _ = self._nodes[node]
        return count << (own - level)

    def _branches(self, node: BDDFunction, level: int) -> tuple[BDDFunction, BDDFunction]:
        own, _, low, high = self._nodes[node]
        return (low, high) if own == level else (node, node)

    def __getitem__(self, index: int) -> tuple[T, ...]:
        node, subset = self.root, list(self.fixed)
        for level, item in enumerate(self.items):
            node, high = self._branches(node, level)
            if index >= (without := self._count(node, level + 1)):
                node, index = high, index - without
                subset.append(item)
        return tuple(subset)

    def runs(self) -> Iterator[list[tuple[T, ...]]]:
        """Every subset, a few at a time."""
        todo = [(self.root, 0, self.fixed)]
        while todo:
            node, level, start = todo.pop()
            count = self._count(node, level)
            if count > FEW or (count and self._depth - level > SHALLOW):
                low, high = self._branches(node, level)
                todo += [(high, level + 1, (*start, self.items[level])), (low, level + 1, start)]
            elif count:
                if self._kept > KEPT_ENDINGS:
                    self._endings, self._kept = {}, 0
                yield [start + ending for ending in self._ends(node, level)]

    def _ends(self, node: BDDFunction, level: int) -> list[tuple[T, ...]]:
        if level == self._depth or not self._nodes[node][1]:
            return [()] * self._nodes[node][1]
        if (node, level) not in self._endings:
            low, high = (self._ends(branch, level + 1) for branch in self._branches(node, level))
            item = (self.items[level],)
            self._endings[node, level] = endings = low + [item + ending for ending in high] if high else low
            self._kept += len(endings)
        return self._endings[node, level]
