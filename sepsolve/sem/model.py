"""Linear structural equation models: X = B X + e, where e has the covariance matrix Omega."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from flint import fmpq, fmpq_mat

from sepsolve.clock import check_time
from sepsolve.display import Displayed
from sepsolve.errors import InputError
from sepsolve.formats.files import read_text, source_name
from sepsolve.formats.graph_json import to_json
from sepsolve.formats.recognition import format_of
from sepsolve.graphs.edges import ARROW, BACK, Edge, Names, checked_edge, edge, names, spell, spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.language.values import Parameter, parse_parameter, parse_values, spell_parameter
from sepsolve.sem.covariance import Covariance
from sepsolve.sem.diagrams import as_diagram, components, correlated, partners
from sepsolve.sem.exact import Symmetric, fraction, indefinite_at, matrix, rational, solved

if TYPE_CHECKING:
    from sepsolve.sem.treks import Trek


class Block(NamedTuple):
    """Variables that are solved for together, and the inverse of their part of I - B."""

    variables: tuple[str, ...]
    inverse: fmpq_mat


class LinearModel(Displayed):
    """A graph with a rational number for each parameter.

    An arrow has a coefficient, `<->` and `--` have a covariance, and a variable has its error's variance.
    Give them in the text, as in `LinearModel("X -> Y = 1/2; Y = 3")`, or as `values={"X -> Y": 0.5}`.
    Other edges take `fill`, and other variances are 1; with `fill="random"` both are drawn from `seed`.
    `source` names the text in messages.
    """

    def __init__(
        self,
        graph: object,
        values: Mapping[Any, object] | None = None,
        fill: object = None,
        seed: int = 0,
        source: str | None = None,
    ) -> None:
        if isinstance(graph, PathLike) and has_values(text := read_text(graph), source_name(graph)):
            graph, source = text, source_name(graph)
        given: dict[Parameter, fmpq] = {}
        if isinstance(graph, str) and has_values(graph, source):
            graph, given = parse_values(graph, rational, source)
        self.graph = as_diagram(graph)
        given |= {self._parameter(key): rational(value) for key, value in (values or {}).items()}
        self.values = self._defaults(fill, seed) | given
        if missing := [e for e in self.graph.edges if e not in self.values]:
            shown = spell_parameter(missing[0])
            raise InputError(f"{shown} has no value; write {shown} = 1/2, or give a fill for all such edges")
        if (v := indefinite_at(self.errors)) is not None:
            raise InputError(
                "the covariance matrix of the errors is not positive definite:"
                f" the variance of {spell(v)} is too small for its covariances"
            )
        self.blocks = [self._block(members) for members in components(self.graph, [ARROW])]

    def _parameter(self, key: Any) -> Parameter:
        if isinstance(key, tuple) and len(key) == 3:
            found: Parameter = checked_edge(*key)
        else:
            found = str(key) if str(key) in self.graph.steps else parse_parameter(str(key))
        if isinstance(found, str):
            self.graph.check_known([found])
        elif found not in self._edges:
            raise InputError(f"the graph has no edge {spell_parameter(found)}")
        return found

    @cached_property
    def _edges(self) -> frozenset[Edge]:
        return frozenset(self.graph.edges)

    def _defaults(self, fill: object, seed: int) -> dict[Parameter, fmpq]:
        if fill == "random":
            return random_values(self.graph, Random(seed))
        defaults: dict[Parameter, fmpq] = dict.fromkeys(self.graph.variables, fmpq(1))
        return defaults if fill is None else defaults | dict.fromkeys(self.graph.edges, rational(fill))

    def _block(self, members: tuple[str, ...]) -> Block:
        rows = ([int(a == b) - self.values.get((a, ARROW, b), fmpq(0)) for a in members] for b in members)
        try:
            return Block(members, solved(matrix(rows, len(members))))
        except ZeroDivisionError:
            raise InputError(
                f"I - B is singular: the equations of {spell_all(members)} have no unique solution"
            ) from None

    def __getitem__(self, parameter: object) -> Fraction:
        """`model["X -> Y"]` is a coefficient, and `model["Y"]` the variance of an error."""
        return fraction(self.values[self._parameter(parameter)])

    @cached_property
    def errors(self) -> Symmetric:
        """Omega."""
        entries = {v: {v: self.values[v]} for v in self.graph.variables}
        for a, kind, b in correlated(self.graph):
            entries[a][b] = entries[b][a] = self.values[a, kind, b]
        return entries

    def covariance(self, variables: Names | None = None) -> Covariance:
        """The implied covariance of the observed variables, or of those named, given the selected ones."""
        wanted = self.graph.observed if variables is None else names(variables)
        self.graph.check_observed(v for v in wanted if v not in self.graph.latent)
        every = wanted + self.graph.selected
        rows = self.covariances_with(every)
        joint = Covariance.trusted(every, [rows[v].entries() for v in every])
        return joint.over(wanted, self.graph.selected) if self.graph.selected else joint

    def covariances_with(self, some: Sequence[str]) -> dict[str, fmpq_mat]:
        """Each variable's row of (I - B)^-1 Omega (I - B)^-T, in these columns and before any selection."""
        zero = fmpq_mat(1, len(some))
        units = {v: fmpq_mat(zero) for v in some}
        for column, v in enumerate(some):
            units[v][0, column] = 1
        effects = self._solve(dict.fromkeys(self.graph.variables, zero) | units, ARROW)
        shocks = {v: sum((effects[w] * c for w, c in row.items()), zero) for v, row in self.errors.items()}
        return self._solve(shocks, BACK)

    def _solve(self, rows: Mapping[str, fmpq_mat], step: str) -> dict[str, fmpq_mat]:
        """(I - B)^-1 times `rows` if each variable draws on its parents (BACK), else the transpose's."""
        solved: dict[str, fmpq_mat] = {}
        for members, inverse in self.blocks if step == BACK else reversed(self.blocks):
            check_time()
            inputs = []
            for v in members:
                earlier = (w for w in self.graph.neighbours(v, step) if w in solved)
                inputs.append(sum((solved[w] * self.values[edge(v, step, w)] for w in earlier), rows[v]))
            if len(members) > 1:
                stacked = fmpq_mat([row.entries() for row in inputs])
                mixed = (inverse if step == BACK else inverse.transpose()) * stacked
                inputs = [fmpq_mat([row]) for row in mixed.tolist()]
            solved.update(zip(members, inputs, strict=True))
        return solved

    def partial_covariance(self, x: str, y: str, given: Names = ()) -> Fraction:
        return self.covariance([x, y, *names(given)]).partial_covariance(x, y, given)

    def partial_correlation(self, x: str, y: str, given: Names = ()) -> float:
        return self.covariance([x, y, *names(given)]).partial_correlation(x, y, given)

    def treks(self, x: str, y: str) -> Iterator["Trek"]:
        """The treks between x and y in an acyclic graph. Their values add up to the covariance."""
        from sepsolve.sem.treks import treks

        return treks(self, str(x), str(y))

    def simulate(self, n: int, seed: int = 0) -> Any:
        """A numpy array of `n` Gaussian draws, with a column for each of `graph.observed`."""
        from sepsolve.sem.simulation import simulate

        return simulate(self, n, seed)

    def to_json(self) -> dict[str, Any]:
        """Numbers are text, such as "1/2", to stay exact."""
        return {
            "graph": to_json(self.graph),
            "edges": [[*e, str(self.values[e])] for e in self.graph.edges],
            "variances": {v: str(self.values[v]) for v in self.graph.variables},
        }

    def lines(self) -> list[str]:
        """The model as text that `LinearModel` reads."""
        head = self.graph.variant(()).lines()
        parameters: list[Parameter] = [*self.graph.edges, *self.graph.variables]
        return head + [f"{spell_parameter(p)} = {self.values[p]}" for p in parameters]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return f"LinearModel({'; '.join(self.lines())!r})"


def has_values(text: str, source: str | None) -> bool:
    return "=" in text and format_of(text, source) == "text"


def random_values(graph: Graph, rng: Random, grain: int = 10) -> dict[Parameter, fmpq]:
    """No value is zero. I - B on each cycle, and Omega, are diagonally dominant, so the model is valid."""

    def draw(rivals: int) -> fmpq:
        return fmpq(rng.choice((-1, 1)) * rng.randrange(1, grain), grain * max(1, rivals))

    values: dict[Parameter, fmpq] = {v: 1 + fmpq(rng.randrange(grain), grain) for v in graph.variables}
    degree = {v: len(partners(graph, v)) for v in graph.variables}
    loops = {v: sum(graph.rank[w] == graph.rank[v] for w in graph.neighbours(v, BACK)) for v in degree}
    for a, kind, b in graph.edges:
        values[a, kind, b] = draw(loops[b] if kind == ARROW else max(degree[a], degree[b]))
    return values
