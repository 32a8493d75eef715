"""Conflicts in which a walk is demanded, and every way that it could take is closed.

Any variable might serve as a go-between, so such a conflict has a line or two for each of them.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from sepsolve.clock import check_time
from sepsolve.encode.plain import Encoding
from sepsolve.graphs.edges import REVERSED, Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.separators import minimal_separator
from sepsolve.graphs.tables import CONNECTING, along
from sepsolve.graphs.walks import Trace
from sepsolve.logic.atoms import Adjacent, HasEdge, Independent
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.deductions import colliders, excluded
from sepsolve.search.demands import SOURCE_GRAPH
from sepsolve.search.finder import Finder
from sepsolve.search.refiner import OutOfEffort, Refiner
from sepsolve.search.requirements import Requirements
from sepsolve.search.statements import Statements
from sepsolve.shrinking import shrink

EFFORT = 50_000  # for one test
Side = tuple[str, str]  # a variable, and a step that leaves it


def cut_off(finder: Finder, core: list[Line]) -> list[Line]:
    """After the finder has failed with this core: lines that clash whatever edges they leave possible."""
    problem, candidates = finder.problem, list(finder.edges)
    core = _narrowest(finder) or core
    walks_alone = is_cut_off(problem, core, candidates)

    def clash(lines: list[Line], edges: list[Edge]) -> bool:
        return is_cut_off(problem, lines, edges, axioms=not walks_alone)

    core = shrink(core, lambda fewer: clash(fewer, candidates))
    every = list(filter(finder.requirements.allows, problem.graph_class.edges_among(problem.frame.variables)))

    def barred_by(sides: Collection[Side]) -> Iterator[Edge]:
        shut = (e for e in every if e[:2] in sides or (e[2], REVERSED[e[1]]) in sides)
        return (e for e in shut if e not in finder.edges)

    def still(sides: list[Side]) -> bool:
        barred = set(barred_by(set(sides)))
        return clash(core, [e for e in every if e not in barred])

    barred = list(barred_by(set(shrink(_sides(finder, core), still))))
    return _covering(finder.requirements, core, barred)


def with_all_reasons(finder: Finder, core: list[Line], source: Graph) -> list[Line]:
    """The core, and why each edge that is no candidate is absent. Separable pairs share lines."""
    problem, read = finder.problem, source.under(finder.problem.separation)
    lines, apart = dict.fromkeys(core), set[frozenset[str]]()
    for edge in problem.graph_class.edges_among(problem.frame.variables):
        a, _, b = edge
        if edge in finder.edges or frozenset((a, b)) in apart:
            continue
        check_time()
        if {a, b} <= set(source.observed) and (given := minimal_separator(read, a, b)) is not None:
            reached = {a, *given, *Trace(CONNECTING, read.steps, [a], {*given, *source.selected}).arrived}
            others = tuple(v for v in source.observed if v not in reached and frozenset((a, v)) not in apart)
            apart.update(frozenset((a, v)) for v in others)
            lines[Line(Independent((a,), others, given), SOURCE_GRAPH)] = None
        else:
            lines |= dict.fromkeys(_reason(finder.requirements, edge))
    return list(lines)


def is_cut_off(problem: Problem, lines: Sequence[Line], edges: list[Edge], axioms: bool = False) -> bool:
    """Whether the lines are soon seen to fail on these edges. Independences count by their colliders only."""
    encoding, statements = Encoding(problem, edges), Statements(problem.frame.variables, lines)
    refiner, world = Refiner(encoding.definitions), encoding.world
    for deduction in colliders(statements, edges):
        encoding.circuit.add(*(option.value(world) for option in deduction.options))
    if axioms:
        encoding.require_axioms()
    formulas = (line.formula for line in lines if axioms or not isinstance(line.formula, Independent))
    wanted = [formula.value(world) for formula in formulas]
    refiner.load()
    refiner.solver.prefer(list(encoding.edges.values()))
    with suppress(OutOfEffort):
        return not refiner.solve(wanted, effort=EFFORT)
    return False


def _narrowest(finder: Finder) -> list[Line]:
    """Of the dependences that fail even with every candidate edge, one whose walks stay nearest home."""
    problem = finder.problem
    most = problem.frame.variant(finder.edges).under(problem.separation)

    def reach(formula: Formula) -> int:
        atom = ~formula
        assert isinstance(atom, Independent)
        return min(len(Trace(CONNECTING, most.steps, end, atom.given).entered) for end in (atom.xs, atom.ys))

    failing = (fact for fact in finder.requirements.statements.broken(problem.frame, most, 2))
    return [line for _, line in sorted(failing, key=lambda fact: reach(fact[0]))[:1]]


def _sides(finder: Finder, core: list[Line]) -> list[Side]:
    """The farthest from the core come first."""
    frame = finder.problem.frame
    named = dict.fromkeys(v for line in core for v in line.formula.names())
    near = Trace(along(*REVERSED), frame.variant(finder.edges).steps, named).entered
    order = dict.fromkeys(chain((v for v, _ in near), frame.variables))
    steps = [step for step in REVERSED if {step, REVERSED[step]} & set(finder.problem.graph_class.kinds)]
    return [(v, step) for v in reversed(order) for step in steps]


def _covering(requirements: Requirements, core: list[Line], barred: list[Edge]) -> list[Line]:
    """The core, and few more lines that rule out all these edges."""
    variables = requirements.problem.frame.variables
    reasons = {edge: _reason(requirements, edge) for edge in barred}
    lines = dict.fromkeys(chain(core, *reasons.values()))
    for line in [line for line in lines if line not in core]:
        rest = Statements(variables, (other for other in lines if other is not line))
        others = {e: [why for _, why in excluded(rest, e)] for e, some in reasons.items() if line in some}
        if all(others.values()):
            reasons |= others
            del lines[line]
    return list(lines)


def _reason(requirements: Requirements, edge: Edge) -> list[Line]:
    problem, statements, (a, _, b) = requirements.problem, requirements.statements, edge
    if facts := excluded(statements, edge):
        return [line for _, line in facts]
    if problem.like and requirements.likeness and not requirements.likeness.may_join(a, b):
        given = minimal_separator(problem.like, a, b, problem.separation) or ()
        return [Line(Independent((a,), (b,), given), SOURCE_GRAPH)]
    denials = Not(HasEdge(edge)), Not(Adjacent(a, b)), Not(Adjacent(b, a))
    return [next(line for formula, line in statements.rest if formula in denials)]
