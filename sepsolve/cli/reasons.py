"""--certificate, and how one graph or one conflict is shown."""

from typing import TYPE_CHECKING

import click

from sepsolve.cli.output import note
from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.graph import Graph
from sepsolve.views.results import conflict_json

if TYPE_CHECKING:
    from sepsolve.proofs.certificate import Certificate
    from sepsolve.search.answers import Conflict

certificate_option = click.option(
    "--certificate", metavar="PATH", help="Write a proof of the answer, for 'sepsolve verify'."
)


def save(certificate: "Certificate | None", path: str) -> None:
    if certificate:
        certificate.write(path)
    else:
        note(f"note: {path} was not written, as this answer shows its own evidence")


def decision_json(found: "Graph | Conflict") -> dict[str, object]:
    return {"answer": "found", "graph": to_json(found)} if isinstance(found, Graph) else conflict_json(found)
