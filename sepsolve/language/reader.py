"""Whole texts: problems, graphs and claims."""

import re

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError, unknown
from sepsolve.graphs.classes import class_named
from sepsolve.graphs.edges import KEYWORDS, names
from sepsolve.graphs.graph import Graph, check_separation
from sepsolve.language.lexer import Token, tokenise
from sepsolve.language.parser import Declaration, ends_of_arrow, parse
from sepsolve.logic.atoms import HasEdge, Independent, has_edge
from sepsolve.logic.formulas import And, Formula, Not
from sepsolve.logic.passage import Line, Passage, agreed

_NAME = rf"(?!(?i:{'|'.join(sorted(KEYWORDS))})\b)[A-Za-z0-9_.]+"
_plain_sides = re.compile(rf"(not )?({_NAME}) _\|\|_ ({_NAME})").fullmatch
# An edge from a name to itself is left to the parser, which refuses it.
_plain_edge = re.compile(rf"\s*+({_NAME}) ?(<->|<-|->|--) ?((?!\1(?![\w.])){_NAME})\s*").fullmatch
_plain_weight = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?").fullmatch
_plain_given = re.compile(rf"{_NAME}(?:, {_NAME})*").fullmatch


def parse_passage(text: str, source: str | None = None) -> Passage:
    passage = Passage(source)
    # Programs write statements by the hundred thousand, from few distinct halves. Each half is read once.
    sides: dict[str, tuple[bool, tuple[str], tuple[str]]] = {}
    givens: dict[str, tuple[str, ...]] = {"": ()}
    for number, row in enumerate(text.splitlines(), 1):
        limits.check_line(row, source, number)
        plain, soft, cost = row.partition(" @ ")
        head, _, tail = (plain if soft and _plain_weight(cost) else row).partition(" | ")
        if head not in sides and (match := _plain_sides(head)) and match[2] != match[3]:
            sides[head] = bool(match[1]), (match[2],), (match[3],)
            _mention(passage, [match[2], match[3]], number)
        if head in sides:
            if tail not in givens and _plain_given(tail):
                givens[tail] = names(tail.split(", "))
                _mention(passage, tail.split(", "), number)
            negated, xs, ys = sides[head]
            given = givens.get(tail)
            if given is not None and xs[0] not in given and ys[0] not in given:
                statement = Independent(xs, ys, given)
                weight = float(cost) if soft else None
                passage.lines.append(Line(Not(statement) if negated else statement, source, number, weight))
                continue
        elif all(edges := list(map(_plain_edge, row.removesuffix(";").split(";")))):
            for match in filter(None, edges):
                _mention(passage, [match[1], match[3]], number)
                passage.lines.append(Line(has_edge(*match.groups()), source, number))
            continue
        try:
            for tokens in filter(None, tokenise(row)):
                read_tokens(passage, tokens, number)
        except InputError as error:
            raise error.at(source, number) from None
    check_declared(passage)
    return passage


def _mention(passage: Passage, some: list[str], number: int) -> None:
    check_time()
    for v in some:
        passage.mentioned.setdefault(v, number)
    limits.check_variables(passage.mentioned)


def read_tokens(passage: Passage, tokens: list[Token], number: int) -> None:
    if ("NAME", "") in tokens:
        raise InputError("a variable has an empty name")
    _mention(passage, [], number)
    parsed = parse(tokens)
    if isinstance(parsed, Declaration):
        _declare(passage, parsed, number)
    else:
        # Names keep the order in which they were written, whichever way an edge points.
        used = set(parsed.formula.names())
        _mention(
            passage,
            [token.text for token in tokens if token.kind == "NAME" and token.text in used],
            number,
        )
        passage.lines.append(Line(parsed.formula, passage.source, number, parsed.weight))


def _declare(passage: Passage, declaration: Declaration, number: int) -> None:
    keyword, some = declaration
    if keyword == "only":
        passage.only = number
    elif keyword == "class":
        passage.graph_class = agreed("class", [passage.graph_class, class_named(some[0]).name])
    elif keyword == "separation":
        check_separation(some[0].lower(), ())
        passage.separation = agreed("separation", [passage.separation, some[0].lower()])
    else:
        setattr(passage, keyword, names((getattr(passage, keyword) or ()) + some))
        limits.check_variables(getattr(passage, keyword))


def check_declared(passage: Passage) -> None:
    if passage.variables is not None:
        known = dict.fromkeys(passage.variables + passage.latent + passage.selected)
        for v, number in passage.mentioned.items():
            if v not in known:
                raise unknown("variable", v, known).at(passage.source, number)


def parse_graph(text: str, source: str | None = None) -> Graph:
    return graph_of(parse_passage(text, source))


def graph_of(passage: Passage) -> Graph:
    source = passage.source
    if passage.only:
        raise InputError("a graph holds only variables and edges, not 'only'", source, passage.only)
    edges = []
    for line in passage.lines:
        for part in line.formula.conjuncts():
            if not isinstance(part, HasEdge) or line.weight is not None:
                raise InputError(f"a graph holds only variables and edges, not '{line}'", source, line.number)
            edges.append(part.edge)
    variables = (*(passage.variables or ()), *passage.mentioned)
    try:
        graph = Graph(edges, variables, passage.latent, passage.selected)
        if passage.graph_class and not (verdict := class_named(passage.graph_class).check(graph)):
            raise InputError(f"the graph is {verdict}")
    except InputError as error:
        raise error.at(source) from None
    return graph


def parse_formula(text: str, source: str | None = None) -> Formula:
    """A claim or a statement. Several lines must all hold."""
    passage = parse_passage(text, source)
    bare = Passage(source, lines=passage.lines, mentioned=passage.mentioned)
    if passage != bare or not passage.lines or any(line.weight is not None for line in passage.lines):
        raise InputError(
            "expected a formula, such as A ~> B or A _||_ B | C, with no declaration or weight", source
        )
    formulas = tuple(line.formula for line in passage.lines)
    return formulas[0] if len(formulas) == 1 else And(formulas)


def parse_arrow(text: str, source: str | None = None) -> tuple[str, str]:
    """The tail and the head of one arrow."""
    if not isinstance(formula := parse_formula(text, source), HasEdge):
        raise InputError(f"expected one arrow such as X -> Y, not '{formula}'", source)
    return ends_of_arrow(formula.edge)


def parse_statement(text: str, source: str | None = None) -> Independent:
    if not isinstance(formula := parse_formula(text, source), Independent):
        raise InputError(f"expected one statement such as A _||_ B | C, not '{formula}'", source)
    return formula


def parse_names(text: str, source: str | None = None) -> tuple[str, ...]:
    """A list of names, perhaps empty, perhaps in braces."""
    listed = text.strip().removeprefix("{").removesuffix("}")
    try:
        tokens = [token for part in tokenise(f"variables {listed}") for token in part][1:]
    except InputError as error:
        raise error.at(source) from None
    if any(token.kind not in ("NAME", "_COMMA") for token in tokens):
        raise InputError(f"expected names such as A, B, not {text!r}", source)
    return names(token.text for token in tokens if token.kind == "NAME")
