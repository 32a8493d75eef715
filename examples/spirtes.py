"""A walk through Spirtes, Richardson, Meek, Scheines and Glymour (1998), on path diagrams.

Section 6 needs the paper's two matrices, which Tetrad distributes. To include it, give their files:

    python examples/spirtes.py timberlake_williams.cov.txt lead.cov.txt
"""

import sys

import sepsolve
from sepsolve import Models, data, sem

print("Figure 2: the same separations, but not the same covariances")
errors = sepsolve.Graph("X <-> Y <-> Z <-> X")
latents = sem.latent_for_each_pair(errors)
print("separations:", sepsolve.equivalent(errors, latents))
for r in (0.3, 0.49, 0.5, 0.99):
    matrix = sem.Covariance([[1], [r, 1], [r, r, 1]], ["X", "Y", "Z"])
    print(
        f"r = {r}: errors {sem.realise(errors, matrix).answer}, latents {sem.realise(latents, matrix).answer}"
    )
print("covariance equivalent:", sem.covariance_equivalent(errors, latents).answer)

print("\nLemma 6: other latent variables do keep the covariance")
strong = sem.LinearModel(errors, fill=0.99)
built = sem.construct_latent_model(strong, "X", "Y")
print(built.graph)
print("same covariance:", built.covariance() == strong.covariance())

print("\nFigures 4 to 7: the coefficient of X -> Y")
figures = {
    4: "X -> Y; X <- Z -> Y",
    5: "X -> Y -> Z",
    6: "X -> Y; X <-> Z <-> Y",
}
for number, text in figures.items():
    alone, both = sem.regress(text, "X", "Y", on="X"), sem.regress(text, "X", "Y", on=["X", "Z"])
    print(f"Figure {number}: on X {alone.answer}, on X and Z {both.answer}")
print("Figure 7:", sem.regress("latent T; W -> X -> Y; X <- T -> Y", "X", "Y"))
print("Figure 4, in every equivalent DAG:", Models("dag", like=figures[4]).ask("regress X -> Y on X, Z"))

print("\nThe trek rule, in Figure 4")
model = sem.LinearModel("Z -> X = 2; X -> Y = 3; Z -> Y = 5; Z = 10")
for trek in model.treks("Y", "Z"):
    print(f"{trek.walk}: {trek.value}")
print("Cov(Y, Z):", model.covariance()["Y", "Z"])

print("\nSection 4.4(a) needs one more condition: Y lies on no cycle")
loop = sem.LinearModel("X1 -> Y1 -> Y2 -> Y1; X2 -> Y2", fill="1/2")
print(sem.regress(loop.graph, "X1", "Y1", on="X1"))
print(f"path coefficient {loop['X1 -> Y1']}, regression {loop.covariance().regression('Y1', 'X1')['X1']}")

print("\nFigure 8, and Theorems 1 and 2")
model = sem.LinearModel("A <-> B = .5; B -> C = .2; D -> C = .8; C -> D = -.5; E -> D = .1")
separations = list(sepsolve.implied(model.graph, all=True))
zeros = sum(model.partial_covariance(*s.xs, *s.ys, s.given) == 0 for s in separations)
print(f"{len(separations)} separations, {zeros} partial correlations that vanish; the paper lists 16")
print("B and E:", "; ".join(str(s) for s in separations if {*s.xs, *s.ys} == {"B", "E"}))
print(sem.connecting_model(model.graph, "B", "E", given="C"))

print("\nTheorems 3 and 5")
print(sem.covariance_equivalent("X -> Y -> Z", "X <- Y <- Z"))
print(sem.covariance_equivalent("X -> Y -> Z", "X -> Y <- Z"))

if len(sys.argv) == 3:
    investment, lead = data.load(sys.argv[1]), data.read_matrix(sys.argv[2])
    print("\nSection 6.1: foreign investment")
    for x, y, z in (("po", "fi", "en"), ("en", "cv", "po"), ("fi", "en", "cv")):
        print(f"{x} _||_ {y} | {z}: p = {investment.p_value(x, y, z):.3f}")

    print("\nSection 6.2: lead and IQ")
    matrix, causes = sem.Covariance(lead.exact, lead.names), ["led", "med", "piq", "mab", "fab", "nlb"]
    print(", ".join(f"{v} {slope:.3f}" for v, slope in matrix.standardised_regression("ciq", causes).items()))
    print(f"R squared {float(matrix.r_squared('ciq', causes)):.3f}; the paper prints .247 for piq")
