"""What was found in data, as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.edges import spell_all
from sepsolve.logic.atoms import Independent

if TYPE_CHECKING:
    from sepsolve.data.adaptive import Discovery, Found
    from sepsolve.data.climbing import Ranked
    from sepsolve.data.fitting import Fit, Score
    from sepsolve.data.independence import Data
    from sepsolve.data.stating import Tested


def _p_text(p: float | None) -> str:
    return "too few cases" if p is None else f"{p:.3f}" if p >= 0.001 else f"{p:.1e}" if p else "0"


def _statement_json(statement: Independent) -> dict[str, object]:
    return {"x": statement.xs[0], "y": statement.ys[0], "given": statement.given}


def tested_json(test: "Tested") -> dict[str, object]:
    line = test.line
    verdict = {"independent": line and line.formula is test.statement, "weight": line and line.weight}
    return _statement_json(test.statement) | {"p": test.p} | verdict


def problem_lines(data: "Data", tests: Sequence["Tested"]) -> Iterator[str]:
    """A problem file. A statement that is left open stands in it as a comment."""
    yield f"# {len(tests):,} tests by {data.method} on {data.sample_size:,} cases"
    yield f"variables {spell_all(data.variables)}"
    texts = [str(test.line) if test.line else f"# open: {test.statement}" for test in tests]
    width = min(60, max(map(len, texts)))
    for text, test in zip(texts, tests, strict=True):
        yield f"{text:{width}}  # {'p = ' * (test.p is not None)}{_p_text(test.p)}"


def score_text(score: "Score") -> str:
    p = "" if score.p is None else f", p = {_p_text(score.p)}"
    bic = f"BIC {score.bic:.2f} ({score.relative_bic:+.2f} from the complete graph)"
    return f"chi-square {score.chi_square:.3f} on {score.df} df{p}; {bic}"


def implied_rows(fit: "Fit") -> Iterator[tuple[str, str, str]]:
    return ((str(test.statement), _p_text(test.p), _p_text(test.holm)) for test in fit.tests)


def fit_json(fit: "Fit") -> dict[str, object]:
    tests = [_statement_json(test.statement) | {"p": test.p, "holm": test.holm} for test in fit.tests]
    return (asdict(fit.score) if fit.score else {"no_score": fit.no_score}) | {"tests": tests}


def _found_json(found: "Found") -> dict[str, object]:
    return {"pattern": to_json(found.pattern), "graph": to_json(found.graph)}


def discovery_json(found: "Discovery") -> dict[str, object]:
    return {"answer": "found", **_found_json(found), "tests": found.tests, "overruled": found.overruled}


def discovery_text(found: "Discovery") -> str:
    head = f"adaptive search ({found.models.problem.setting}): {found.tests:,} tests"
    if found.overruled:
        head += f"; {found.overruled} of their suggestions overruled by the rest or by the knowledge"
    return "\n".join([head, *(found.links() or [str(found)])])


def ranking_json(ranking: Sequence["Ranked"]) -> dict[str, object]:
    return {"answer": "found", "ranking": [asdict(found.score) | _found_json(found) for found in ranking]}


def ranking_text(ranking: Sequence["Ranked"]) -> str:
    lines = [
        f"greedy search ({ranking[0].models.problem.setting}): the best classes met, not proved the best"
    ]
    for rank, found in enumerate(ranking, 1):
        lines += [f"{rank}. {score_text(found.score)}", f"   {found}"]
    return "\n".join(lines)
