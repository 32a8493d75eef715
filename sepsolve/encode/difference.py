"""One formula for "some statement tells these two worlds apart"."""

from collections.abc import Callable

from sepsolve.encode.circuit import TRUE, Circuit
from sepsolve.graphs.tables import CONNECTING
from sepsolve.graphs.world import World


class AnyStatement:
    """A statement whose two sides and given set are variables of the solver."""

    def __init__(self, circuit: Circuit, observed: tuple[str, ...]) -> None:
        self.circuit = circuit
        self.xs, self.ys, self.given = ({v: circuit.variable() for v in observed} for _ in range(3))
        for v in observed:
            circuit.add(-self.xs[v], -self.ys[v])
            circuit.add(-self.xs[v], -self.given[v])
            circuit.add(-self.ys[v], -self.given[v])

    def connected(self, world: World[int]) -> int:
        given = self.given | dict.fromkeys(world.frame.selected, TRUE)
        arrives = self.circuit.reach(CONNECTING, world.connecting_steps, self.xs, given)
        return self.circuit.any([self.circuit.all([chosen, arrives(y)]) for y, chosen in self.ys.items()])

    def read(self, holds: Callable[[int], bool]) -> tuple[tuple[str, ...], ...]:
        return tuple(
            tuple(v for v, on in part.items() if holds(on)) for part in (self.xs, self.ys, self.given)
        )
