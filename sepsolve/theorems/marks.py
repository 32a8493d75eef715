"""A graph of end marks, as the algorithms on ancestral graphs work with it."""

from collections.abc import Iterable

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge


class Marks:
    """For each variable: its neighbours, those whose edge has an arrowhead at it, and its parents."""

    def __init__(self, variables: Iterable[str], edges: Iterable[Edge]) -> None:
        check_time()
        self.near: dict[str, set[str]] = {v: set() for v in variables}
        self.heads: dict[str, set[str]] = {v: set() for v in self.near}
        self.parents: dict[str, set[str]] = {v: set() for v in self.near}
        check_time()
        for a, kind, b in edges:
            self.near[a].add(b)
            self.near[b].add(a)
            if kind != LINE:
                self.heads[b].add(a)
            if kind == ARROW:
                self.parents[b].add(a)
            elif kind == ARC:
                self.heads[a].add(b)

    def unshielded(self, v: str) -> set[str]:
        """The variables that form an unshielded collider at v with some other."""
        heads, near = self.heads[v], self.near
        others = len(heads) - 1
        return {a for a in heads if len(heads & near[a]) < others} if others > 0 else set()

    def discriminating(self, b: str, c: str) -> list[str]:
        """The parents q of c such that a path `x *-> ... <-> q <-* b - c` discriminates b.

        On such a path x is apart from c, and all from x to b, both excluded, are colliders and parents of c.
        """
        heads, parents, near = self.heads, self.parents[c], self.near[c]
        found = []
        for q in parents & self.near[b]:
            if b in heads[q]:
                queue, seen = [q], {q, b}
                for v in queue:
                    if len(heads[v] - near) > (c in heads[v]):
                        found.append(q)
                        break
                    more = [w for w in heads[v] & parents if v in heads[w] and w not in seen]
                    seen.update(more)
                    queue += more
        return found
