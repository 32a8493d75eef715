"""What writers share: a model as links, and the checks that a format can hold it."""

from collections.abc import Callable, Container

from sepsolve.errors import InputError
from sepsolve.formats.sketch import Model
from sepsolve.graphs.edges import spell
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, TAIL, Link, Pattern, link_of, sign, spell_link

FLAGS = ("latent", "selected", "exposure", "outcome", "adjusted")


def kind_of(model: Model) -> str:
    return model.kind if isinstance(model, Pattern) else "graph"


def links_of(model: Model) -> list[Link]:
    """The edges by their marks, with the unknown directions of a pdag as lines, as other tools have them."""
    if isinstance(model, Graph):
        return list(map(link_of, model.edges))
    if model.kind == "pag":
        return list(model.links)
    return [(a, TAIL, TAIL, b) if x == y == CIRCLE else (a, x, y, b) for a, x, y, b in model.links]


def descriptions(model: Model) -> dict[str, dict[str, str]]:
    """For each variable, its roles and attributes."""
    attributes = model.attributes
    found = {v: dict(attributes.get(v, {})) for v in model.variables}
    if isinstance(model, Graph):
        for role, some in (("latent", model.latent), ("selected", model.selected)):
            for v in some:
                found[v] = {role: "true", **found[v]}
    return found


def need_graph(model: Model) -> Graph:
    if isinstance(model, Pattern):
        raise InputError(f"it holds one graph, and a {model.kind} stands for a set of them")
    return model


def need_observed(model: Model) -> None:
    if isinstance(model, Graph) and (hidden := model.latent + model.selected):
        raise InputError(f"it cannot mark {spell(hidden[0])} as {'latent' if model.latent else 'selected'}")


def need_signs(model: Model, signs: Container[str]) -> None:
    for link in links_of(model):
        if sign(*link[1:3]) not in signs:
            raise InputError(f"it has no edge like {spell_link(link)}")


def need_names(model: Model, fits: Callable[[str], object], rule: str) -> None:
    for v in model.variables:
        if not fits(v):
            raise InputError(f"its names {rule}, unlike {spell(v)}")
