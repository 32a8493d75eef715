"""The part of a report that says what was asked, and on what assumptions."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sepsolve.graphs.edges import ARC, ARROW, LINE, spell_all
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.models import Models
from sepsolve.views.markup import Content, tag
from sepsolve.views.reporting.wording import file_name, folded, listing, placed, several

if TYPE_CHECKING:
    from sepsolve.search.optimum.standing import Best

OPEN_VARIABLES = 40
_EDGES = {ARROW: "arrows (->)", ARC: "two-headed arrows (<->)", LINE: "lines (--)"}


def question(models: Models, best: "Best | None", source: Content, assumptions: Sequence[str]) -> Content:
    """`source` is the picture of the graph whose separations are sought."""
    terms = [[tag("dt", term), tag("dd", said)] for term, said in _terms(models, best, source)]
    return [
        tag("p", "Which graphs meet all of the following?"),
        tag("dl", terms),
        tag("h3", "Assumptions"),
        tag("ul", (tag("li", assumption) for assumption in (*assumptions, *_assumptions(models.problem)))),
    ]


def _terms(models: Models, best: "Best | None", source: Content) -> Iterator[tuple[str, Content]]:
    problem = models.problem
    graph_class, frame = problem.graph_class, problem.frame
    *some, last = (_EDGES[kind] for kind in graph_class.kinds)
    rules = ["cycles allowed"] * graph_class.cyclic + [axiom.rule for axiom in graph_class.axioms]
    kinds = " and ".join(filter(None, [", ".join(some), last]))
    yield "Class", [tag("b", graph_class.name), ": " + "; ".join([kinds, *rules]) + "."]
    names = tag("code", spell_all(frame.observed))
    many = len(frame.observed) > OPEN_VARIABLES
    yield "Variables", folded(f"Show the {len(frame.observed):,} variables", names) if many else names
    if frame.latent:
        yield "Latent", tag("code", spell_all(frame.latent))
    if problem.like:
        said = "Exactly the separations that this graph has among its observed variables."
        yield (
            "Equivalent to",
            [said, source, folded("Show it as text", tag("pre", "\n".join(problem.like.lines())))],
        )
    if problem.lines:
        yield "Conditions", [f"{_tally(problem.lines)}.", listing(placed(problem.lines))]
    for only in problem.only:
        where = f" in {file_name(only.source)}" if only.source else ""
        yield (
            "Only",
            f"No separation holds but those that follow from one independence stated with 'only'{where}.",
        )
    if problem.soft:
        yield "Soft lines", _soft(problem.soft, best, models.slack)
    if models.only_sparsest:
        yield "Sparsest", "Of those graphs, only the ones with the fewest edges."


def _soft(lines: tuple[Line, ...], best: "Best | None", slack: float) -> Iterator[Content]:
    kept = f"that cost at most {slack:.10g} more than the optimum" if slack else "of least cost"
    yield f"{_tally(lines)}. Breaking one costs its weight, and only the graphs {kept} are kept."
    yield listing(placed(lines))
    if best:
        broken = f"One optimal graph breaks {several(len(best.broken), 'line')}; another may break others."
        yield tag("p", tag("b", f"The optimal cost is {best.cost:.10g}. "), broken if best.broken else None)
        yield listing(placed(best.broken)) if best.broken else None


def _tally(lines: tuple[Line, ...]) -> str:
    """Such as "12 independences and 3 dependences, from tests.sep"."""
    formulas = [line.formula for line in lines]
    apart = sum(isinstance(f, Independent) for f in formulas)
    joined = sum(isinstance(f, Not) and isinstance(f.part, Independent) for f in formulas)
    sizes = {
        "independence": apart,
        "dependence": joined,
        "other line" if apart or joined else "line": len(lines) - apart - joined,
    }
    kinds = " and ".join(several(size, noun) for noun, size in sizes.items() if size)
    sources = ", ".join(dict.fromkeys(file_name(line.source) for line in lines if line.source))
    return f"{kinds}, from {sources}" if sources else kinds


def _assumptions(problem: Problem) -> Iterator[str]:
    graph_class = problem.graph_class
    yield (
        "Independence is read as separation in the graph, and dependence as connection. So variables are "
        "taken never to be independent by accident (faithfulness)."
    )
    if ARC in graph_class.kinds:
        yield "A two-headed arrow stands for an unmeasured common cause, or for correlated errors."
    elif ARROW in graph_class.kinds:
        yield "There is no unmeasured common cause" + (
            " but the latent variables named." if problem.frame.latent else "."
        )
    if graph_class.cyclic and problem.separation == "d":
        yield "Cycles are read by d-separation, which is right for linear models only."
    elif graph_class.cyclic:
        yield "Cycles are read by sigma-separation, which serves nonlinear models too."
    elif ARROW in graph_class.kinds:
        yield "There is no feedback loop."
    if problem.like:
        yield "Equivalence is of separations alone, not of equal or fixed coefficients or factor structure."
    yield "What is not stated is left open. The share of graphs that have an edge is not its probability."
