"""Recursion with a memory and without a limit on its depth."""

from collections.abc import Callable, Generator
from typing import TypeVar

from sepsolve.clock import check_time

K = TypeVar("K")
V = TypeVar("V")


class Recursion(dict[K, V]):
    """The values of `rule`, worked out on demand. To call itself, the rule yields the argument."""

    def __init__(self, rule: Callable[[K], Generator[K, V, V]]) -> None:
        self.rule = rule

    def __missing__(self, key: K) -> V:
        calls: list[tuple[K, Generator[K, V, V]]] = [(key, self.rule(key))]
        value = None
        while calls:
            try:
                wanted = calls[-1][1].send(value)  # type: ignore[arg-type]
            except StopIteration as end:
                value = self[calls.pop()[0]] = end.value
            else:
                value = self.get(wanted)
                if value is None:
                    check_time()
                    calls.append((wanted, self.rule(wanted)))
        return self[key]
