"""Random graphs in every setting, and problems that state what is true of them."""

import claims
import oracle
import pytest

from sepsolve import Graph, Models

SETTINGS = [(name, "d") for name in oracle.SIGNS] + [("directed", "sigma"), ("path-diagram", "sigma")]
in_every_setting = pytest.mark.parametrize(("graph_class", "separation"), SETTINGS)


def drawn(graph_class, separation, rng):
    """A graph, its separations, and the head of a problem about it."""
    observed = tuple("abcdef"[: rng.randint(4, 6)])
    setting = claims.Setting(graph_class, observed, ("u",) * (rng.random() < 0.25), separation)
    edges = oracle.random_edges(graph_class, setting.variables, rng, rng.randint(4, 8))
    return Graph(edges, setting.variables, setting.latent), claims.model(setting, frozenset(edges)), setting


def stated(setting, model, triples):
    lines = (f"{'' if (x, y, z) in model else 'not '}{x} _||_ {y} | {' '.join(z)}" for x, y, z in triples)
    return Models().where("\n".join([setting.header(), *lines]))
