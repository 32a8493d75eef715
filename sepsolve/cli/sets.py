"""How a SET is given."""

from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn

import click

from sepsolve.cli.arguments import Command, Reader, reading, separation_option, text_of
from sepsolve.cli.data_options import DataFile, Judging, judging, refuse_given, with_data
from sepsolve.cli.long_runs import jobs_option
from sepsolve.cli.output import NO, answer
from sepsolve.errors import InputError
from sepsolve.formats.catalogue import FORMATS, PROBLEM_FORMATS
from sepsolve.formats.reading import parse_model, parse_problem
from sepsolve.formats.recognition import format_of
from sepsolve.graphs.classes import CLASSES
from sepsolve.graphs.pattern import Pattern
from sepsolve.logic.passage import Passage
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
    @with_data(required=False)
    @judging
    @click.option(
        "--search",
        type=click.Choice(["exact", "adaptive", "greedy"]),
        help="With --data: every test becomes a line (exact), or the set is the class that `discover` finds.",
    )
    @click.option(
        "--within", type=float, metavar="COST", help="Also the graphs that cost this much more than the best."
    )
    @click.option("--sparsest", is_flag=True, help="Only the graphs with the fewest edges.")
    @click.option("--plain", is_flag=True, help="Use the plain SAT encoding, with no theorem or shortcut.")
    @jobs_option
    @separation_option(None)
    @reading
    @wraps(function)
    def run(
        problems: tuple[str, ...],
        like: str | None,
        graph_class: str | None,
        where: tuple[str, ...],
        data: DataFile | None,
        judge: Judging,
        search: str | None,
        within: float | None,
        sparsest: bool,
        plain: bool,
        separation: str | None,
        read: Reader,
        **arguments: Any,
    ) -> None:
        sources = [read(like)] if like is not None else []
        texts = []
        for text, name in map(text_of, problems):
            form = _format_of_problem(text, name, read.format if like is None else None)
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
        source = next(iter(sources), None)
        models, loaded = Models(graph_class, source, separation=separation, plain=plain), None
        if data:
            loaded = data.load(models.variables or None)
            models = models.where(Passage(variables=loaded.variables))
        else:
            refuse_given("needs --data", search=search, **judge._asdict())
        knowledge = []
        for text, name, form in [*texts, *((text, "--where", "text") for text in where)]:
            knowledge.append(parse_problem(text, name, form, models.variables))
            models = models.where(knowledge[-1])
        if not models.variables:
            raise InputError("there are no variables; give a problem file, --like, --where or --data")
        try:
            if loaded:
                from sepsolve.cli.data_sets import narrowed

                # Costs speak of lines, so a question about them is never left to a search.
                costs = within is not None or click.get_current_context().command.name == "best"
                models = narrowed(models, knowledge, loaded, judge, search or ("exact" if costs else None))
            if within is not None:
                models = models.within(within)
            function(models=models.sparsest() if sparsest else models, **arguments)
        except Impossible as impossible:
            answer_impossible(arguments["as_json"], impossible.conflict)

    return run


def _format_of_problem(text: str, name: str, stated: str | None) -> str:
    """--from may be meant for a pattern, and then leaves the knowledge files beside it alone."""
    if stated in FORMATS:
        with suppress(InputError):
            if (own := format_of(text, name)) in PROBLEM_FORMATS or name.endswith(".sep"):
                return own
    return stated or format_of(text, name)


def answer_impossible(as_json: bool, conflict: Conflict) -> NoReturn:
    answer(as_json, conflict_json(conflict), conflict_text(conflict), NO)
