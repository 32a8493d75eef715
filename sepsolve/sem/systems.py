"""From the matrices of a simultaneous-equation or LISREL system to its graph (Koster, sections 4 to 6).

An entry 0 is a structural zero. Any other number, or a label such as "b12" or "*", is a parameter.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from numbers import Number
from typing import Any

from sepsolve.display import Displayed
from sepsolve.errors import InputError, unknown
from sepsolve.formats.graph_json import to_json
from sepsolve.formats.recognition import plain
from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge, Names, edge, names, spell, spell_all, spell_edge
from sepsolve.graphs.graph import Graph
from sepsolve.language.values import Parameter, spell_parameter
from sepsolve.sem.diagrams import unjoined
from sepsolve.sem.exact import rational
from sepsolve.sem.model import LinearModel

Entries = dict[Parameter, Any]
Table = list[list[Any]]


@dataclass(frozen=True)
class EquationSystem(Displayed):
    """`graph` has the system's separations: it is reciprocal if SE-5 and SE-6 hold, and else a path diagram.

    `correlated_errors` break SE-5. `gap` breaks SE-6: two uncorrelated exogenous variables in one block.
    """

    graph: Graph
    correlated_errors: tuple[Edge, ...]
    gap: tuple[str, str] | None
    entries: Mapping[Parameter, Any]

    @property
    def se5(self) -> bool:
        return not self.correlated_errors

    @property
    def se6(self) -> bool:
        return self.gap is None

    def model(self) -> LinearModel:
        """The linear model, if the entries are numbers. A matrix of covariances that was left out is I."""
        if labelled := [p for p, entry in self.entries.items() if isinstance(entry, str)]:
            raise InputError(
                f"{spell_parameter(labelled[0])} has the label {self.entries[labelled[0]]}, not a number"
            )
        return LinearModel(self.graph, self.entries)

    def to_json(self) -> dict[str, Any]:
        breaches = {"correlated_errors": self.correlated_errors, "gap": self.gap}
        return {"graph": to_json(self.graph), "se5": self.se5, "se6": self.se6, **breaches}

    def __str__(self) -> str:
        """The graph as text, with the verdicts as comments."""
        five = "holds: the errors are uncorrelated"
        six = "holds: the exogenous variables form complete blocks"
        if self.correlated_errors:
            five = f"fails: the errors are correlated at {'; '.join(map(spell_edge, self.correlated_errors))}"
        if self.gap:
            six = f"fails: {' and '.join(map(spell, self.gap))} are uncorrelated, but lie in one block"
        return "\n".join([f"# SE-5 {five}", f"# SE-6 {six}", *self.graph.lines()])


def from_equations(
    B: Any = None,
    C: Any = None,
    Phi: Any = None,
    Psi: Any = None,
    y: Names | None = None,
    x: Names | None = None,
    latent: Names = (),
) -> EquationSystem:
    """Y = B Y + C X + E, with Phi = Cov(X) and Psi = Cov(E).

    B or C, if left out, is zero; Phi or Psi is diagonal. The names default to Y1, X1 and so on.
    """
    b, c, phi, psi = _tables(B=B, C=C, Phi=Phi, Psi=Psi)
    y, x = _named(y, "Y", b, c, psi), _named(x, "X", phi, c and c[0])
    if strangers := [v for v in names(latent) if v not in y + x]:
        raise unknown("variable", strangers[0], y + x)
    paths = _paths("B", b, y, y) | _paths("C", c, y, x)
    return _system(y + x, latent, paths, _covariances("Phi", phi, x), _covariances("Psi", psi, y))


def from_lisrel(
    Lambda_y: Any = None,
    Lambda_x: Any = None,
    B: Any = None,
    Gamma: Any = None,
    Phi: Any = None,
    Psi: Any = None,
    Theta_epsilon: Any = None,
    Theta_delta: Any = None,
    y: Names | None = None,
    x: Names | None = None,
    eta: Names | None = None,
    xi: Names | None = None,
) -> EquationSystem:
    """eta = B eta + Gamma xi + zeta; Y = Lambda_y eta + epsilon; X = Lambda_x xi + delta.

    eta and xi are latent. Matrices that are left out are read as in `from_equations`.
    """
    ly, lx, b, gamma = _tables(Lambda_y=Lambda_y, Lambda_x=Lambda_x, B=B, Gamma=Gamma)
    phi, psi, te, td = _tables(Phi=Phi, Psi=Psi, Theta_epsilon=Theta_epsilon, Theta_delta=Theta_delta)
    y, x = _named(y, "Y", ly, te), _named(x, "X", lx, td)
    eta = _named(eta, "eta", b, gamma, psi, ly and ly[0])
    xi = _named(xi, "xi", phi, lx and lx[0], gamma and gamma[0])
    paths = _paths("B", b, eta, eta) | _paths("Gamma", gamma, eta, xi)
    paths |= _paths("Lambda_y", ly, y, eta) | _paths("Lambda_x", lx, x, xi)
    errors = (
        _covariances("Psi", psi, eta)
        | _covariances("Theta_epsilon", te, y)
        | _covariances("Theta_delta", td, x)
    )
    return _system(y + x + eta + xi, eta + xi, paths, _covariances("Phi", phi, xi), errors)


def parse_system(text: str, source: str | None = None) -> EquationSystem:
    """A JSON object with the arguments of `from_equations` or, if it has a Lambda, of `from_lisrel`."""
    try:
        arguments = json.loads(plain(text), parse_float=str, parse_int=str)
        if not isinstance(arguments, dict):
            raise InputError('expected an object such as {"B": [[0, 1], [1, 0]], "C": [[1, 0], [0, 1]]}')
        build = from_lisrel if arguments.keys() & {"Lambda_y", "Lambda_x"} else from_equations
        for key, value in arguments.items():
            if key not in signature(build).parameters:
                raise unknown("key", key, signature(build).parameters)
            if not isinstance(value, list):
                raise InputError(f"{key} must be a list")
        return build(**arguments)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg}", source, error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply", source) from None
    except InputError as error:
        raise error.at(source) from None


def _system(
    variables: Sequence[str], latent: Names, paths: Entries, exogenous: Entries, errors: Entries
) -> EquationSystem:
    if not variables:
        raise InputError("the system has no variables")
    if len(set(variables)) < len(variables):
        raise InputError(f"{spell(next(v for v in variables if variables.count(v) > 1))} names two variables")
    breaches, gap = _edges(errors), unjoined(Graph(_edges(exogenous)), ARC)
    if not breaches and gap is None:
        exogenous = {p if isinstance(p, str) else (p[0], LINE, p[2]): entry for p, entry in exogenous.items()}
    entries = paths | exogenous | errors
    return EquationSystem(Graph(_edges(entries), variables, latent), breaches, gap, entries)


def _edges(entries: Entries) -> tuple[Edge, ...]:
    return tuple(p for p in entries if not isinstance(p, str))


def _tables(**matrices: Any) -> list[Table]:
    tables = []
    for name, rows in matrices.items():
        try:
            listed = [] if rows is None else list(rows.to_numpy() if hasattr(rows, "columns") else rows)
            if any(isinstance(row, str) for row in listed):
                raise TypeError
            tables.append([[_entry(entry) for entry in row] for row in listed])
        except TypeError:
            raise InputError(f"{name} must be a list of rows, each a list of numbers or labels") from None
    return tables


def _entry(entry: Any) -> Any:
    """A rational number, or a label. NaN is a label too: matrices often mark free parameters so."""
    if not isinstance(entry, str | Number) and not hasattr(entry, "numerator"):
        raise TypeError
    try:
        return rational(entry)
    except InputError:
        return str(entry)


def _named(given: Names | None, stem: str, *sized: Sequence[Any]) -> tuple[str, ...]:
    if given is None:
        return tuple(f"{stem}{i + 1}" for i in range(next(filter(None, map(len, sized)), 0)))
    return names(given) if isinstance(given, str | int) else tuple(map(str, given))


def _paths(name: str, table: Table, effects: Sequence[str], causes: Sequence[str]) -> Entries:
    if not table:
        return {}
    if list(map(len, table)) != [len(causes)] * len(effects):
        raise InputError(f"{name} must have {len(effects)} rows of {len(causes)} entries")
    found = {(a, ARROW, b): table[i][j] for i, b in enumerate(effects) for j, a in enumerate(causes)}
    if effects is causes and (loops := [v for v in effects if found[v, ARROW, v] != 0]):
        raise InputError(f"the diagonal of {name} must be zero, but is not for {spell_all(loops)}")
    return {e: entry for e, entry in found.items() if entry != 0}


def _covariances(name: str, table: Table, variables: Sequence[str]) -> Entries:
    size = len(variables)
    if table and list(map(len, table)) not in ([size] * size, list(range(1, size + 1))):
        raise InputError(f"{name} must be a square or a lower triangle with {size} rows")
    found: Entries = {}
    for i, (a, row) in enumerate(zip(variables, table, strict=False)):
        if row[i] == 0:
            raise InputError(
                f"{name} gives {spell(a)} no variance, and separation does not describe such a model"
            )
        found[a] = row[i]
        for j, b in enumerate(variables[:i]):
            mirror = table[j][i] if i < len(table[j]) else row[j]
            if mirror != row[j] and not (isinstance(mirror, str) and isinstance(row[j], str)):
                raise InputError(
                    f"{name} is not symmetric: {spell(a)} with {spell(b)} is {row[j]} and {mirror}"
                )
            if row[j] != 0:
                found[edge(a, ARC, b)] = row[j]
    return found
