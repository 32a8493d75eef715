"""Strong components. Small jobs need them too, and importing networkx would double their time."""

from collections.abc import Container, Iterable
from typing import Any

from sepsolve.clock import check_time
from sepsolve.graphs.edges import REVERSED
from sepsolve.graphs.walks import Steps


def strong_components(steps: Steps[Any], kinds: Iterable[str]) -> dict[str, int]:
    """A number for each vertex, shared where paths along `kinds` lead both ways. No path lowers it."""
    forward = set(kinds)
    finished = [v for tree in _finishing_order(steps, steps, forward) for v in tree]
    trees = _finishing_order(steps, reversed(finished), {REVERSED[kind] for kind in forward})
    return {v: number for number, tree in enumerate(trees) for v in tree}


def _finishing_order(steps: Steps[Any], roots: Iterable[str], allowed: Container[str]) -> list[list[str]]:
    check_time()
    seen: set[str] = set()
    trees = []
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        stack, tree = [(root, iter(steps[root]))], []
        while stack:
            for step, w, _ in stack[-1][1]:
                if step in allowed and w not in seen:
                    seen.add(w)
                    stack.append((w, iter(steps[w])))
                    break
            else:
                tree.append(stack.pop()[0])
        trees.append(tree)
    return trees
