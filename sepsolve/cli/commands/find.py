import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.output import NO, answer, note
from sepsolve.cli.reasons import certificate_option, decision_json, save
from sepsolve.cli.sets import over_a_set
from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.graph import Graph
from sepsolve.models import Models
from sepsolve.views.remarks import fit_remark
from sepsolve.views.results import conflict_text

REPAIRS_SHOWN = 10


@click.command()
@click.option("--explain", is_flag=True, help="If there is no graph, prove it in numbered steps.")
@click.option(
    "--explain-as", "style", type=click.Choice(["text", "markdown", "latex"]), help="The same, in this form."
)
@click.option(
    "--repairs", "repairing", is_flag=True, help="Also the fewest lines to remove to leave a graph."
)
@click.option("--minimal", is_flag=True, help="Shrink a conflict to the end, however long that takes.")
@certificate_option
@answering
@over_a_set
def command(
    models: Models,
    explain: bool,
    style: str | None,
    repairing: bool,
    minimal: bool,
    certificate: str | None,
    as_json: bool,
) -> None:
    """Find one graph, or the reason why none exists."""
    found, problem = models.decide(minimal=minimal), models.problem
    data = decision_json(found)
    if isinstance(found, Graph):
        if certificate:
            save(None, certificate)
        remark = fit_remark(problem.like, found) if problem.like else []
        answer(as_json, data, "\n".join([f"found ({problem.setting})", str(found), *remark]))
    text = [conflict_text(found)]
    if explain or style:
        from sepsolve.proofs.argument import argue
        from sepsolve.views.arguments import WRITERS

        data["argument"] = text[0] = WRITERS[style or "text"](argue(found))
    if repairing:
        from sepsolve.reasons import repairs
        from sepsolve.views.repairs import repairs_text

        listed = repairs(models, REPAIRS_SHOWN + 1)
        shown, more = listed[:REPAIRS_SHOWN], len(listed) > REPAIRS_SHOWN
        data["repairs"] = [{"remove": r.lines(), "graph": to_json(r.graph)} for r in shown]
        data["more_repairs"] = more
        (note if style in ("markdown", "latex") else text.append)(repairs_text(shown, more))
    if certificate:
        from sepsolve.proofs.certifying import certificate_of

        save(certificate_of(problem, found), certificate)
    answer(as_json, data, "\n".join(text), NO)
