"""How a SET is given."""

from functools import wraps
from typing import Any, NoReturn

import click

from sepsolve.cli.arguments import Command, Reader, reading, separation_option, text_of
from sepsolve.cli.output import NO, answer
from sepsolve.errors import InputError
from sepsolve.formats.catalogue import FORMATS
from sepsolve.formats.reading import format_of, parse_model, parse_problem
from sepsolve.graphs.classes import CLASSES
from sepsolve.graphs.pattern import Pattern
from sepsolve.models import Models
from sepsolve.search.answers import Conflict, Impossible
from sepsolve.views.results import conflict_json, conflict_text


def over_a_set(function: Command) -> Command:
    """Adds the arguments of a SET and passes `models`. Goes below `answering`."""

    @click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
    @click.option(
        "--like",
        metavar="GRAPH",
        help="Graphs with exactly the separations of this one, or that fit this pattern.",
    )
    @click.option("--class", "graph_class", metavar="CLASS", help=", ".join(CLASSES) + ".")
    @click.option(
        "--where", multiple=True, metavar="TEXT", help="More lines of the problem. May be repeated."
    )
    @click.option("--sparsest", is_flag=True, help="Only the graphs with the fewest edges.")
    @click.option("--plain", is_flag=True, help="Use the plain SAT encoding, with no theorem or shortcut.")
    @click.option("--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Processes to use.")
    @separation_option(None)
    @reading
    @wraps(function)
    def run(
        problems: tuple[str, ...],
        like: str | None,
        graph_class: str | None,
        where: tuple[str, ...],
        sparsest: bool,
        plain: bool,
        jobs: int,
        separation: str | None,
        read: Reader,
        **arguments: Any,
    ) -> None:
        sources = [read(like)] if like is not None else []
        texts = []
        for text, name in map(text_of, problems):
            form = read.format if read.format and like is None else format_of(text, name)
            if form == "text" or form not in FORMATS:
                texts.append((text, name, form))
            elif isinstance(model := parse_model(text, name, form, read.lines), Pattern):
                sources.append(model)
            else:
                raise InputError(
                    "this is one graph, not a problem; for its equivalents, give it with --like", name
                )
        if len(sources) > 1:
            raise InputError("give one source graph or pattern, not several")
        models = Models(graph_class, next(iter(sources), None), separation=separation, plain=plain)
        for text, name, form in [*texts, *((text, "--where", "text") for text in where)]:
            models = models.where(parse_problem(text, name, form, models.variables))
        if not models.variables:
            raise InputError("there are no variables; give a problem file, --like or --where")
        try:
            function(models=models.sparsest() if sparsest else models, **arguments)
        except Impossible as impossible:
            answer_impossible(arguments["as_json"], impossible.conflict)

    return run


def answer_impossible(as_json: bool, conflict: Conflict) -> NoReturn:
    answer(as_json, conflict_json(conflict), conflict_text(conflict), NO)
