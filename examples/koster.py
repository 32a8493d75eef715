"""A walk through Koster (1996), Markov properties of nonrecursive causal models."""

import sepsolve
from sepsolve import Graph, Models, sem


def sets(some):
    return " ".join("{" + ", ".join(sorted(one)) + "}" for one in some)


def separations(graph):
    return "; ".join(map(str, sepsolve.implied(graph, all=True))) or "none"


print("Example 1: reciprocal graphs")
examples = {
    "a": "1 -> 2 -> 3 -> 4 -> 1",
    "b": "1 -- 2 -> 3 -- 4 -> 1 -> 4",
    "c": "1 -- 2 -> 3 <- 4 -> 1 -> 4",
    "d": "1 <- 2 -> 3 -> 4 -> 1 -> 4",
    "e": "1 -- 2 -- 3 -- 4 -> 1",
}
for letter, text in examples.items():
    print(f"({letter}) {(reciprocal := sepsolve.in_class(text, 'reciprocal'))}")
    if reciprocal:
        structure = sem.Structure(text)
        print("    anterior sets:", sets(structure.anterior_sets()))
        print("    cycle components:", sets(structure.cycle_components))
        print("    moral graph:", structure.moral_graph())
print("(a) and (b):", sepsolve.equivalent(examples["a"], examples["b"]))

print("\nExample 2: one equation, in which X1 and X3 are uncorrelated")
system = sem.from_equations(C=[["c1", "c2", "c3"]], Phi=[["*"], ["*", "*"], [0, "*", "*"]], y="Y")
print(system)
print("X1 _||_ X3:", system.graph.separated("X1", "X3"))
print("X1 _||_ X3 | X2:", system.graph.separated("X1", "X3", given="X2"))
transformed = sem.Structure(sem.latent_for_each_pair(system.graph))
print("anterior sets of the transformed graph:", sum(1 for _ in transformed.anterior_sets()))

print("\nExample 3: a feedback loop")
matrices = {"B": [[0, 0.5], [0.5, 0]], "C": [[0.5, 0], [0, 0.5]]}
correlated = [[1], [0.5, 1]]
system = sem.from_equations(**matrices)
graph, model = system.graph, system.model()
print("separations:", separations(graph))
print(model.covariance())
print("Var(Y1):", model.covariance()["Y1", "Y1"])
for given in ([], ["Y1"], ["Y1", "Y2"]):
    print(f"Cov(X1, X2 | {sets([given])}):", model.partial_covariance("X1", "X2", given))
print("with correlated errors:", separations(sem.from_equations(**matrices, Psi=correlated).graph))

print("\nTheorem 3.4 and Corollary 3.5")
structure = sem.Structure(graph)
print(structure.factorisation())
print("lattice model:", *structure.lattice_statements(all=True))
print("its chain graph:", structure.chain_graph())

print("\nProposition 5.4")
print("equivalent chain graphs:", Models("chain", like=graph).count())
print("equivalent reciprocal graphs:", Models("reciprocal", like=graph).count())

print("\nSection 7: a model with no separation may still be testable")
joined = sem.from_equations(**matrices, Phi=correlated).graph
print("with correlated causes:", separations(joined))
print("equivalent to a saturated model?")
print(sem.covariance_equivalent(joined, "X1 -- X2; X1 -> Y1 <- X2; X1 -> Y2 <- X2; Y1 -> Y2"))
g1, g2, g3 = Graph("1 -> 2 <- 3"), Graph("1 -> 2 -> 3 -> 2"), Graph("1 -> 2 -> 3 -> 1")
print("G1 and G2:", sepsolve.equivalent(g1, g2))
print("G2 and G3:", sepsolve.equivalent(g2, g3))
print("G2 and G3 as linear models:", sem.covariance_equivalent(g2, g3).answer)
