import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.output import answer
from sepsolve.cli.reasons import certificate_option, save
from sepsolve.cli.sets import answer_impossible, over_a_set
from sepsolve.formats.graph_json import to_json
from sepsolve.models import Models
from sepsolve.reasons import certify
from sepsolve.search.answers import Conflict


@click.command()
@click.argument("claim")
@click.option("--share", is_flag=True, help="Add the exact fraction of graphs in which the claim holds.")
@certificate_option
@answering
@over_a_set
def command(claim: str, models: Models, share: bool, certificate: str | None, as_json: bool) -> None:
    """Say whether CLAIM holds always, sometimes or never."""
    result = models.ask(claim, share=share)
    if certificate:
        save(None if result.answer == "sometimes" else certify(models, claim), certificate)
    if result.answer == "impossible" and isinstance(conflict := models.decide(), Conflict):
        answer_impossible(as_json, conflict)
    shown = {"example": result.example, "counterexample": result.counterexample}
    data: dict[str, object] = {
        "answer": result.answer,
        **{name: g and to_json(g) for name, g in shown.items()},
    }
    text = [
        f"{result.answer} ({models.problem.setting})",
        *(f"{name}: {g}" for name, g in shown.items() if g),
    ]
    if result.share is not None:
        data["share"] = f"{result.share.numerator}/{result.share.denominator}"
        text.insert(1, f"share: {data['share']} of the graphs")
    answer(as_json, data, "\n".join(text))
