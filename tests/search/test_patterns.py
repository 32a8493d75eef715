"""A summary's picture is the pattern or the PAG, and read back it stands for the same set."""

from random import Random

import oracle
import pytest

from sepsolve import Graph, InputError, Models, Pattern, equivalent, write
from sepsolve.formats.objects import as_model


@pytest.mark.parametrize(("graph_class", "kind"), [("dag", "pdag"), ("mag", "pag")])
def test_pictures_stand_for_their_class(graph_class, kind):
    rng = Random(kind)
    for size in [4, 5, 6] * 6:
        variables = tuple("abcdef"[:size])
        source = Graph(oracle.random_edges(graph_class, variables, rng, size + 2), variables)
        models = Models(graph_class, like=source)
        picture = models.summary().picture()
        assert all(always for _, always in picture)
        pattern = Pattern(kind, variables, tuple(link for link, _ in picture))
        assert set(Models(like=pattern)) == set(models)
        assert equivalent(pattern, source)
        assert Models("chain", like=pattern).count() == Models("chain", like=source).count()


def test_a_pag_with_no_member_is_refused_with_the_clash():
    with pytest.raises(InputError, match="clash") as raised:
        Models(like="pag { a -> b -> c; a <-> c; c @-@ d }").count()
    assert "a <-> c" in str(raised.value) and "d" not in str(raised.value).split("clash")[1].replace(
        "and", ""
    )


def test_a_pag_that_leaves_a_collider_open_has_no_one_model():
    pag = "pag { a @-> b; b <-@ c; b -> d; c @-@ d }"
    assert len(list(Models(like=pag).classes())) == 2
    with pytest.raises(InputError, match="no one set of separations"):
        equivalent(pag, pag)


def test_an_ambiguous_triple_may_be_a_collider():
    text = "Graph Nodes:\na;b;c\n\nGraph Edges:\n1. a --- b\n2. b --- c\n\nAmbiguous triples:\n<c, b, a>"
    assert [Models(like=write(as_model(text), form)).count() for form in ("tetrad", "json")] == [4, 4]
    with pytest.raises(InputError, match="ambiguous triples"):
        write(as_model(text), "dagitty")
