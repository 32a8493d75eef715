from dataclasses import asdict

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.output import NO, answer
from sepsolve.formats.files import written
from sepsolve.proofs.certificate import read_certificate
from sepsolve.proofs.verifying import verify


@click.command()
@click.argument("path")
@click.option("--cnf", metavar="FILE", help="If it is valid, write its formula as DIMACS.")
@click.option("--drat", metavar="FILE", help="If it is valid, write its proof, for an outside checker.")
@answering
def command(path: str, cnf: str | None, drat: str | None, as_json: bool) -> None:
    """Check a certificate, without the solver."""
    verdict = verify(certificate := read_certificate(path))
    if not verdict:
        answer(as_json, {"answer": "invalid", "reason": verdict.reason}, str(verdict), NO)
    for target, text in ((cnf, certificate.dimacs), (drat, certificate.drat)):
        if target:
            with written(target) as stream:
                stream.write(text())
    found = {name: value for name, value in asdict(verdict).items() if value}
    answer(as_json, {"answer": "valid", **found}, str(verdict))
