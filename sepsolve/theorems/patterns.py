"""One member of a complete PAG, without a solver."""

from itertools import starmap

from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL, Pattern, upright
from sepsolve.theorems.extension import extension
from sepsolve.theorems.pag import pag
from sepsolve.theorems.partial import PartlyDirected
from sepsolve.theorems.projection import projection


def completed(pattern: Pattern) -> Graph | None:
    """A MAG whose PAG is just this one, or None if there is none.

    Tails for the circles on `o->` and `o--`, and a DAG for the `o-o` edges, always give one (Zhang 2008).
    """
    links = list(starmap(upright, pattern.links))
    lines = [(a, b) for a, at_a, at_b, b in links if at_a == at_b == CIRCLE]
    arrows = extension(PartlyDirected(pattern.variables, (), lines))
    if arrows is None:
        return None
    steps = {(HEAD, HEAD): ARC, (TAIL, TAIL): LINE, (CIRCLE, TAIL): BACK}
    others = [edge(a, steps.get((x, y), ARROW), b) for a, x, y, b in links if not x == y == CIRCLE]
    mag = projection(Graph([*arrows, *others], pattern.variables, attributes=pattern.attributes))
    return mag if mag and set(starmap(upright, pag(mag).links)) == set(links) else None
