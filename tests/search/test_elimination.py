from itertools import combinations, product
from random import Random

import oracle
import pytest

from sepsolve.graphs.walks import steps_of
from sepsolve.graphs.world import Sets
from sepsolve.solvers.elimination import Paths

GRAPHS = 16  # at once, with a bit for each


def check_paths(seed):
    """Returns how many paths led back to their start."""
    rng, variables, cycles = Random(seed), "abcdefgh"[: 5 + seed % 4], 0
    every = [e for pair in combinations(variables, 2) for e in oracle.edges_between("reciprocal", *pair)]
    edges = {e: rng.getrandbits(GRAPHS) for e in rng.sample(every, rng.randint(5, 16))}
    signs = rng.choice([("->",), ("--",), ("->", "--")])
    paths = Paths(Sets(2**GRAPHS - 1, 0), steps_of(variables, edges.items()), signs, lambda value: value)
    starts = [{v: rng.getrandbits(GRAPHS) for v in rng.sample(variables, size)} for size in (1, 1, 1, 2, 3)]
    for start, end, bit in product(starts, variables, range(GRAPHS)):
        present = [e for e, there in edges.items() if there >> bit & 1]
        expected = any(on >> bit & 1 and oracle.leads(present, v, end, signs) for v, on in start.items())
        assert paths.arrives(start, end) >> bit & 1 == expected, (present, start, end)
        cycles += expected and list(start) == [end]
    return cycles


@pytest.mark.parametrize("seeds", [12, pytest.param(400, marks=pytest.mark.slow)])
def test_elimination_finds_just_the_paths(seeds):
    assert sum(map(check_paths, range(seeds)))
