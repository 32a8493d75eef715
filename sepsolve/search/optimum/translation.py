"""A problem as the kernel's arrays."""

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import chain, combinations, product

from sepsolve.clock import check_time
from sepsolve.graphs import axioms
from sepsolve.graphs.classes import ADMG, MAG, PATH_DIAGRAM, GraphClass
from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge
from sepsolve.logic.atoms import (
    Adjacent,
    Ancestor,
    HasEdge,
    Independent,
    Inseparable,
    MaxEdges,
    MaxParents,
    Tiers,
)
from sepsolve.logic.formulas import And, Formula, Not, Or
from sepsolve.logic.problem import Problem
from sepsolve.search.optimum import layout as at
from sepsolve.search.optimum.costs import Costs, atom_of, elementary
from sepsolve.subsets import subsets

MOST_VARIABLES = 62  # a set of them is one word
MOST_TO_SPELL_OUT = 12  # observed variables, where `inseparable` stands for every dependence of a pair
MOST_WEIGHTS = 1 << 24
RELATION = {ARROW: at.CHILDREN, ARC: at.SPOUSES, LINE: at.NEIGHBOURS}
RULE = {
    axioms.no_directed_cycle: at.NO_CYCLE,
    axioms.no_arrow_on_a_cycle: at.NO_MIXED_CYCLE,
    axioms.no_arrow_inside_lines: at.NO_ARROW_IN_LINES,
    axioms.no_arc_to_an_ancestor: at.NO_ARC_TO_ANCESTOR,
    axioms.no_arrowhead_at_a_line: at.NO_HEAD_AT_LINE,
    axioms.maximal: at.MAXIMAL,
    axioms.transitive: at.TRANSITIVE,
}
Instruction = tuple[int, int, int, int]
Code = list[Instruction]  # in postfix order


class Translation:
    """No graph costs less than `scale` times what the kernel says.

    If `faithful`, the kernel tests every line. Otherwise it takes the atoms that it cannot test to be met.
    """

    def __init__(self, hard: Problem, costs: Costs) -> None:
        self.problem, self.faithful = hard, True
        self.number = {v: i for i, v in enumerate(hard.frame.variables)}
        self.scale = sum(costs.weights) // (at.HARD // 2) + 1
        terms = [(atom_of(f), at.HARD) for line in hard.lines for f in line.formula.conjuncts()]
        terms += [(a, w // self.scale) for a, w in zip(costs.atoms, costs.weights, strict=True) if w]
        self.graph_class = _searched(hard, [atom for (atom, _), _ in terms])
        absent = {atom for (atom, wanted), weight in terms if weight == at.HARD and not wanted}
        self.edges = [
            e for e in self.graph_class.edges_among(hard.frame.variables) if HasEdge(e) not in absent
        ]
        self.cases: dict[tuple[int, int], int] = {}  # a source and a given set
        self._sets: dict[tuple[str, ...], int] = {}
        self.weights: Counter[tuple[int, int, int]] = Counter()  # whether y is connected, y, and the case
        self.program: list[int] = []
        for (atom, wanted), weight in terms:
            check_time()
            if isinstance(atom, Independent) and elementary(atom):
                key = int(wanted), *self._place(atom.xs[0], atom.ys[0], atom.given)
                self.weights[key] = min(at.HARD, self.weights[key] + weight)
            else:
                *inner, last = self._code(atom, wanted)
                self.program += [*chain.from_iterable((*each, -1) for each in inner), *last, weight]

    def task(self) -> at.Task:
        n, words = len(self.number), len(self.cases) // at.WORD + 1
        sources, given, stated = _zeros(n * words), _zeros(n * words), _zeros(2 * n * words)
        weights, floors = _zeros(2 * n * words * at.WORD), _zeros(n * n)
        for (x, members), case in self.cases.items():
            check_time()
            word, bit = divmod(case, at.WORD)
            sources[x * words + word] |= 1 << bit
            for v in range(members.bit_length()):
                given[v * words + word] |= (members >> v & 1) << bit
        source_of = _flat(x for x, _ in self.cases)
        dependences: dict[int, list[int]] = {}
        for (connected, y, case), weight in self.weights.items():
            row = (connected * n + y) * words
            stated[row + case // at.WORD] |= 1 << case % at.WORD
            weights[row * at.WORD + case] = weight
            if not connected:
                dependences.setdefault(source_of[case] * n + y, []).append(weight)
        for pair, some in dependences.items():
            floors[pair] = min(some) if len(some) << 2 == 1 << n else 0
        edges = _flat(chain.from_iterable(map(self._numbered, self.edges)))
        sizes = _flat([n, words, len(self.edges), len(self.program) // 5, self._rules()])
        return at.Task(sizes, edges, sources, given, source_of, stated, weights, floors, _flat(self.program))

    def _rules(self) -> int:
        graph_class, problem = self.graph_class, self.problem
        return (
            sum(RULE[axiom] for axiom in graph_class.axioms)
            + at.SIGMA * (problem.separation == "sigma" and graph_class.cyclic)
            + at.LINES * (LINE in graph_class.kinds)
            + at.SEPARABLE * (graph_class.maximal and not problem.frame.latent)
        )

    def _numbered(self, edge: Edge) -> tuple[int, int, int]:
        return RELATION[edge[1]], self.number[edge[0]], self.number[edge[2]]

    def _place(self, x: str, y: str, given: tuple[str, ...]) -> tuple[int, int]:
        """The target and the case of a statement. Its source is the earlier variable."""
        if given not in self._sets:
            self._sets[given] = sum(1 << self.number[v] for v in given)
        source, target = sorted((self.number[x], self.number[y]))
        return target, self.cases.setdefault((source, self._sets[given]), len(self.cases))

    def _code(self, formula: Formula, wanted: bool) -> Code:
        """Instructions that tell whether the formula can have the wanted value."""
        number, problem = self.number, self.problem
        match formula:
            case Not(part):
                return self._code(part, not wanted)
            case And(parts) | Or(parts):
                needed = len(parts) if isinstance(formula, And) == wanted else 1
                return _at_least(needed, (self._code(part, wanted) for part in parts))
            case Independent(xs, ys, given):
                places = (self._place(x, y, given) for x, y in product(xs, ys))
                return _at_most(0, ((at.CONNECTED, *place) for place in places), wanted)
            case HasEdge(edge):
                return [(*self._numbered(edge), wanted)]
            case Inseparable(a, b) if (
                not problem.maximal and len(problem.frame.observed) <= MOST_TO_SPELL_OUT
            ):
                sets = subsets([v for v in problem.frame.observed if v not in (a, b)])
                return self._code(Or(tuple(Independent((a,), (b,), given) for given in sets)), not wanted)
            case Adjacent(a, b) | Inseparable(a, b) if problem.maximal or isinstance(formula, Adjacent):
                return _at_most(0, map(self._numbered, self.graph_class.edges_between(a, b)), not wanted)
            case Ancestor(a, b):
                return [(at.DESCENDANTS, number[a], number[b], wanted)]
            case Tiers(tiers):
                path = at.POSTERIOR if LINE in self.graph_class.kinds else at.DESCENDANTS
                pairs = (pair for early, late in combinations(tiers, 2) for pair in product(late, early))
                return _at_most(0, ((path, number[a], number[b]) for a, b in pairs), wanted)
            case MaxEdges(limit):
                return _at_most(limit, map(self._numbered, self.edges), wanted)
            case MaxParents(limit):
                into = ([(at.PARENTS, v, w) for w in number.values()] for v in number.values())
                return _at_least(
                    len(number) if wanted else 1, (_at_most(limit, some, wanted) for some in into)
                )
        self.faithful = False
        return _at_least(0, [])


def translate(hard: Problem, costs: Costs) -> Translation | None:
    """None if the problem is too large for the kernel."""
    if not 1 < (n := len(hard.frame.variables)) <= MOST_VARIABLES:
        return None
    translation = Translation(hard, costs)
    return translation if n * len(translation.cases) <= MOST_WEIGHTS else None


def _searched(problem: Problem, atoms: list[Formula]) -> GraphClass:
    """MAGs are fewer, and serve if every graph of the class has one that no line can tell from it."""
    kept: tuple[type, ...] = (Independent, Ancestor, Tiers)
    if problem.graph_class is PATH_DIAGRAM and problem.separation == "sigma":
        kept = (Independent,)
    elif problem.graph_class is not ADMG:
        return problem.graph_class
    return MAG if all(isinstance(atom, kept) for atom in atoms) else problem.graph_class


def _at_least(needed: int, parts: Iterable[Code]) -> Code:
    codes = list(parts)
    return [*chain.from_iterable(codes), (at.AT_LEAST, needed, len(codes), 0)]


def _at_most(limit: int, features: Iterable[tuple[int, int, int]], wanted: bool) -> Code:
    parts = [[(*feature, int(not wanted))] for feature in features]
    return _at_least(len(parts) - limit if wanted else limit + 1, parts)


def _flat(numbers: Iterable[int]) -> "array[int]":
    return array("q", numbers)


def _zeros(size: int) -> "array[int]":
    return array("Q", bytes(8 * size))
