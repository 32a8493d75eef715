"""Tetrad's knowledge files. Their tiers forbid single edges, and say nothing of longer paths."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import product

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError, note, unknown
from sepsolve.graphs.edges import ARROW, spell
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Passage

Row = tuple[int, list[str]]
Arrows = dict[tuple[str, str], int]  # each with the number of its line
Expand = Callable[[list[str], int], list[str]]  # the variables that the words of a line stand for
_SECTIONS = ("addtemporal", "forbiddirect", "requiredirect", "forbiddengroup", "requiredgroup")


def read_knowledge(text: str, source: str | None, variables: Iterable[str]) -> Passage:
    sections, passage = _sections(text), Passage(source)
    tiers = [(number, _tier(words[0], number), words[1:]) for number, words in sections["addtemporal"]]
    sections["addtemporal"] = [(number, words) for number, _, words in tiers]
    rows = sorted(row for section in sections.values() for row in section)
    known = dict.fromkeys(variables) or {w: None for _, words in rows for w in words if "*" not in w}

    def names(words: list[str], number: int) -> list[str]:
        return [v for word in words for v in _matches(word, known, number)]

    for number, words in rows:
        for v in names(words, number):
            passage.mentioned.setdefault(v, number)
        limits.check_variables(passage.mentioned, of_a_set=True)
    forbidden = dict(_arrows(sections["forbiddirect"], sections["forbiddengroup"], names))
    required = dict(_arrows(sections["requiredirect"], sections["requiredgroup"], names))
    for (a, b), number in required.items():
        if forbidden.get((a, b), number) < number:
            note(f"line {number} requires {spell(a)} -> {spell(b)}, which lifts the earlier ban", source)
            del forbidden[a, b]
    forbidden = _against_time(tiers, names) | forbidden
    said = [(number, a, b, False) for (a, b), number in forbidden.items()]
    said += [(number, a, b, True) for (a, b), number in required.items()]
    for number, a, b, present in sorted(said, key=lambda item: item[0]):
        passage.add(HasEdge((a, ARROW, b)) if present else Not(HasEdge((a, ARROW, b))), number)
    return passage


def _sections(text: str) -> dict[str, list[Row]]:
    sections: dict[str, list[Row]] = {name: [] for name in _SECTIONS}
    opening = re.search(r"(?im)^[ \t]*/knowledge", text)  # a covariance matrix may stand before it
    skipped = text.count("\n", 0, opening.start()) + 1 if opening else 0
    current = None
    for number, row in enumerate(text.split("\n")[skipped:], skipped + 1):
        words = [quoted or bare for quoted, bare in re.findall(r'["“]([^"”]+)["”]|([^\s,;]+)', row)]
        if not words or words[0].startswith(("//", "#")):
            continue
        if len(words) == 1 and words[0].lower() in sections:
            current = sections[words[0].lower()]
        elif current is None or re.fullmatch(r"(?i)(forbid|require)\w*(direct|group)\w*", words[0]):
            raise unknown("section", words[0], _SECTIONS).at(None, number)
        else:
            current.append((number, words))
    return sections


def _tier(word: str, number: int) -> tuple[int, str]:
    if not (match := re.fullmatch(r"(\d{1,9})([*-]{0,2})", word)):
        raise InputError(f"a tier starts with its number, as in 1, 2* or 3-, not {word!r}", line=number)
    return int(match[1]), match[2]


def _matches(word: str, variables: Collection[str], number: int) -> list[str]:
    if word in variables:
        return [word]
    if "*" not in word:
        dotted = word.replace(" ", ".")  # as Tetrad respells it
        return [dotted if dotted in variables else word]
    pattern = re.sub(r"([?\[])", r"[\1]", word)
    if not (found := [v for v in variables if fnmatchcase(v, pattern)]):
        hint = "" if variables else "; name the variables in an earlier file, or give --like"
        raise InputError(f"the wildcard {word} matches no variable{hint}", line=number)
    return found


def _arrows(direct: list[Row], groups: list[Row], names: Expand) -> Iterator[tuple[tuple[str, str], int]]:
    if len(groups) % 2:
        raise InputError("a group takes two lines, the causes and then the effects", line=groups[-1][0])
    if odd := [number for number, words in direct if len(words) != 2]:
        raise InputError("expected two names, the cause and then the effect", line=odd[0])
    pairs = [((number, words[:1]), (number, words[1:])) for number, words in direct]
    for (first, causes), (second, effects) in pairs + list(zip(groups[::2], groups[1::2], strict=True)):
        for a, b in product(names(causes, first), names(effects, second)):
            check_time()
            if a != b:
                yield (a, b), first


def _against_time(tiers: list[tuple[int, tuple[int, str], list[str]]], names: Expand) -> Arrows:
    flags = {(tier, flag) for _, (tier, marks), _ in tiers for flag in marks}
    place = {v: (tier, number) for number, (tier, _), words in tiers for v in names(words, number)}
    forbidden: Arrows = {}
    for a, (tier, number) in place.items():
        check_time()
        closed, near = (tier, "*") in flags, (tier, "-") in flags
        for b, (other, _) in place.items():
            if other < tier or (closed and other == tier and a != b) or (near and other > tier + 1):
                forbidden[a, b] = number
    return forbidden
