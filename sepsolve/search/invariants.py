"""Finding an invariant by which one graph connects whatever another does. See encodings/equivalence.md."""

from collections.abc import Iterator
from math import inf

from sepsolve.clock import check_time
from sepsolve.encode.circuit import Circuit, Walks
from sepsolve.encode.induction import Induction, Lemma
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.trials import Trials
from sepsolve.solvers.brisk import BriskSolver

SHORT_WALK = 3  # steps
PER_QUERY = 300  # effort; an assignment costs one for each variable


class Unmatched(Exception):
    """One graph connects the left side to y, and the other does not."""

    def __init__(self, y: str, left: list[str], given: list[str]) -> None:
        self.y, self.left, self.given = y, left, given


def describe(circuit: Circuit, walks: Walks) -> None:
    """Adds that a place is reached just if it is a start or an arc enters it from a reached place."""
    marks = walks.variables
    for place, mark in marks.items():
        check_time()
        arcs = [(marks[before], condition) for before, _, condition in walks.arcs_into(place)]
        circuit.add(-walks.starts_at(place), mark)
        for before, condition in arcs:
            circuit.add(-before, -condition, mark)
        circuit.add(-mark, walks.starts_at(place), *map(circuit.all, arcs))


class Learner:
    """Lemmas that say, for a place that `one` reaches, what is then given and what `other` reaches."""

    def __init__(self, theory: Induction, one: Walks, other: Walks, effort: float = inf) -> None:
        self.theory, self.one, self.other, self.effort = theory, one, other, effort
        self.goals, self.trials = theory.goals(one, other), Trials(theory, one, other)
        self._check_goals()
        circuit = Circuit()  # the solvers' own gates stay out of the theory
        circuit.size, circuit.clauses = theory.size, list(theory.clauses)
        describe(circuit, other)
        self.stepper, self._selector = BriskSolver(circuit.clauses), circuit.size
        self.soon = _reached_soon(circuit, one)
        self.doubter = BriskSolver(circuit.clauses)
        self.places = {mark: place for place, mark in one.variables.items()}
        self.selectors: dict[int, dict[Lemma, int]] = {mark: {} for mark in self.places}
        self.lemmas: dict[Lemma, Lemma] = {}  # each with the one that it was made for, or a goal with itself
        self.unsupported: dict[Lemma, None] = {}

    def invariant(self) -> list[Lemma]:
        """Lemmas that, with the goals, no start and no step breaks. Raises `Unmatched` if there are none."""
        for goal in self.goals:
            self._adopt(goal, goal)
        while self.unsupported:
            del self.unsupported[lemma := next(iter(self.unsupported))]
            for before, _, condition in self.one.arcs_into(self.places[-lemma[0]]):
                self._support(lemma, self.one.variables[before], condition)
        return [lemma for lemma, purpose in self.lemmas.items() if lemma != purpose]

    def _support(self, lemma: Lemma, before: int, condition: int) -> None:
        """Adds lemmas about the place before, until the step from it keeps this lemma, or that is dropped."""
        broken, known = [condition, *(-literal for literal in lemma[1:])], self.selectors[before]
        while lemma in self.lemmas and (state := self._ask(self.stepper, [*broken, *known.values()])):
            # The more a state reaches, the fewer idle literals it offers to a guess.
            self.stepper.prefer(list(self.other.variables.values()))
            while lemma in self.lemmas and not self._adopt(self._guess(before, state), lemma):
                pass

    def _guess(self, mark: int, state: list[int]) -> Lemma:
        """A short clause of nearby literals, which the state breaks and no trial does."""
        given, marks, clause = self.theory.given, self.other.variables, [-mark]
        rings = self._rings(self.places[mark][0])
        while self.trials.against(clause):
            ring = next(rings)
            near = (marks.get((v, row)) for v in ring for row in range(len(self.other.table.rows)))
            clause += (place for place in near if place and state[place - 1] < 0)
            clause += (-state[given[v] - 1] for v in ring if v in given)
        return self.trials.shortened(clause)

    def _rings(self, centre: str) -> Iterator[list[str]]:
        """The variables at each distance, along the edges of either graph."""
        seen, ring, both = {centre}, [centre], (self.one.steps, self.other.steps)
        while ring:
            yield ring
            around = dict.fromkeys(w for steps in both for v in ring for _, w, _ in steps.get(v, ()))
            ring = [w for w in around if w not in seen]
            seen.update(ring)

    def _adopt(self, lemma: Lemma, purpose: Lemma) -> bool:
        """Unless a short walk refutes it. That statement then joins the trials, and may refute others."""
        mark, rest = -lemma[0], lemma[1:]
        if found := self._ask(self.doubter, [self.soon[mark], *(-literal for literal in rest)]):
            self.trials.add_around(found)
            self._check_goals()
            self._drop_refuted()
            return False
        self._selector += 1
        self.stepper.add([[-self._selector, *rest]])
        self.selectors[mark][lemma] = self._selector
        self.lemmas[lemma], self.unsupported[lemma] = purpose, None
        return True

    def _check_goals(self) -> None:
        for goal in filter(self.trials.against, self.goals):
            y = next(v for (v, _), mark in self.one.variables.items() if mark == -goal[0])
            raise Unmatched(y, *self.trials.first_against(goal))

    def _drop_refuted(self) -> None:
        """And all that were made for them, as lemmas that prop up a false one multiply without end."""
        for lemma, purpose in list(self.lemmas.items()):
            if purpose not in self.lemmas or self.trials.against(lemma):
                del self.lemmas[lemma], self.selectors[-lemma[0]][lemma]
                for after, _ in self.trials.onward.get(-lemma[0], ()):
                    self.unsupported |= dict.fromkeys(self.selectors[after])

    def _ask(self, solver: BriskSolver, assumptions: list[int]) -> list[int]:
        found = solver.assignment() if solver.solve(assumptions) else []
        self.effort -= PER_QUERY + len(found)
        if self.effort < 0:
            raise OutOfEffort
        return found


def _reached_soon(circuit: Circuit, walks: Walks) -> dict[int, int]:
    """For the variable of each place, a gate that holds if a short walk reaches it."""
    starts = soon = {place: walks.starts_at(place) for place in walks.variables}
    for _ in range(SHORT_WALK):
        check_time()
        soon = {
            place: circuit.any([start, *(circuit.all([soon[p], on]) for p, _, on in walks.arcs_into(place))])
            for place, start in starts.items()
        }
    return {walks.variables[place]: gate for place, gate in soon.items()}
