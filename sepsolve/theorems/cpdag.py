"""Which arrows of a DAG can be reversed (Chickering 1995). Precondition: a DAG."""

from sepsolve.errors import InputError
from sepsolve.graphs.classes import DAG
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL, Pattern
from sepsolve.theorems.order import Parents, parents_in_order


def component_tops(parents: Parents) -> dict[str, str]:
    """For each variable with a reversible arrow into it, the first variable of its chain component.

    The arrows that all equivalent DAGs have into the variable are those from the parents of that top.
    """
    tops: dict[str, str] = {}
    for v, own in parents.items():
        if own:
            last = ""
            for a in own:
                if not last or last in parents[a]:
                    last = a
            above = parents[last]
            for a in own:
                if a not in above and a != last:
                    break
            else:
                top = tops.get(last, last)
                for a in parents[top]:
                    if a not in own:
                        break
                else:
                    tops[v] = top
    return tops


def cpdag(dag: Graph) -> Pattern:
    """The pattern of a DAG's class: arrows where all equivalent DAGs agree, and circles elsewhere."""
    parents = parents_in_order(dag.variables, dag.edges)
    if parents is None:
        raise InputError(f"a CPDAG needs a DAG, and this graph is {DAG.check(dag)}")
    if dag.latent or dag.selected:
        raise InputError("a CPDAG needs a DAG with no latent or selected variables; ask for the PAG instead")
    tops = component_tops(parents)
    links = [
        (a, CIRCLE, CIRCLE, b) if b in tops and a not in parents[tops[b]] else (a, TAIL, HEAD, b)
        for a, _, b in dag.edges
    ]
    return Pattern("pdag", dag.variables, tuple(links), dict(dag.attributes))
