"""Counting and sampling the orientations of a chordal graph that have no cycle and no unshielded collider.

This is clique-picking (Wienöbst, Bannach and Liśkiewicz 2021), as one pass over a clique tree.
For a clique and a set `start` inside it, count the orientations of its subtree in which `start` comes first.
Either the whole clique comes first, and the subtrees of its children are independent; or the subtree of
just one child points into that child's separator, and all else is directed as if the separator came first.

Precondition: `parents` is one such orientation of a connected graph, in topological order, and has the
required arrows, which are closed under Meek's rules.
"""

from bisect import bisect
from collections.abc import Iterator, Mapping, Set
from itertools import accumulate
from math import factorial
from random import Random

from sepsolve.clock import check_time
from sepsolve.theorems.linear_orders import Clique, LinearOrders


class _Node:
    __slots__ = ("alone", "below", "clique", "counts", "separator")

    def __init__(self, separator: Clique, clique: Clique) -> None:
        self.separator, self.clique = separator, clique
        self.below: dict[Clique, list[_Node]] = {}  # the children, by their separators
        self.counts = {separator: 0}  # for each start that is needed, how many orientations
        self.alone = 1  # how many there are once the whole clique is ordered and comes first


Path = tuple[_Node, _Node, "Path"] | None  # the last step down the tree, and the steps before it
Pick = tuple[_Node, Path, list[Clique]]  # the clique that comes first, the way to it, and barred prefixes


class CliqueTree:
    def __init__(self, parents: Mapping[str, Clique], required: Mapping[str, Set[str]] | None = None) -> None:
        self._orders = LinearOrders(required or dict.fromkeys(parents, frozenset()))
        self._ways = self._orders.count if required else _free_ways
        self._picks: dict[tuple[_Node, Clique], tuple[list[Pick], list[int]]] = {}
        nodes = _clique_tree(parents)
        self._root = nodes[0]
        for node in nodes:
            if node.below:
                _hand_down(node)
        for node in reversed(nodes):
            self._count(node)
        self.count = self._root.counts[self._root.separator]

    def _count(self, node: _Node) -> None:
        check_time()
        ways, counts = self._ways, node.counts
        for separator, children in node.below.items():
            for child in children:
                node.alone *= child.counts[separator]
        for start in counts:
            counts[start] = ways(node.clique, start) * node.alone
        # A count is whole once the larger separators have added theirs.
        for separator in sorted(node.below, key=len, reverse=True):
            check_time()
            for child in node.below[separator]:
                own = child.counts[separator]
                for start in filter(separator.__gt__, child.counts):
                    counts[start] += (
                        counts[separator] // own * (child.counts[start] - ways(separator, start) * own)
                    )

    def sample(self, rng: Random) -> list[str]:
        """A topological order of a uniformly drawn orientation."""
        order: list[str] = []
        entered = set()
        jobs = [(self._root, self._root.separator)]
        while jobs:
            node, start = jobs.pop()
            picks, totals = self._choices(node, start)
            node, path, barred = picks[bisect(totals, rng.randrange(totals[-1]))]
            order += self._order(node.clique - start, [prefix - start for prefix in barred], rng)
            above = []
            while path:
                parent, child, path = path
                entered.add(child)
                above.append((parent, child.separator))
            jobs += reversed(above)
            jobs += [(c, s) for s, children in node.below.items() for c in children if c not in entered]
        return order

    def _order(self, some: Clique, barred: list[Clique], rng: Random) -> list[str]:
        while True:
            check_time()
            order = self._orders.sample(some, rng)
            if not any(prefix.issuperset(order[: len(prefix)]) for prefix in barred):
                return order

    def _choices(self, node: _Node, start: Clique) -> tuple[list[Pick], list[int]]:
        if (node, start) not in self._picks:
            picks, weights = zip(*self._weighed(node, start), strict=True)
            self._picks[node, start] = list(picks), list(accumulate(weights))
        return self._picks[node, start]

    def _weighed(self, top: _Node, start: Clique) -> Iterator[tuple[Pick, int]]:
        """Each clique that can come next, and the number of orientations that are its to draw."""
        todo: list[tuple[Pick, int]] = [((top, None, []), 1)]
        for (node, path, barred), outside in todo:
            check_time()
            yield (node, path, barred), outside * node.alone * self._unbarred(node.clique, start, barred)
            for separator, children in node.below.items():
                if start < separator:
                    still = [prefix for prefix in barred if prefix < separator] + [separator]
                    for child in children:
                        others = node.counts[separator] // child.counts[separator]
                        todo.append(((child, (node, child, path), still), outside * others))

    def _unbarred(self, clique: Clique, start: Clique, barred: list[Clique]) -> int:
        """The orders of the clique that begin with `start`, but with none of the nested `barred` sets."""
        firsts: dict[Clique, int] = {}
        for prefix in (*barred, clique):
            earlier = sum(count * self._ways(prefix, first) for first, count in firsts.items())
            possible = self._ways(clique, prefix) > 0
            firsts[prefix] = self._ways(prefix, start) - earlier if possible else 0
        return firsts[clique]


def _free_ways(clique: Clique, start: Clique) -> int:
    return factorial(len(clique) - len(start))


def _clique_tree(parents: Mapping[str, Clique]) -> list[_Node]:
    """The maximal cliques, each after its parent."""
    nodes: list[_Node] = []
    home: dict[str, int] = {}
    for v, own in parents.items():
        check_time()
        if own:
            number = max(map(home.__getitem__, own))
            if len(own) == len(nodes[number].clique):
                nodes[number].clique = own | {v}
                home[v] = number
                continue
        node = _Node(own, own | {v})
        if own:
            nodes[number].below.setdefault(own, []).append(node)
        home[v] = len(nodes)
        nodes.append(node)
    return nodes


def _hand_down(node: _Node) -> None:
    """Tells the children which starts are needed."""
    for separator in node.below:
        node.counts[separator] = 0
    for separator, children in node.below.items():
        check_time()
        for start in filter(separator.__gt__, node.counts):
            for child in children:
                child.counts[start] = 0
