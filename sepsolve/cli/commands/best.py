from collections.abc import Iterator
from math import inf

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.output import UNKNOWN, YES, answer, note
from sepsolve.cli.sets import over_a_set
from sepsolve.errors import LimitReached
from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.edges import spell_edge
from sepsolve.models import Models
from sepsolve.search.optimum.standing import Best

SHOWN = 20  # broken lines, in text


@click.command()
@click.option("--edge-costs", is_flag=True, help="Add the extra cost of doing without each edge.")
@answering
@over_a_set
def command(models: Models, edge_costs: bool, as_json: bool) -> None:
    """Find a graph that breaks the least weight of soft lines."""
    stopped, code = {}, YES
    try:
        best = models.best(edge_costs=edge_costs)
    except LimitReached as limit:
        if not isinstance(so_far := limit.established.get("best"), Best):
            raise
        note(f"stopped early: {limit}")
        best, stopped, code = so_far, {"answer": "unknown", "reason": str(limit)}, UNKNOWN
    answer(as_json, stopped | _data(best), "\n".join(_text(best, models.problem.setting)), code)


def _data(best: Best) -> dict[str, object]:
    data: dict[str, object] = {
        "cost": best.cost,
        "optimal": best.optimal,
        "lower_bound": best.lower_bound,
        "graph": to_json(best.graph),
        "broken": [str(line) for line in best.broken],
    }
    if best.edge_costs is not None:
        data["edge_costs"] = [
            {"edge": edge, "cost": "infinite" if cost == inf else cost}
            for edge, cost in best.edge_costs.items()
        ]
    return data


def _text(best: Best, setting: str) -> Iterator[str]:
    proof = "optimal" if best.optimal else f"not proved optimal; no graph costs less than {best.lower_bound}"
    yield f"cost {best.cost}, {proof} ({setting})"
    yield str(best.graph)
    if best.broken:
        yield "broken:"
        yield from (f"  {line}" for line in sorted(best.broken, key=lambda line: -(line.weight or 0))[:SHOWN])
    if len(best.broken) > SHOWN:
        yield f"  and {len(best.broken) - SHOWN} more, none of them heavier; --json has them all"
    if best.edge_costs is not None and best.graph.edges:
        yield "extra cost of doing without:"
        for edge in best.graph.edges:
            cost = best.edge_costs.get(edge, "unknown")
            yield f"  {spell_edge(edge)}: {'the hard lines need it' if cost == inf else cost}"
