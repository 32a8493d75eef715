"""Which of Needleman's regressors can be causes of a child's IQ? Section 6.2 of Spirtes et al. (1998).

    python examples/lead_and_iq.py COVARIANCES

The file is real/lead/data/lead.cov.txt in github.com/cmu-phil/example-causal-datasets. For 221 children it
has verbal IQ (ciq), lead in the teeth (led), the parents' IQ (piq), the mother's education (med), the ages of
mother and father (mab, fab) and the number of earlier births (nlb).
"""

import sys

import numpy as np

from sepsolve import ancestor, tiers
from sepsolve.data import discover, greedy, load

REGRESSORS = ["led", "med", "piq", "mab", "fab", "nlb"]
data = load(sys.argv[1], columns=[*REGRESSORS, "ciq"])

with_iq = data.correlation[-1, :-1]
slopes = np.linalg.solve(data.correlation[:-1, :-1], with_iq)
terms = ", ".join(f"{name} {slope:.3f}" for name, slope in zip(REGRESSORS, slopes, strict=True))
print(f"standardised regression: {terms}; R² {slopes @ with_iq:.3f}")
print(f"mab _||_ ciq: p = {data.p_value('mab', 'ciq'):.3f}")

iq_comes_last = tiers(REGRESSORS, "ciq")
searches = {
    f"adaptive search at {a}": discover(data, "mag", iq_comes_last, alpha=a) for a in (0.01, 0.05, 0.1)
}
searches["greedy search"] = greedy(data, "mag", iq_comes_last, top=1)[0]
for name, found in searches.items():
    print(f"\n{name}: {found}")
    print("  causes ciq:", ", ".join(f"{v} {found.models.ask(ancestor(v, 'ciq'))}" for v in REGRESSORS))
