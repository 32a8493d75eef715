"""Does foreign investment promote dictatorship? Section 6.1 of Spirtes et al. (1998).

    python examples/foreign_investment.py CORRELATIONS

The file holds the correlations, over 72 countries, of political exclusion (po), foreign investment (fi),
energy development (en) and civil liberties (cv), from Timberlake and Williams (1984). They are public in
github.com/cmu-phil/tetrad, in TestFciKnowledgeOrientation.java. Save them as a matrix file (docs/data.md).
"""

import sys

from sepsolve import Models
from sepsolve.data import discover, greedy, load, statements

data = load(sys.argv[1])

for x, y, given in [("po", "fi", "en"), ("en", "cv", "po"), ("fi", "en", "cv")]:
    print(f"{x} _||_ {y} | {given}: p = {data.p_value(x, y, given):.3f}")

for alpha in (0.05, 0.12):
    print(f"\nat level {alpha}")
    print(f"  adaptive search, fi adjacent en: {discover(data, alpha=alpha).models.ask('fi adjacent en')}")
    for name in ("dag", "mag", "directed"):
        fitting = Models(name).where(statements(data, alpha=alpha)).count()
        best = Models(name).where(statements(data, alpha=alpha, weights="unit"))
        ties, cost, verdict = best.count(), best.best().cost, best.ask("fi ~> po")
        print(f"  {name}: {fitting} graphs fit them all; the {ties} best break {cost:g}; fi ~> po: {verdict}")

print("\nthe best PAGs by BIC")
for found in greedy(data, "mag", top=3):
    score, verdict = found.score, found.models.ask("fi ~> po")
    print(f"  BIC {score.relative_bic:.2f}, p = {score.p:.3f}, fi ~> po: {verdict}; {found}")
