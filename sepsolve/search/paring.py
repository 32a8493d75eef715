"""Making a long conflict minimal: first the variables that act in it, and then its lines."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial

from sepsolve.errors import Note
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.bystanders import actors, among, is_dependence, only_statements, sufficient_edges
from sepsolve.search.cast import Cast
from sepsolve.search.cutoffs import cut_off, is_cut_off, with_all_reasons
from sepsolve.search.finder import Finder
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements
from sepsolve.shrinking import shrink

Test = Callable[[list[Line], int], list[Line] | None]  # lines that clash, or None if a graph fits them all

MOST_VARIABLES = 20  # of a source graph whose long conflict is worth trying to pare
FEW_ACTORS = 16  # up to here, one solver holds all the lines
EFFORT = 40_000  # for one test in the first pass
PATIENCE = 200_000_000  # the effort that tests may spend in vain, each weighted by the square of the actors
UNSURE = (
    "the conflict is impossible, but slow to shrink in full: some of its lines may not be needed; "
    "'find --minimal' goes on to the end"
)
_insisting = ContextVar("insisting", default=False)


@contextmanager
def insisting() -> Iterator[None]:
    """Inside the block, only a time limit ends the shrinking early."""
    token = _insisting.set(True)
    try:
        yield
    finally:
        _insisting.reset(token)


def insists() -> bool:
    return _insisting.get()


def long_conflict(finder: Finder, core: list[Line]) -> list[Line]:
    """After the finder has failed with this core."""
    problem = finder.problem
    if problem.like:  # `find` may have used conditions of the source that are no lines, and `solve` does not
        finder = Finder(finder.requirements)
        finder.solve([])
        core = finder.core()
        if len(problem.frame.variables) > MOST_VARIABLES:
            warnings.warn(UNSURE, Note, stacklevel=2)
            return with_all_reasons(finder, core, problem.like)
    found = problem.stating(cut_off(finder, core))
    return _minimal(_with_fewer_actors(problem, found) if only_statements(problem) else found)


def lean_finder(problem: Problem) -> Finder:
    """It finds a graph just if there is one, but cannot reach them all."""
    return Finder(Requirements(problem, sufficient_edges(problem)))


def _with_fewer_actors(problem: Problem, found: Problem) -> Problem:
    """Other lines of the problem may let an actor become a bystander."""
    lines, failed = among(problem.lines, actors(found)), list[Finder]()

    def still(fewer: list[str]) -> bool:
        finder = lean_finder(problem.stating(among(lines, fewer)))
        with suppress(OutOfEffort):
            if finder.solve([], 2 * EFFORT) is None:
                failed[:] = [finder]
                return True
        return False

    shrink(actors(found), still)
    return problem.stating(cut_off(failed[0], failed[0].core())) if failed else found


def _minimal(problem: Problem) -> list[Line]:
    """Drops each line in turn. One that is hard to decide waits for a later pass, which tries harder."""
    waiting, needed = sorted(problem.lines, key=is_dependence), list[Line]()
    cast, test, effort, wasted = actors(problem), _test_for(problem), EFFORT, 0
    while waiting:
        for line in waiting[::-1]:
            if wasted >= PATIENCE and not insists():
                warnings.warn(UNSURE, Note, stacklevel=2)
                return needed + waiting
            if line not in waiting:
                continue
            others = [other for other in waiting if other is not line]
            try:
                clash = test(needed + others, effort)
            except OutOfEffort as stop:
                wasted += max([effort, *stop.args]) * min(len(cast), 2 * FEW_ACTORS) ** 2
                continue
            if clash is None:
                waiting, needed = others, [*needed, line]
            else:
                waiting = [other for other in others if other in clash]
                if len(fewer := actors(rest := problem.stating(needed + waiting))) < len(cast):
                    cast, test = fewer, _test_for(rest)
        effort *= 4
    return needed


def _test_for(problem: Problem) -> Test:
    return Cast(problem).clash if len(actors(problem)) <= FEW_ACTORS else partial(_afresh, problem)


def _afresh(problem: Problem, lines: list[Line], effort: int) -> list[Line] | None:
    finder = lean_finder(fewer := problem.stating(lines))
    if is_cut_off(fewer, lines, list(finder.edges)):
        return lines
    return None if finder.find(turns=(effort // EFFORT).bit_length()) else lines
