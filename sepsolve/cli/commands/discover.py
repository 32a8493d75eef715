import click

from sepsolve.cli.arguments import answering, one_format, text_of
from sepsolve.cli.data_options import DataFile, alpha_option, max_given_option, refuse_given, with_data
from sepsolve.cli.listing import to_option
from sepsolve.cli.output import compact, note
from sepsolve.cli.sets import answer_impossible
from sepsolve.formats.reading import parse_problem
from sepsolve.formats.writing import write
from sepsolve.search.answers import Impossible
from sepsolve.views.findings import discovery_json, discovery_text, ranking_json, ranking_text


@click.command()
@click.argument("problems", nargs=-1, metavar="[KNOWLEDGE]...")
@click.option("--class", "graph_class", metavar="CLASS", help="dag (the default), or mag for hidden causes.")
@click.option("--where", multiple=True, metavar="TEXT", help="More lines of knowledge. May be repeated.")
@click.option(
    "--search",
    type=click.Choice(["adaptive", "greedy"]),
    default="adaptive",
    help="Choose tests as PC and FCI do (the default), or rank classes by BIC.",
)
@click.option(
    "--top", type=click.IntRange(min=1), metavar="N", help="How many classes to rank; 5 by default."
)
@with_data(required=True)
@alpha_option
@max_given_option
@to_option
@answering
def command(
    problems: tuple[str, ...],
    graph_class: str | None,
    where: tuple[str, ...],
    search: str,
    top: int | None,
    data: DataFile,
    alpha: float | None,
    max_given: int | None,
    target: str | None,
    as_json: bool,
) -> None:
    """Search data for a pattern or a PAG that obeys the knowledge."""
    from sepsolve.data.adaptive import Found, discover
    from sepsolve.data.climbing import greedy

    target = one_format(as_json, target, alike=None)
    loaded = data.load()
    texts = [
        *((text, name, None) for text, name in map(text_of, problems)),
        *((t, "--where", "text") for t in where),
    ]
    knowledge = [parse_problem(*text, loaded.variables) for text in texts]
    first: Found
    try:
        if search == "greedy":
            refuse_given("belongs to the adaptive search", alpha=alpha, max_given=max_given)
            ranking = greedy(loaded, graph_class, *knowledge, top=top or 5)
            first, text = ranking[0], compact(ranking_json(ranking)) if as_json else ranking_text(ranking)
        else:
            refuse_given("needs --search greedy", top=top)
            first = found = discover(loaded, graph_class, *knowledge, alpha=alpha, max_given=max_given)
            text = compact(discovery_json(found)) if as_json else discovery_text(found)
    except Impossible as impossible:
        answer_impossible(as_json, impossible.conflict)
    if target:
        note(text.partition("\n")[0])
    print(write(first.pattern, target) if target else text + "\n", end="")
