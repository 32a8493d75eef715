"""A summary as JSON and as a table of pairs."""

from collections.abc import Iterator

from sepsolve.graphs.edges import spell, spell_all, spell_edge
from sepsolve.graphs.pattern import sign, spell_link
from sepsolve.search.ancestry import Ancestry
from sepsolve.search.summary import Summary, Tally, pairs_of


def summary_json(summary: Summary) -> dict[str, object]:
    tallies = {"adjacent": summary.adjacent, "marks": summary.marks, "ancestors": summary.ancestors}
    return {
        "always": summary.always,
        "sometimes": summary.sometimes,
        "variables": summary.frame.variables,
        "picture": [
            {"link": [a, sign(m, n), b], "always": always} for (a, m, n, b), always in summary.picture()
        ],
        **{name: {"always": t.always, "sometimes": t.sometimes} for name, t in tallies.items() if t},
    }


def pair_rows(summary: Summary) -> Iterator[tuple[str, str, str]]:
    """Each link of the picture, whether every graph has it, and the edges that it stands for."""
    varying: dict[tuple[str, str], list[str]] = {}
    for pair, edge in zip(pairs_of(summary.sometimes), summary.sometimes, strict=True):
        varying.setdefault(pair, []).append(spell_edge(edge))
    for position, (link, always) in enumerate(summary.picture()):
        a, _, _, b = link
        options = varying[min(a, b), max(a, b)] if position >= len(summary.always) else []
        verdict = "always" if always else "sometimes" if summary.adjacent else "varies"
        yield spell_link(link), verdict, ", ".join(options)


def ancestor_rows(ancestors: Tally[tuple[str, str]]) -> Iterator[tuple[str, str, str]]:
    if isinstance(ancestors, Ancestry):
        columns = zip(ancestors.rows("always", spell), ancestors.rows("sometimes", spell), strict=True)
        return ((a, ", ".join(always), ", ".join(sometimes)) for (a, always), (_, sometimes) in columns)
    below: dict[str, tuple[list[str], list[str]]] = {}
    for column, pairs in enumerate((ancestors.always, ancestors.sometimes)):
        for a, b in pairs:
            below.setdefault(a, ([], []))[column].append(b)
    return (
        (spell(a), spell_all(always), spell_all(sometimes))
        for a, (always, sometimes) in sorted(below.items())
    )
