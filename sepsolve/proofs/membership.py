"""Whether a clause belongs to an encoding, decided from that clause alone."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sepsolve.clock import check_time
from sepsolve.encode.circuit import FALSE, TRUE, Arc, Place, Walks
from sepsolve.encode.theory import Theory
from sepsolve.proofs.certificate import Invalid, field, has_shape


class Membership:
    """The encoding that a theory and some required literals make, over the variables of a certificate."""

    def __init__(self, theory: Theory, required: Iterable[int], variables: Sequence[Any]) -> None:
        self.theory = theory
        self.literals = [0]  # for each variable of the certificate, the theory's literal
        self.places: dict[int, tuple[Walks, Place]] = {}
        for meaning in variables:
            check_time()
            self.literals.append(self._literal_for(meaning))
        self.listed = {frozenset(clause) for clause in theory.clauses}
        for literal in required:
            self.require(literal)

    def require(self, literal: int) -> None:
        self.listed.add(frozenset([literal]))

    def _literal_for(self, meaning: Any) -> int:
        theory = self.theory
        if isinstance(meaning, str):
            if meaning not in theory.inputs:
                raise Invalid(f"the encoding has no variable {meaning!r}")
            return theory.inputs[meaning]
        if isinstance(meaning, dict) and "and" in meaning:
            return theory.all(self.translated(meaning["and"]))
        name, v, state = (field(meaning, key, str) for key in ("walks", "at", "state"))
        walks = theory.walks.get(name)
        if walks is None or not _passes(walks, v) or state not in ["end", *walks.table.states]:
            raise Invalid(f"the encoding has no walks {name!r} with the state {state!r} at {v!r}")
        place = v, None if state == "end" else walks.table.states.index(state)
        if place not in walks.variables:
            walks.variables[place] = theory.variable()
        self.places[walks.variables[place]] = walks, place
        return walks.variables[place]

    def translated(self, literals: Any) -> list[int]:
        if not has_shape(literals, [int]) or not all(0 < abs(each) < len(self.literals) for each in literals):
            raise Invalid("a variable is used that has not been declared")
        return [self.literals[each] if each > 0 else -self.literals[-each] for each in literals]

    def __contains__(self, clause: Any) -> bool:
        """Supposes the clause false, and looks for a place that must then be reached or cannot be."""
        check_time()
        false = frozenset(self.translated(clause))
        if false in self.listed:
            return True
        gates = {frozenset(self.theory.gates[each]) for each in false if each in self.theory.gates}
        false |= {FALSE}
        return any(
            _surely_reached(*self.places[each], false)
            if each > 0
            else not _maybe_reached(*self.places[-each], false, gates)
            for each in false
            if abs(each) in self.places
        )


def _passes(walks: Walks, v: str) -> bool:
    try:
        return walks.steps[v] is not None  # some steps are made on demand, so `in` would miss them
    except KeyError:
        return False


def _surely_reached(walks: Walks, end: Place, false: frozenset[int]) -> bool:
    """Arcs that are known to be there lead to `end`, from a start or from a place known to be reached."""
    return _leads_back(
        walks,
        end,
        lambda arc: -arc[1] in false and -arc[2] in false,
        lambda place: -walks.starts_at(place) in false or -walks.variables.get(place, 0) in false,
    )


def _maybe_reached(walks: Walks, end: Place, false: frozenset[int], gates: set[frozenset[int]]) -> bool:
    """Arcs that are not known to be unusable lead to `end` from what may be a start."""

    def usable(arc: Arc) -> bool:
        before, there, condition = arc
        step = frozenset({there, condition} - {TRUE})
        whole = step | {walks.variables.get(before, TRUE)} - {TRUE}
        return false.isdisjoint(whole) and step not in gates and whole not in gates

    return _leads_back(walks, end, usable, lambda place: walks.starts_at(place) not in false)


def _leads_back(
    walks: Walks, end: Place, usable: Callable[[Arc], bool], is_origin: Callable[[Place], bool]
) -> bool:
    queue, seen = [end], {end}
    for place in queue:
        if is_origin(place):
            return True
        for arc in walks.arcs_into(place):
            if arc[0] not in seen and usable(arc):
                seen.add(arc[0])
                queue.append(arc[0])
    return False
