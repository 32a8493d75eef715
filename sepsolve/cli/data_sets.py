"""What --data does to a SET."""

from collections.abc import Sequence

from sepsolve.cli.data_options import Judging, refuse_given
from sepsolve.cli.output import note
from sepsolve.data.independence import Data
from sepsolve.data.stating import statements
from sepsolve.errors import InputError
from sepsolve.graphs.classes import DAG, MAG
from sepsolve.logic.passage import Passage
from sepsolve.logic.problem import Problem
from sepsolve.models import Models

MOST_EXACT = 7  # with more variables, the best graphs can seldom be proved best


def narrowed(
    models: Models, knowledge: Sequence[Passage], data: Data, judge: Judging, search: str | None
) -> Models:
    """`models` holds the knowledge already."""
    problem, size = models.problem, len(data.variables)
    if search is None and size > MOST_EXACT and _may_search(problem, data, judge):
        note(f"note: with {size} variables the set is the class found by adaptive testing; see --search")
        search = "adaptive"
    if search in (None, "exact"):
        lines = statements(data, **judge._asdict())
        if size > MOST_EXACT and judge.max_given is None:
            note(f"note: {len(lines.lines):,} tests; if that takes long, set --timeout or --max-given")
        return models.where(lines)
    from sepsolve.data.adaptive import discover
    from sepsolve.data.climbing import greedy

    if problem.like:
        raise InputError(f"--like and --search {search} each fix the separations; give one of them")
    name = problem.graph_class.name
    if search == "greedy":
        refuse_given("has no part in the greedy search", **judge._asdict())
        return greedy(data, name, *knowledge, top=1)[0].models
    refuse_given("needs --search exact", band=judge.band, weights=judge.weights)
    return discover(data, name, *knowledge, alpha=judge.alpha, max_given=judge.max_given).models


def _may_search(problem: Problem, data: Data, judge: Judging) -> bool:
    """Whether nothing was asked for that only the lines of every test can give."""
    plain = problem.like is None and not problem.soft and problem.frame == data.frame
    return plain and problem.graph_class in (DAG, MAG) and judge[1:] == (None, None, None)
