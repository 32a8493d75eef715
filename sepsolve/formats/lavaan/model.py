"""A whole script as a graph, with its factors latent; and a graph as a script that refits as that graph."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from sepsolve.errors import InputError
from sepsolve.formats.capacity import need_graph, need_names, need_signs
from sepsolve.formats.lavaan.defaults import default_covariances, latents_of, variables_of
from sepsolve.formats.lavaan.paths import diagram
from sepsolve.formats.lavaan.script import COVARIANCE, LOADING, REGRESSION, Parameter, parse_script
from sepsolve.formats.sketch import Model, Sketch, listed
from sepsolve.graphs.edges import ARC, ARROW, BACK, spell
from sepsolve.graphs.graph import Graph

_WORD = r"(?:[^\W\d_]|\.(?!\d))[\w.]*"
_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_[a-z]+_|\.\.[.\d]+"
)


def read(text: str) -> Sketch:
    script = parse_script(text)
    sketch = diagram(script)
    sketch.latent = latents_of(script.parameters)
    if sketch.latent:
        sketch.notes.append(
            f"the factors ({listed(sketch.latent)}) are latent and so marginalised, which leaves few "
            "separations; for the structural part, with the measurement model held fixed, "
            "give --from lavaan-structure"
        )
    return sketch


def write(model: Model) -> str:
    graph = need_graph(model)
    need_signs(graph, (ARROW, ARC))
    need_names(graph, _is_name, "are names in R: letters, digits, dots and underscores, and no reserved word")
    if graph.selected:
        raise InputError(f"it cannot mark {spell(graph.selected[0])} as selected")
    measurement = "".join(found.get("measurement", "") for found in graph.attributes.values())
    fixed, paths = _parameters(measurement), _paths(graph)
    paths += _placeholders(graph, fixed + paths)
    arcs = {frozenset((a, b)) for a, kind, b in graph.edges if kind == ARC}
    covariances = [(a, COVARIANCE, b) for a, kind, b in graph.edges if kind == ARC]
    # sem() would free these, and would fix the error variance of a factor's only indicator at 0.
    defaults = default_covariances([p for p in fixed if p.operator != COVARIANCE] + paths)
    covariances += [(a, COVARIANCE, f"0*{b}") for a, b in defaults if frozenset((a, b)) not in arcs]
    sizes = Counter(p.left for p in paths if p.operator == LOADING)
    single = {p.right for p in paths if p.operator == LOADING and sizes[p.left] == 1 and p.left != p.right}
    named = {*variables_of(fixed + paths), *(v for arc in arcs for v in arc)}
    covariances += [(v, COVARIANCE, v) for v in graph.variables if v not in named or v in single]
    order = {v: i for i, v in enumerate(graph.variables)}
    terms = [(p.left, p.operator, _term(p)) for p in paths]
    terms += sorted(covariances, key=lambda term: order[term[0]])
    return measurement + formulas([(f"{a} {operator}", b) for a, operator, b in terms])


def formulas(terms: list[tuple[str, str]]) -> str:
    """Lines of a script, from each term's left side with its operator, and its right side."""
    runs = groupby(terms, key=lambda term: term[0])
    return "".join(f"{head} {' + '.join(right for _, right in run)}\n" for head, run in runs)


def _paths(graph: Graph) -> list[Parameter]:
    """A factor is measured by its observed children or, if it has none, by its latent ones."""
    latent = set(graph.latent)
    children = {v: graph.neighbours(v, ARROW) for v in graph.latent}
    indicators = {v: [w for w in some if w not in latent] or some for v, some in children.items()}
    loadings = [Parameter(v, LOADING, w) for v, some in indicators.items() for w in some or [v]]
    pairs = ((v, w) for v in graph.variables for w in graph.neighbours(v, BACK))
    return loadings + [Parameter(v, REGRESSION, w) for v, w in pairs if v not in indicators.get(w, ())]


def _placeholders(graph: Graph, parameters: list[Parameter]) -> list[Parameter]:
    """Paths fixed at 0. lavaan refuses a variable that lies two covariances away from any regression."""
    placed = {v for p in parameters if p.operator == REGRESSION for v in (p.left, p.right)}
    placed.update(latents_of(parameters))
    queue, reached, added = [v for v in graph.variables if v in placed], set(placed), []
    for v in queue:
        for w in graph.neighbours(v, ARC):
            if w not in reached:
                reached.add(w)
                queue.append(w)
                added += [Parameter(v, REGRESSION, w, values=(0,))] * (v not in placed)
    return added


def _term(path: Parameter) -> str:
    return "0" if path.left == path.right else f"0*{path.right}" if path.values else path.right


@lru_cache(maxsize=1)  # the graphs of one list share it
def _parameters(measurement: str) -> list[Parameter]:
    return parse_script(measurement).parameters


def _is_name(name: str) -> bool:
    return bool(re.fullmatch(rf"{_WORD}(?::{_WORD})?", name)) and not _RESERVED.fullmatch(name)
