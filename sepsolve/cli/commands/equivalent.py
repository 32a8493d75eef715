import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import CODE_OF, NO, answer
from sepsolve.cli.reasons import certificate_option, save
from sepsolve.errors import InputError
from sepsolve.formats.reading import one_graph
from sepsolve.questions import equivalent, separations_of
from sepsolve.reasons import certify_equivalence
from sepsolve.views.remarks import fit_remark
from sepsolve.views.results import graph_setting


@click.command()
@click.argument("graphs", nargs=2, metavar="GRAPH GRAPH")
@click.option("--covariance", is_flag=True, help="Compare the covariance matrices of the two linear models.")
@click.option("--plain", is_flag=True, help="Use the plain SAT encoding, with no theorem or shortcut.")
@certificate_option
@separation_option()
@answering
@reading
def command(
    graphs: tuple[str, str],
    covariance: bool,
    plain: bool,
    certificate: str | None,
    separation: str,
    read: Reader,
    as_json: bool,
) -> None:
    """Test two graphs for Markov equivalence, or with --covariance for equal fit."""
    if covariance:
        if certificate or plain or separation != "d":
            raise InputError("--covariance goes with none of --certificate, --plain and --separation sigma")
        from sepsolve.sem.equivalence import covariance_equivalent

        verdict = covariance_equivalent(one_graph(read(graphs[0])), one_graph(read(graphs[1])))
        answer(as_json, verdict.to_json(), str(verdict), CODE_OF[verdict.answer])
    first, second = pair = [separations_of(read(graph)) for graph in graphs]
    result = equivalent(first, second, separation, plain=plain)
    if certificate:
        save(certify_equivalence(first, second, separation) if result else None, certificate)
    text = f"{result} ({'; '.join(dict.fromkeys(graph_setting(graph, separation) for graph in pair))})"
    if result.witness is None:
        answer(as_json, {"answer": "equivalent"}, "\n".join([text, *fit_remark(first, second)]))
    answer(as_json, {"answer": "different", "witness": result.witness._asdict()}, text, NO)
