"""A circuit whose parts have names, so that a certificate can speak of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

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
        self._introduced: dict[str, int] = {}  # for some walks, the law or line that first needed them
        self._namesakes: Counter[str] = Counter()
        self._numbered: set[str] = set()

    def input(self, name: str) -> int:
        self.inputs[name] = variable = self.variable()
        return variable

    def reach(
        self, table: Table, steps: Steps[int], start: Mapping[str, int], given: Mapping[str, int]
    ) -> Callable[[str], int]:
        name = f"{table.name} from {spell_all(start)}"
        self._namesakes[name] += 1
        self._numbered.add(name := f"{name} #{self._namesakes[name]}")
        self.walks[name] = walks = Walks(table, steps, start, given)
        return partial(self._arrival, walks)

    def built(self, build: Callable[..., int], *parts: object) -> int:
        """The literal of a law or a line."""
        known = len(self.walks)
        literal = build(*parts)
        self._introduced |= dict.fromkeys(islice(reversed(self.walks), len(self.walks) - known), literal)
        return literal

    def needed(self, clauses: Sequence[Sequence[int]]) -> set[int]:
        """The laws and lines that the clauses assert, and those that their walks need to keep their names."""
        used = self.behind(clauses) - {TRUE}
        return {clause[0] for clause in clauses if len(clause) == 1} | {
            literal
            for name, literal in self._introduced.items()
            if name in self._numbered or not used.isdisjoint(self.walks[name].variables.values())
        }

    def behind(self, clauses: Iterable[Sequence[int]]) -> set[int]:
        """The variables of the clauses, and those that define their gates."""
        used = {abs(literal) for clause in clauses for literal in clause}
        for gate in reversed(self.gates):
            if gate in used:
                used.update(map(abs, self.gates[gate]))
        return used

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
