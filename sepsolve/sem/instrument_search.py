"""The search for an instrument that needs more than ancestors to be given, which only cycles bring about."""

from collections.abc import Sequence

from sepsolve.encode.circuit import TRUE, Circuit
from sepsolve.encode.definitions import Definitions
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import CONNECTING
from sepsolve.graphs.world import World
from sepsolve.search.refiner import Refiner
from sepsolve.shrinking import shrink


def search(cut: Graph, x: str, y: str, allowed: Sequence[str]) -> tuple[str, tuple[str, ...]] | None:
    """A variable and a set, all `allowed`, given which it is connected to x but not to y."""
    circuit = Circuit()
    start, given = ({v: circuit.variable() for v in allowed} for _ in range(2))
    for v in allowed:
        circuit.add(-start[v], -given[v])
    steps = World(circuit, cut, dict.fromkeys(cut.edges, TRUE)).steps
    arrives = circuit.reach(CONNECTING, steps, start, given | dict.fromkeys(cut.selected, TRUE))
    if not (valuation := Refiner(Definitions(circuit), plain=True).solve([arrives(x), -arrives(y)])):
        return None
    sources, some = ([v for v in allowed if valuation.holds(chosen[v])] for chosen in (start, given))
    walk = cut.connection(sources, x, some)
    assert walk is not None
    z = walk.steps[0][0]
    return z, tuple(shrink(some, lambda fewer: cut.separated(z, y, fewer) and not cut.separated(z, x, fewer)))
