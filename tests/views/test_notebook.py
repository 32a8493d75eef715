import re
from base64 import b64decode
from xml.etree.ElementTree import fromstring

import pytest

from sepsolve import Graph, Models, Pattern, equivalent
from sepsolve.views import notebook

CHAIN = Graph('a -> "<script>" -> c')


def shown(thing):
    return thing._repr_mimebundle_(include=None, exclude=None)


def pictures(page):
    return [fromstring(b64decode(data)) for data in re.findall(r'base64,([^"]*)"', page)]


def texts(picture):
    return {text.text for text in picture.findall(".//{*}text")}


@pytest.mark.parametrize(
    "thing",
    [
        lambda: CHAIN,
        lambda: Pattern("pdag", CHAIN.variables, (("a", "o", "o", "<script>"),)),
        lambda: CHAIN.connection("a", "c"),
        lambda: Models(like=CHAIN).summary(),
    ],
)
def test_what_has_a_picture_shows_it(thing):
    assert texts(fromstring(shown(thing())["image/svg+xml"])) >= {"a", "<script>", "c"}


def test_a_set_shows_its_count_and_summary():
    forms = shown(Models(like=CHAIN))
    assert forms["text/plain"] == "3 graphs (class dag)"
    assert "Summary, class dag" in texts(*pictures(forms["text/html"]))


def test_a_hard_set_says_that_it_is_partial(monkeypatch):
    monkeypatch.setattr(notebook, "SECONDS_TO_SOLVE", 1.0)
    text = shown(Models("mag", variables=range(9), plain=True))["text/plain"]
    assert "stopped early" in text and "unknown" in text


def test_no_time_is_not_shown_as_no_graph(monkeypatch):
    monkeypatch.setattr(notebook, "SECONDS_TO_SOLVE", 0)
    assert "unknown whether there is any graph" in shown(Models(like=CHAIN, plain=True))["text/plain"]


def test_an_empty_set_shows_its_conflict_as_text():
    page = shown(Models().where('a -> "<script>"; a _||_ "<script>"'))["text/html"]
    assert (
        "No graph (class dag)" in page
        and "Proof" in page
        and "&lt;script&gt;" in page
        and "<script>" not in page
    )


def test_a_set_with_bad_input_shows_the_cause():
    assert "unknown variable 'z'" in shown(Models(like=CHAIN).where("a -> z"))["text/plain"]


def test_an_answer_shows_its_example_and_counterexample():
    forms = shown(Models(like=CHAIN).ask("a ~> c", share=True))
    assert forms["text/plain"] == "sometimes, in 1/3 of the graphs" and "<script>" not in forms["text/html"]
    assert [texts(picture) for picture in pictures(forms["text/html"])] == [set(CHAIN.variables)] * 2


def test_an_equivalence_shows_its_witness():
    assert "a _||_ c | b holds only in the first" in shown(equivalent("a->b->c", "a->b<-c"))["text/html"]


def test_a_graph_too_large_to_draw_says_so():
    forms = shown(Graph(variables=range(3001)))
    assert [*forms] == ["text/plain"] and forms["text/plain"].startswith("No picture (3,001 variables")
