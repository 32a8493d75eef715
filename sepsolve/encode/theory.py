"""A circuit whose parts have names, so that a certificate can speak of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from sepsolve.encode.circuit import TRUE, Circuit, Walks
from sepsolve.encode.difference import AnyStatement
from sepsolve.graphs.edges import spell, spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import Table
from sepsolve.graphs.walks import Steps
from sepsolve.graphs.world import World

Instance = tuple[str, ...]  # a law, and the variables that it is applied to


class Theory(Circuit):
    """Named inputs, named walks, and laws: what is true of any variables in every graph."""

    def __init__(self, variables: Sequence[str]) -> None:
        super().__init__()
        self.variables = tuple(variables)
        self.inputs: dict[str, int] = {"true": TRUE}
        self.walks: dict[str, Walks] = {}
        self.laws: dict[str, Callable[..., int]] = {}
        self.stated: dict[Instance, int] = {}
        self.numbering: set[int] = set()  # laws and lines without which later walks would get other names
        self._namesakes: Counter[str] = Counter()
        self._numbered = 0

    def input(self, name: str) -> int:
        self.inputs[name] = variable = self.variable()
        return variable

    def reach(
        self, table: Table, steps: Steps[int], start: Mapping[str, int], given: Mapping[str, int]
    ) -> Callable[[str], int]:
        name = f"{table.name} from {spell_all(start)}"
        self._namesakes[name] += 1
        self._numbered += 1
        self.walks[f"{name} #{self._namesakes[name]}"] = walks = Walks(table, steps, start, given)
        return partial(self._arrival, walks)

    def built(self, build: Callable[..., int], *parts: object) -> int:
        """The literal of a law or a line, which is noted if it was the first to need a numbered walk."""
        numbered = self._numbered
        literal = build(*parts)
        if self._numbered > numbered:
            self.numbering.add(literal)
        return literal

    def admits(self, instance: Instance) -> bool:
        return False

    def state(self, instance: Instance) -> int:
        if instance not in self.stated:
            law, *variables = instance
            self.stated[instance] = literal = self.built(self.laws[law], *variables)
            self.add(literal)
        return self.stated[instance]

    def at_stake(self, holds: Callable[[int], bool]) -> Iterable[Instance]:
        """The instances that could fail where these inputs hold."""
        return ()


class Comparison(Theory):
    """`differs` holds for the statements that are separations in just one of two graphs.

    Stored certificates of version 1 refute it.
    """

    def __init__(self, first: Graph, second: Graph, separation: str) -> None:
        super().__init__(first.observed)
        statement = AnyStatement(self, first.observed)
        self.inputs.update(_roles(statement))
        one, other = (
            statement.connected(World(self, graph, dict.fromkeys(graph.under(separation).edges, TRUE)))
            for graph in (first, second)
        )
        self.differs = self.any([self.all([one, -other]), self.all([-one, other])])


def _roles(statement: AnyStatement) -> Iterator[tuple[str, int]]:
    for role, chosen in {"left": statement.xs, "right": statement.ys, "given": statement.given}.items():
        yield from ((f"{role} {spell(v)}", variable) for v, variable in chosen.items())
