"""Summaries whose ancestors are kept as bits and printed as a stream."""

import json
import pickle
import tracemalloc
from itertools import pairwise, permutations

import pytest
from running import answer, run

from sepsolve import Graph, InputError, Models, limits
from sepsolve.views.summaries import summary_json


def chain(n):
    return Graph([(f"v{a}", "->", f"v{b}") for a, b in pairwise(range(n))])


@pytest.mark.parametrize("name", ["dag", "mag"])
def test_the_pairs_of_a_long_chain_are_not_spelled_out(name):
    models = Models(name, like=chain(1000))
    tracemalloc.start()
    ancestors = models.summary().ancestors
    verdicts = [ancestors["v999", b] for b in ("v0", "v999")]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdicts == ["sometimes", "never"]
    with pytest.raises(InputError, match="unknown variable 'w'"):
        ancestors["v999", "w"]
    assert peak < 20 * 1000**2  # a tuple for each pair would take 64 bytes


def test_cells_are_united():
    lines = "v0 -> v1 @ 1; v3 -> v2 @ 1; v2 -> v1 @ 1; v3 -> v4"
    quick, plain = (Models(like=chain(6), plain=flag).where(lines).summary() for flag in (False, True))
    assert quick == plain == pickle.loads(pickle.dumps(quick)) and hash(quick) == hash(plain)


def test_streamed_json_is_the_summary():
    like = 'a -> "b \\"c" -> d <- é; d -> f; variables a, "b \\"c", d, é, f, g'
    expected = json.loads(json.dumps(summary_json(Models(like=like, plain=True).summary())))
    assert answer("summary", "--like", like) == (0, expected)


def test_a_long_table_has_every_pair():
    rows = run("summary", "--like", chain(400)).stdout.partition("sometimes of\n")[2].splitlines()
    pairs = [(a, b) for a, *below in (row.replace(",", "").split() for row in rows) for b in below]
    assert pairs == sorted(permutations(chain(400).variables, 2))


@pytest.mark.parametrize("name", ["dag", "mag"])
def test_the_limit_on_a_bit_for_each_pair(name, monkeypatch):
    monkeypatch.setattr(limits, "ANCESTRY_VARIABLES", 3)
    assert Models(name, like=chain(3)).summary().ancestors["v0", "v2"] == "sometimes"
    assert len(Models(like=chain(4)).summary(edges_only=True).sometimes) == 6
    with pytest.raises(InputError, match=r"4 variables; the limit .* is 3"):
        Models(name, like=chain(4)).summary()
