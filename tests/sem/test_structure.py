from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import oracle
import pytest
from sem import plain

from sepsolve import Graph, InputError, in_class, sem
from sepsolve.sem import LinearModel, Structure

V = "abcdef"


def random_structure(seed):
    rng = Random(seed)
    return Structure(Graph(oracle.random_edges("reciprocal", V, rng, rng.randint(3, 9)), list(V)))


def anterior_sets(edges):
    before = oracle.links(edges, ("->", "--"))
    return {some for some in oracle.subsets(V) if all(before[v] <= set(some) for v in some)}


def moral_pairs(edges, inside):
    return {
        (a, b)
        for a, b in combinations(inside, 2)
        if not oracle.separated(edges, [a], [b], set(inside) - {a, b})
    }


@pytest.mark.parametrize("seed", range(30))
def test_the_lattice_and_moral_graphs(seed):
    structure = random_structure(seed)
    edges, listed = structure.graph.edges, list(structure.anterior_sets())
    assert sorted(listed) == sorted(anterior_sets(edges))
    irreducible = list(structure.join_irreducibles())
    below = {a: {v for b in listed if set(b) < set(a) for v in b} for a in listed}
    assert sorted(irreducible) == sorted(a for a in listed if set(a) != below[a])
    assert [set(a) - below[a] for a in irreducible] == list(map(set, structure.cycle_components))
    for order in (listed, irreducible):
        assert not any(set(later) <= set(earlier) for earlier, later in combinations(order, 2))
    lines = oracle.links(edges, ("--",))
    assert set(map(frozenset, structure.path_components)) == {
        frozenset(oracle.closure([v], lines)) for v in V
    }
    for some in listed[1:]:
        assert {e[::2] for e in structure.within(some).moral_graph().edges} == moral_pairs(edges, some)


@pytest.mark.parametrize("seed", range(30))
def test_cliques_are_those_of_theorem_3_4(seed):
    structure = random_structure(seed)
    for a, conditional in zip(
        structure.join_irreducibles(), structure.factorisation().conditionals, strict=True
    ):
        pairs, closure = moral_pairs(structure.graph.edges, a), set(structure.closure(conditional.component))
        cut = {frozenset(closure & set(c)) for c in oracle.subsets(a) if set(combinations(c, 2)) <= pairs}
        assert set(map(frozenset, conditional.cliques)) == {c for c in cut if not any(c < d for d in cut)}


@pytest.mark.parametrize("seed", range(30))
def test_the_gaussian_density_factorises_as_printed(seed):
    rng = Random(seed)
    graph = Graph(*plain.random_diagram(rng, 6, "directed", hidden=False))
    sigma = plain.covariance(V, plain.generic_values(graph, rng))

    def exponent(some):
        """The quadratic form in the logarithm of the marginal density."""
        inverse = plain.inverse([[sigma[a, b] for b in some] for a in some])
        return Counter(dict(zip(product(some, some), (c for row in inverse for c in row), strict=True)))

    rest = exponent(V)
    for component, boundary, cliques in Structure(graph).factorisation().conditionals:
        conditional = exponent(component + boundary)
        conditional.subtract(exponent(boundary))
        assert all(any({*pair} <= {*clique} for clique in cliques) for pair, c in conditional.items() if c)
        rest.subtract(conditional)
    assert not any(rest.values())


@pytest.mark.parametrize("seed", range(15))
def test_the_lattice_model(seed):
    structure = random_structure(seed)
    sets = list(structure.anterior_sets())
    chain, dag = structure.chain_graph(), structure.transitive_dag()
    assert in_class(chain, "chain") and in_class(dag, "transitive-dag")
    assert anterior_sets(chain.edges) == set(sets)
    assert Structure.of_lattice(sets, list(V)).graph == chain
    assert Structure.of_lattice(structure.join_irreducibles(), list(V)).graph == chain
    assert oracle.model_of(chain) == oracle.model_of(dag) <= oracle.model_of(structure.graph)
    every, few = list(structure.lattice_statements(all=True)), list(structure.lattice_statements())
    assert len(every) == sum(not {*a} <= {*b} and not {*b} <= {*a} for a, b in combinations(sets, 2))
    assert all(oracle.separated(chain.edges, s.xs, s.ys, s.given) for s in every + few)
    stated = {frozenset(pair) for s in few for pair in product(s.xs, s.ys)}
    assert stated == {
        frozenset(pair) for pair in combinations(V, 2) if not oracle.adjacent(chain.edges, *pair)
    }


def test_anterior_sets_are_streamed():
    assert next(Structure(Graph(variables=range(200))).anterior_sets()) == ()


def test_names_stay_text_in_latex():
    assert (
        r"x_{\text{a\_1\textbackslash{}\}\%}}"
        in Structure(Graph(variables="a_1\\}%")).factorisation().latex()
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_system_has_the_separations_of_its_graph(seed):
    rng = Random(seed)

    def sparse(rows, columns, chance):
        return np.array(
            [[rng.randint(1, 999) * (rng.random() < chance) for _ in range(columns)] for _ in range(rows)]
        )

    def symmetric(size, chance):
        lower = np.tril(sparse(size, size, chance), -1)
        return (lower + lower.T + 5000 * np.eye(size)) / 5000

    b, c = sparse(3, 3, 0.3) * (1 - np.eye(3)) / 5000, sparse(3, 3, 0.3) / 5000
    phi, psi = symmetric(3, 0.6), symmetric(3, 0.15)
    system = sem.from_equations(b, c, phi, psi)
    assert (system.se5, system.se6) == (np.count_nonzero(psi) == 3, np.count_nonzero(phi) != 7)
    assert "<->" not in system.graph.kinds if system.se5 and system.se6 else "--" not in system.graph.kinds
    solved = np.linalg.inv(np.eye(3) - b)  # Koster's Lemma 5.1
    lemma = np.block(
        [[solved @ (psi + c @ phi @ c.T) @ solved.T, solved @ c @ phi], [phi @ c.T @ solved.T, phi]]
    )
    matrix = system.model().covariance()
    assert np.allclose(np.array(matrix.rows(), dtype=float), lemma)
    triples = oracle.triples(sorted(matrix.variables))
    assert {t for t in triples if matrix.partial_covariance(*t) == 0} == oracle.model_of(system.graph)


def test_a_full_lisrel_model():
    system = sem.from_lisrel(
        Lambda_y=[[1], ["l"]],
        Lambda_x=[[1, 0], [0, 1]],
        Gamma=[["g", 0]],
        Phi=[["*"], ["*", "*"]],
        Theta_epsilon=[["*"], ["*", "*"]],
    )
    assert (system.se5, system.se6) == (False, True)
    edges = "Y1 <- eta1 -> Y2 <-> Y1; X1 <- xi1 <-> xi2 -> X2; xi1 -> eta1"
    assert system.graph == Graph(f"latent eta1, xi1, xi2; {edges}")
    assert (
        sem.from_lisrel([[1], [2]]).model().covariance()
        == LinearModel("Y1 <-> Y2 = 2; Y1 = 2; Y2 = 5").covariance()
    )


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: sem.from_equations(B=[[0, 1], [1, 0]]).model(), "I - B is singular"),
        (lambda: sem.from_equations(B=[[1]]), "diagonal of B"),
        (lambda: sem.from_equations(B=[[0]], C=[[1], [1]]), "C must have 1 rows of 1"),
        (lambda: sem.from_equations(Phi=[[1, 0], [1, 1]]), "Phi is not symmetric"),
        (lambda: sem.from_equations(Psi=[[0]]), "gives Y1 no variance"),
        (lambda: sem.from_equations(Psi=[1, 1]), "list of rows"),
        (lambda: sem.from_equations(C=[["c"]]).model(), "has the label c"),
        (lambda: sem.from_equations(C=[[1]], y="a", x="a"), "a names two variables"),
        (lambda: Structure("a <-> b"), "latent parent"),
        (lambda: Structure("a -> b").boundary("c"), "unknown variable"),
    ],
)
def test_bad_input_names_its_cause(build, cause):
    with pytest.raises(InputError, match=cause):
        build()
