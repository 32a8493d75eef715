"""An encoding as DIMACS and as SMT-LIB, with named variables."""

from collections.abc import Iterator

from sepsolve.clock import check_time
from sepsolve.encode.circuit import TRUE
from sepsolve.encode.plain import Encoding
from sepsolve.graphs.edges import spell, spell_edge


def variable_names(encoding: Encoding) -> dict[int, str]:
    """Edges are named as in the text language. Other names say what kind of helper each is."""
    circuit = encoding.circuit
    named = {v: f"and {v}" if v in circuit.gates else f"step {v}" for v in range(1, circuit.size + 1)}
    for v, (walks, target) in circuit.arrivals.items():
        named[v] = f"walk {v} from {' '.join(map(spell, walks.start))} to {spell(target)}"
    return named | {TRUE: "always"} | {v: spell_edge(edge) for edge, v in encoding.edges.items()}


def dimacs(encoding: Encoding) -> Iterator[str]:
    circuit, edges = encoding.circuit, set(encoding.edges.values())
    yield from (f"c {line}\n" for line in encoding.problem.header())
    for v, name in variable_names(encoding).items():
        yield f"c {'edge' if v in edges else 'helper'} {v} {name}\n"
    yield f"p cnf {circuit.size} {len(circuit.clauses)}\n"
    yield f"c p show {' '.join(map(str, [*encoding.edges.values(), 0]))}\n"  # for model counters
    for clause in circuit.clauses:
        check_time()
        yield f"{' '.join(map(str, clause))} 0\n"


def smtlib(encoding: Encoding) -> Iterator[str]:
    symbols = {v: _symbol(name) for v, name in variable_names(encoding).items()}
    yield from (f"; {line}\n" for line in encoding.problem.header())
    yield "(set-logic QF_UF)\n"
    yield from (f"(declare-const {symbol} Bool)\n" for symbol in symbols.values())
    for clause in encoding.circuit.clauses:
        check_time()
        literals = " ".join(
            symbols[literal] if literal > 0 else f"(not {symbols[-literal]})" for literal in clause
        )
        yield f"(assert (or {literals}))\n" if len(clause) > 1 else f"(assert {literals})\n"
    yield "(check-sat)\n"


def _symbol(name: str) -> str:
    """A quoted symbol holds neither a bar nor a backslash, and may not start with @ or a dot."""
    escaped = name.replace("%", "%25").replace("|", "%7C").replace("\\", "%5C")
    return f"|{'%2E' + escaped[1:] if escaped.startswith('.') else escaped}|"
