"""Every statement weighted, as tests on data give them."""

import json
from functools import cache
from itertools import combinations, product
from random import Random

import oracle
import pytest
from click.testing import CliRunner
from pysat.formula import CNF
from pysat.solvers import Solver

from sepsolve import Graph, InputError, LimitReached, Models
from sepsolve.cli import sepsolve
from sepsolve.search.optimum.branching import Branching

SETTINGS = [*((name, "d") for name in oracle.SIGNS), ("directed", "sigma"), ("path-diagram", "sigma")]


def noisy(graph_class, variables, rng, wrong=0.2, scale=1):
    """For each triple, whether it is said to be separated, and a weight."""
    truth = oracle.model(variables, oracle.random_edges(graph_class, variables, rng, len(variables) + 2))
    return {
        triple: ((triple in truth) != (rng.random() < wrong), rng.randint(1, 9) * scale)
        for triple in oracle.triples(variables)
    }


def text_of(statements, variables):
    lines = ["variables " + ", ".join(variables)]
    for (x, y, given), (holds, weight) in statements.items():
        lines.append(f"{'not ' * (not holds)}{x} _||_ {y}{' | ' * bool(given)}{', '.join(given)} @ {weight}")
    return "\n".join(lines)


def cost_of(statements, model):
    return sum(weight for triple, (holds, weight) in statements.items() if holds != (triple in model))


@cache
def groups_on(graph_class, variables, pairs, separation):
    groups = {}
    for edges in oracle.graphs_on(graph_class, variables, pairs):
        groups.setdefault(oracle.model(variables, edges, separation=separation), []).append(edges)
    return groups


def check(models, statements, groups, separation, slack):
    costs = {model: cost_of(statements, model) for model in groups}
    least, best = min(costs.values()), models.best()
    assert best.optimal and best.cost == least == sum(line.weight for line in best.broken)
    assert costs[oracle.model_of(best.graph, separation)] == least and best.graph in models
    near = [model for model, cost in costs.items() if cost <= least + slack]
    assert models.within(slack).count() == sum(len(groups[model]) for model in near)
    found = [oracle.model_of(graph, separation) for graph in models.within(slack).classes()]
    assert sorted(map(sorted, found)) == sorted(map(sorted, near))


@pytest.mark.parametrize(("graph_class", "separation"), SETTINGS)
@pytest.mark.parametrize("variables", ["abcde", pytest.param("abcdef", marks=pytest.mark.slow)])
def test_on_some_pairs(graph_class, separation, variables):
    rng, variables = Random(f"{graph_class} {variables}"), tuple(variables)
    pairs = rng.sample(list(combinations(variables, 2)), len(variables) * (len(variables) - 1) // 2)
    states = sum(1 for _ in oracle.graphs_on(graph_class, pairs[0], pairs[:1]))
    kept = max(k for k in range(len(pairs) + 1) if states**k <= (300 if len(variables) == 5 else 1000))
    groups = groups_on(graph_class, variables, tuple(pairs[:kept]), separation)
    statements = noisy(graph_class, variables, rng)
    apart = (f"not {a} adjacent {b}" for a, b in pairs[kept:])
    models = Models(graph_class, separation=separation).where(text_of(statements, variables), *apart)
    check(models, statements, groups, separation, 10)


@pytest.mark.parametrize(
    ("graph_class", "separation"),
    [s if s[0] in ("dag", "chain") else pytest.param(*s, marks=pytest.mark.slow) for s in SETTINGS],
)
@pytest.mark.parametrize("copies", [1, 2])  # twice the lines are enough to take the kernel
def test_on_four_variables(graph_class, separation, copies):
    rng, variables = Random(f"{graph_class} {copies}"), tuple("abcd")
    statements = noisy(graph_class, variables, rng, wrong=0.3)
    models = Models(graph_class, separation=separation).where(*[text_of(statements, variables)] * copies)
    summed = {triple: (holds, weight * copies) for triple, (holds, weight) in statements.items()}
    check(models, summed, oracle.by_model(graph_class, variables, separation), separation, 3)


@pytest.mark.parametrize("graph_class", ["admg", "mag"])
def test_mags_stand_in_for_admgs(graph_class):
    variables = tuple("abcde")
    text = text_of(noisy("admg", variables, Random(1)), variables)
    unreduced = Models("admg").where(text, "max edges 99")
    assert Models(graph_class).where(text).best().cost == unreduced.best().cost


def test_weights_beyond_a_machine_word_are_exact():
    variables = tuple("abcde")
    text = text_of(noisy("dag", variables, Random(3), wrong=0.05, scale=10**12), variables)
    models = Models("dag").where(text)
    turning = models.summary().sometimes[0]
    assert turning not in models.where(f"not {' '.join(turning)} @ 1e-9").summary().sometimes
    assert models.best().cost == 10**12 * Models("dag").where(text.replace("0" * 12, "")).best().cost


def test_a_hard_line_that_the_kernel_cannot_test():
    variables = tuple("abcd")
    statements = noisy("dag", variables, Random(3))
    hard = Models("dag", variables=variables).where("not adjust a ~> b | c; adjust c ~> d")
    least = min(cost_of(statements, oracle.model_of(graph)) for graph in hard)
    best = hard.where(*[text_of(statements, variables)] * 2).best()
    assert best.cost == 2 * least and best.graph in hard


@pytest.mark.parametrize(
    "hard", [Models("dag", like=Graph("a -> b -> c")), Models("dag").where("a _||_ c | b; only")]
)
def test_fixed_separations_leave_the_other_lines_to_choose(hard):
    models = hard.where("a _||_ c @ 5; not a _||_ b @ 3; c -> b @ 1; a -> b @ 0.5")
    assert models.best().cost == 5.5
    assert set(models) == {Graph("c -> b -> a")}
    assert models.within(0.5).count() == 2


def test_only_a_whole_list_of_cells_is_kept(monkeypatch):
    text = text_of(noisy("dag", tuple("abcde"), Random(3)), tuple("abcde"))
    fresh, models = (Models("dag").where(text).within(20) for _ in range(2))
    graphs, ways, calls = list(fresh), Branching.ways, []

    def cut_short_once(self, limit):
        calls.append(limit)
        for graph in ways(self, limit):
            yield graph
            if len(calls) == 1:
                raise LimitReached

    monkeypatch.setattr(Branching, "ways", cut_short_once)
    with pytest.raises(LimitReached):
        models.count()
    assert models.find() == fresh.find()
    assert models.count() == len(graphs) and list(models) == graphs and len(calls) == 3
    assert models.within(0).count() < len(graphs)
    edge = models.summary().sometimes[0]
    assert all(edge in graph.edges for graph in models.where(" ".join(edge)))


def test_decimal_ties_are_ties():
    assert Models("undirected").where("a -- b @ 0.1; a -- b @ 0.2; not a -- b @ 0.3").count() == 2


def test_the_sparsest_of_the_best():
    best = Models("dag").where("not a _||_ b @ 1; variables a, b, c").sparsest().best()
    assert best.cost == 0 and len(best.graph.edges) == 1


@pytest.mark.parametrize("slack", [-1, float("nan"), float("inf")])
def test_a_bad_slack_is_refused(slack):
    with pytest.raises(InputError, match="from 0 up"):
        Models().within(slack)


@cache
def too_hard():
    variables, rng = tuple("abcdefghijkl"), Random(4)
    triples = (t for t in oracle.triples(variables) if len(t[2]) < 2)
    statements = {triple: (rng.random() < 0.5, rng.randint(1, 9)) for triple in triples}
    return statements, text_of(statements, variables) + "\na -> b"


def test_a_limit_carries_the_best_so_far():
    statements, text = too_hard()
    with pytest.raises(LimitReached) as raised:
        Models("dag").where(text).best(timeout=1)
    best = raised.value.established["best"]
    assert not best.optimal and 0 <= best.lower_bound < best.cost and ("a", "->", "b") in best.graph.edges
    held = {(x, y, z) for x, y, z in statements if oracle.separated(best.graph.edges, [x], [y], z)}
    assert best.cost == cost_of(statements, held)


def run(*arguments):
    result = CliRunner().invoke(sepsolve, [*arguments, "--json"])
    return result.exit_code, json.loads(result.stdout)


def test_the_command_at_a_limit():
    code, data = run("best", "--where", too_hard()[1], "--timeout", "1")
    assert (code, data["answer"], data["optimal"]) == (3, "unknown", False)
    assert data["lower_bound"] < data["cost"] == sum(int(line.split("@")[1]) for line in data["broken"])
    code, data = run("count", "--where", too_hard()[1], "--timeout", "1")
    assert code == 3 and data["best_cost_at_least"] < data["best_cost_at_most"]


def test_the_command():
    code, data = run("best", "--edge-costs", "--where", "a -> b; b -> c @ 2; a _||_ c @ 0.5")
    assert (code, data["cost"], data["optimal"], data["broken"]) == (0, 0.5, True, ["a _||_ c @ 0.5"])
    costs = {" ".join(each["edge"]): each["cost"] for each in data["edge_costs"]}
    assert (costs["a -> b"], costs["b -> c"]) == ("infinite", 1.5)
    code, data = run("best", "--where", "a -> b; a _||_ b; b -> c @ 1")
    assert (code, data["answer"], data["conflict"][2:]) == (1, "impossible", ["a -> b", "a _||_ b"])


def test_the_export_holds_just_the_graphs_near_the_best():
    variables = tuple("abc")
    statements = noisy("dag", variables, Random(5), wrong=0.5)
    costs = {e: cost_of(statements, oracle.model(variables, e)) for e in oracle.graphs("dag", variables)}
    near = sum(cost <= min(costs.values()) + 7 for cost in costs.values())
    arguments = ["export", "--where", text_of(statements, variables), "--within", "7"]
    text = CliRunner().invoke(sepsolve, arguments).stdout
    edges = [int(row.split()[2]) for row in text.splitlines() if row.startswith("c edge")]
    with Solver(bootstrap_with=CNF(from_string=text)) as solver:
        choices = product(*((v, -v) for v in edges))
        assert 0 < sum(solver.solve(choice) for choice in choices) == near < len(costs)
