"""The Python interface, as a newcomer calls it."""

from pathlib import Path

import pytest

import sepsolve
from sepsolve import Graph, InputError, Models, adjusts, ancestor, has_edge, independent
from sepsolve.search.optimum.standing import Standing

CHAIN = Graph("a -> b -> c")


@pytest.mark.parametrize("form", ["a -> b <- c", "dag { a -> b c -> b }", "pdag { a -> b c -> b }"])
def test_functions_take_a_graph_in_any_form(form):
    collider = Graph("a -> b <- c")
    assert str(sepsolve.cpdag(form)) == "a -> b; c -> b"
    assert str(sepsolve.pag(form)) == "a o-> b; c o-> b"
    assert sepsolve.to_mag(form) == sepsolve.largest_chain_graph(form) == collider
    assert list(sepsolve.minimal_complexes(form)) == [("a", "b", "c")]
    assert "a -> b\nc -> b" in sepsolve.write(form, "dagitty")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: independent("a", "C").holds(CHAIN), "unknown variable 'C'; did you mean 'c'"),
        (lambda: (~has_edge("a", "->", "q")).holds(CHAIN), "unknown variable 'q'"),
        (lambda: ancestor("a", "q").holds(CHAIN), "unknown variable 'q'"),
        (lambda: independent("a", "c", "u").holds(Graph("latent u; a <- u -> c")), "u is latent"),
        (lambda: independent("a", "c").holds(CHAIN, "D"), "unknown separation rule"),
        (lambda: independent("a", "c").holds(Graph("a -- c"), "sigma"), "not defined where there are lines"),
        (lambda: adjusts("a", "b").holds(Graph("a -> b -> a")), "adjustment is defined for"),
        (lambda: Models(variables="a, b, c"), r"write \['a', 'b', 'c'\] or \['a, b, c'\]"),
        (lambda: Models(variables=3), r"range\(3\)"),
        (lambda: Models(like=CHAIN, latent="u, v"), "one name or several"),
        (lambda: Graph("u -> a <- v", latent="u, v"), "one name or several"),
        (lambda: Graph("a -> b", attributes={"a": {"pos": (0, 1)}}), "an attribute is text"),
        (lambda: Models().where("my-files/order.sep"), r"use Path\('my-files/order.sep'\)"),
        (lambda: Models(like="model.dagitty"), r"use read_graph\('model.dagitty'\)"),
        (lambda: Models(like=CHAIN).ask("adjust a -> c | b"), "a total effect is written with ~>"),
    ],
)
def test_a_slip_gets_no_answer(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_text_with_dots_is_no_path():
    assert Models(like="a.x--b.y").where("a.x--b.y").count() == 1


def test_the_optimum_is_proved_once_for_a_set(monkeypatch):
    models = Models("dag").where("a _||_ b @ 1.5; not a _||_ b | c @ 2; a _||_ c @ 0.1")
    near = models.within(1.4).count()
    best = models.best()
    assert models.where("not a adjacent c").best().cost == 1.5
    monkeypatch.setattr(Standing, "offer", lambda *_: pytest.fail("the search ran again"))
    assert (models.best(), list(models), models.within(1.4).count()) == (best, [best.graph], near)
    assert sepsolve.report(models).count == 1


def test_the_reference_has_every_public_name():
    page = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    assert [name for name in sepsolve.__all__ if f"`{name}`" not in page] == []
