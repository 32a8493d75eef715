"""Numbers that bear out "connected" and "different" (Theorems 2 and 5 of Spirtes et al.)."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from sepsolve.clock import check_time
from sepsolve.display import Displayed
from sepsolve.graphs.edges import Names, names
from sepsolve.logic.atoms import Independent, independent
from sepsolve.sem.covariance import Covariance
from sepsolve.sem.diagrams import as_diagram
from sepsolve.sem.model import LinearModel, random_values


@dataclass(frozen=True)
class Dependence(Displayed):
    """`model` has no zero on an edge, and breaks `statement`."""

    statement: Independent
    model: LinearModel
    partial_covariance: Fraction
    partial_correlation: float

    def to_json(self) -> dict[str, Any]:
        return {
            "x": self.statement.xs[0],
            "y": self.statement.ys[0],
            "given": list(self.statement.given),
            "partial_covariance": str(self.partial_covariance),
            "partial_correlation": self.partial_correlation,
            "model": self.model.to_json(),
        }

    def __str__(self) -> str:
        size = f"{self.partial_correlation:.4g}"
        return f"{self.statement} fails, with partial correlation {size}, in\n{self.model}"


@dataclass(frozen=True)
class Distinction(Displayed):
    """Graph number `realised_by` yields `matrix`. The other cannot, as it implies `dependence.statement`."""

    realised_by: int
    matrix: Covariance
    dependence: Dependence

    def to_json(self) -> dict[str, Any]:
        return {"realised_by": self.realised_by, "matrix": self.matrix.to_json(), **self.dependence.to_json()}

    def __str__(self) -> str:
        which = ordinal(self.realised_by)
        return f"only the {which} graph yields this matrix\n{self.matrix}\n{self.dependence}"


def ordinal(number: int) -> str:
    return "first" if number == 1 else "second"


def connecting_model(
    graph: object, x: Names, y: Names, given: Names = (), seed: int = 0
) -> Dependence | None:
    """Parameters that make x and y dependent given `given`, or None if the graph separates them."""
    diagram, given = as_diagram(graph), names(given)
    if (walk := diagram.connection(x, y, given)) is None:
        return None
    a, b, rng, grain = walk.steps[0][0], walk.steps[-1][2], Random(seed), 10
    # The partial covariance is a rational function that is not zero, so finer draws soon miss its roots.
    while True:
        check_time()
        model = LinearModel(diagram, random_values(diagram, rng, grain))
        pair = model.covariance([a, b, *given]).over([a, b], given)
        if pair[a, b]:
            return Dependence(independent(a, b, given), model, pair[a, b], pair.partial_correlation(a, b))
        grain *= 10


def distinguishing_matrix(first: object, second: object, seed: int = 0) -> Distinction | None:
    """A matrix that one graph yields and the other cannot, or None if they have the same separations."""
    from sepsolve.search.equivalence import compare

    graphs = as_diagram(first), as_diagram(second)
    if (witness := compare(*graphs).witness) is None:
        return None
    x, y, given, separated_in = witness
    dependence = connecting_model(graphs[2 - separated_in], x, y, given, seed)
    assert dependence is not None
    return Distinction(3 - separated_in, dependence.model.covariance(graphs[0].observed), dependence)
