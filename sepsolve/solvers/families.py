"""A finished decision diagram as plain numbers, which can be sent, stored, listed and indexed."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

from sepsolve.clock import check_time

T = TypeVar("T")
Nodes = list[
    Sequence[int]
]  # level, branch without, branch with; children first; 0 is false, 1 true, the last the root
FEW = 128  # this many endings are kept ready, so that a subset costs one concatenation
KEPT_ENDINGS = 200_000
SHALLOW = 200  # levels that recursion may cover


def nodes_of(root: Any, depth: int) -> Nodes:
    """The nodes of a diagram over `depth` items. The empty set has only the first."""
    number = {root.manager.false(): 0, root.manager.true(): 1}
    nodes: Nodes = [(depth, 0, 0), (depth, 1, 1)]
    todo = [root]
    while todo:
        check_time()
        if (node := todo.pop()) not in number:
            high, low = node.cofactors()
            if missing := [branch for branch in (low, high) if branch not in number]:
                todo += [node, *missing]
            else:
                number[node] = len(nodes)
                nodes.append((node.node_level(), number[low], number[high]))
    return nodes[: number[root] + 1]


class Family(Generic[T]):
    """The subsets of `items` that a diagram allows, each preceded by `fixed`, in lexicographic order."""

    def __init__(self, items: Sequence[T], fixed: tuple[T, ...], nodes: Nodes) -> None:
        self.items, self.fixed, self._nodes = items, fixed, nodes
        self._counts = [0, 1]  # for each node, the subsets of the items from its level on
        for level, low, high in nodes[2:]:
            self._counts.append(self._count(low, level + 1) + self._count(high, level + 1))
        self._root = len(nodes) - 1
        self.size = self._count(self._root, 0)
        self._endings: dict[tuple[int, int], list[tuple[T, ...]]] = {}
        self._kept = 0

    def _count(self, node: int, level: int) -> int:
        return self._counts[node] << (self._nodes[node][0] - level)

    def _branches(self, node: int, level: int) -> tuple[int, int]:
        own, low, high = self._nodes[node]
        return (low, high) if own == level else (node, node)

    def __getitem__(self, index: int) -> tuple[T, ...]:
        node, subset = self._root, list(self.fixed)
        for level, item in enumerate(self.items):
            node, high = self._branches(node, level)
            if index >= (without := self._count(node, level + 1)):
                node, index = high, index - without
                subset.append(item)
        return tuple(subset)

    def runs(self) -> Iterator[list[tuple[T, ...]]]:
        """Every subset, a few at a time."""
        todo = [(self._root, 0, self.fixed)]
        while todo:
            node, level, start = todo.pop()
            count = self._count(node, level)
            if count > FEW or (count and len(self.items) - level > SHALLOW):
                low, high = self._branches(node, level)
                todo += [(high, level + 1, (*start, self.items[level])), (low, level + 1, start)]
            elif count:
                if self._kept > KEPT_ENDINGS:
                    self._endings, self._kept = {}, 0
                yield [start + ending for ending in self._ends(node, level)]

    def _ends(self, node: int, level: int) -> list[tuple[T, ...]]:
        if level == len(self.items) or not node:
            return [()] * node
        if (node, level) not in self._endings:
            low, high = (self._ends(branch, level + 1) for branch in self._branches(node, level))
            item = (self.items[level],)
            self._endings[node, level] = endings = low + [item + ending for ending in high] if high else low
            self._kept += len(endings)
        return self._endings[node, level]
