"""Branch and bound over edges. Only `native` imports this module; encodings/costs.md explains the bounds.

A node has edges that are in, and edges that are still open. Its graphs lie between the least, which has none
of the open edges, and the most, which has them all. Nothing here may allocate or raise.
"""

# mypy: disable-error-code="attr-defined, call-overload, no-untyped-call"

import os
from typing import Any, TypeVar, cast

import numpy as np
from numba import carray, cfunc, njit, types
from numba.cpython.unsafe import numbers

from sepsolve.search.optimum import layout as at
from sepsolve.search.optimum.layout import State, Task

F = TypeVar("F")
Array = Any
trailing_zeros: Any = numbers.trailing_zeros
# Numba would compile a function again for each plain constant that it is called with.
LEAST, MOST, TRIAL = cast(list[int], np.arange(3))
T, H, K = range(3)  # as in the table of connecting walks


def bare(function: F) -> F:
    """For calls from compiled code alone, with no counting of references."""
    inner = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, njit(function, error_model="numpy", cache=at.KEEP_STEPS in os.environ, **inner))


@bare
def copy(source: Array, target: Array) -> None:
    flat_source, flat_target = source.flat, target.flat
    for i in range(source.size):
        flat_target[i] = flat_source[i]


@bare
def extend(paths: Array, a: int, b: int) -> None:
    """Updates what paths reach for a new step from a to b."""
    beyond = paths[b] | 1 << b
    for v in range(len(paths)):
        paths[v] |= beyond & -((paths[v] | 1 << v) >> a & 1)


@bare
def join(task: Task, relations: Array, edge: int) -> None:
    kind, a, b = task.edges[edge, 0], task.edges[edge, 1], task.edges[edge, 2]
    relations[kind, a] |= 1 << b
    relations[at.PARENTS if kind == at.CHILDREN else kind, b] |= 1 << a
    if kind == at.CHILDREN:
        extend(relations[at.DESCENDANTS], a, b)
    if kind != at.SPOUSES and task.sizes[4] & at.LINES:
        extend(relations[at.POSTERIOR], a, b)
    if kind == at.NEIGHBOURS:
        extend(relations[at.POSTERIOR], b, a)
        extend(relations[at.COMPONENT], a, b)
        extend(relations[at.COMPONENT], b, a)


@bare
def adjacent(relations: Array, v: int) -> Any:
    arrows = relations[at.CHILDREN, v] | relations[at.PARENTS, v]
    return arrows | relations[at.SPOUSES, v] | relations[at.NEIGHBOURS, v]


@bare
def lawful(relations: Array, rules: int) -> bool:
    """Whether the graph keeps those axioms that no further edge could mend."""
    breach = 0
    for v in range(relations.shape[1]):
        parents, spouses = relations[at.PARENTS, v], relations[at.SPOUSES, v]
        if rules & at.NO_CYCLE:
            breach |= parents & relations[at.DESCENDANTS, v]
        if rules & at.NO_MIXED_CYCLE:
            breach |= parents & relations[at.POSTERIOR, v]
        if rules & at.NO_ARROW_IN_LINES:
            breach |= parents & relations[at.COMPONENT, v]
        if rules & at.NO_ARC_TO_ANCESTOR:
            breach |= spouses & relations[at.DESCENDANTS, v]
        if rules & at.NO_HEAD_AT_LINE and relations[at.NEIGHBOURS, v]:
            breach |= parents | spouses
    return breach == 0


@bare
def induced(relations: Array, a: int, b: int) -> bool:
    """Whether a path of arcs joins a and b through their ancestors. An ancestral graph has no other
    inducing paths between variables that are not adjacent."""
    reached, todo = 1 << a, relations[at.SPOUSES, a]
    while todo:
        v = trailing_zeros(todo)
        reached |= 1 << v
        if relations[at.DESCENDANTS, v] & (1 << a | 1 << b):
            todo |= relations[at.SPOUSES, v]
        todo &= ~reached
    return bool(reached >> b & 1)


@bare
def finished(relations: Array, rules: int) -> bool:
    """Whether a lawful graph lies in the class."""
    for a in range(relations.shape[1]):
        if rules & at.TRANSITIVE and relations[at.DESCENDANTS, a] != relations[at.CHILDREN, a]:
            return False
        for b in range(a if rules & at.MAXIMAL else 0):
            if not adjacent(relations, a) >> b & 1 and induced(relations, a, b):
                return False
    return True


@bare
def flood(task: Task, state: State, graph: int, waiting: int) -> None:
    """Carries the walks at the waiting variables as far as they go."""
    relations, reach, words = state.relations[graph], state.reach[graph], task.sizes[1]
    v = steps = 0
    while waiting:
        v = trailing_zeros(waiting >> v << v or waiting)
        waiting ^= 1 << v
        near = adjacent(relations, v)
        while near:
            w = trailing_zeros(near)
            near &= near - 1
            forth, back = -(relations[at.CHILDREN, v] >> w & 1), -(relations[at.PARENTS, v] >> w & 1)
            arc, line = -(relations[at.SPOUSES, v] >> w & 1), -(relations[at.NEIGHBOURS, v] >> w & 1)
            if task.sizes[4] & at.SIGMA:
                arc |= -(relations[at.DESCENDANTS, v] >> w & relations[at.DESCENDANTS, w] >> v & 1)
            here, there, given, fresh = reach[v], reach[w], task.given[w], 0
            for i in range(words):
                t, h, k = here[T, i], here[H, i], here[K, i]
                tail = (t | k) & back | t & line
                head = (t | h) & forth | (t | k) & arc | h & line
                t, h, k = tail & ~given[i], head & ~given[i], head & given[i] | k & line
                fresh |= t & ~there[T, i] | h & ~there[H, i] | k & ~there[K, i]
                there[T, i] |= t
                there[H, i] |= h
                there[K, i] |= k
            waiting |= (fresh != 0) << w
            steps += 1
    state.control[at.WORK] -= (steps + 2 * task.sizes[0]) * (words + 8) + task.sizes[3]


@bare
def build(task: Task, state: State, graph: int, status: Array) -> None:
    """Lays out the least or the most graph of a node, with its walks."""
    relations, reach = state.relations[graph], state.reach[graph]
    for v in range(task.sizes[0]):
        for relation in range(at.RELATIONS):
            relations[relation, v] = 0
        for i in range(task.sizes[1]):
            reach[v, T, i], reach[v, H, i], reach[v, K, i] = task.sources[v, i], 0, 0
    for edge in range(len(status)):
        if status[edge] >= (at.IN if graph == LEAST else at.OPEN):
            join(task, relations, edge)
    flood(task, state, graph, (1 << task.sizes[0]) - 1)


@bare
def arrived(reach: Array, v: int, word: int) -> Any:
    return reach[v, T, word] | reach[v, H, word]


@bare
def weigh(task: Task, connected: int, v: int, word: int, cases: int) -> int:
    cases &= task.stated[connected, v, word]
    total = 0
    while cases:
        total += task.weights[connected, v, word * at.WORD + trailing_zeros(cases)]
        cases &= cases - 1
    return total


@bare
def formulas(task: Task, state: State, least: int, most: int, failed: Array) -> int:
    """The weight of the formulas that fail in every graph between the two. `failed` marks them."""
    total = height = 0
    for i in range(len(task.program)):
        what, a, b, wanted = task.program[i, 0], task.program[i, 1], task.program[i, 2], task.program[i, 3]
        graph = most if wanted else least
        if what == at.AT_LEAST:
            height -= b
            for part in range(b):
                a -= state.stack[height + part]
            possible = a <= 0
        elif what == at.CONNECTED:
            possible = arrived(state.reach[graph], a, b // at.WORD) >> b % at.WORD & 1 == wanted
        else:
            possible = state.relations[graph, what, a] >> b & 1 == wanted
        if task.program[i, 4] < 0:
            state.stack[height] = possible
            height += 1
        else:
            failed[i] = not possible
            total += failed[i] * task.program[i, 4]
    return total


@bare
def sign(task: Task, state: State, least: int, most: int, signature: Array) -> None:
    formulas(task, state, least, most, signature)
    place = len(task.program)
    for v in range(task.sizes[0]):
        for i in range(task.sizes[1]):
            signature[place] = arrived(state.reach[least], v, i) & (
                task.stated[0, v, i] | task.stated[1, v, i]
            )
            place += 1


@bare
def uniform(task: Task, state: State) -> bool:
    """Whether all graphs of the node break the same lines."""
    sign(task, state, LEAST, MOST, state.signatures[0])
    sign(task, state, MOST, LEAST, state.signatures[1])
    differing = 0
    for i in range(state.signatures.shape[1]):
        differing |= state.signatures[0, i] ^ state.signatures[1, i]
    return differing == 0


@bare
def lost(task: Task, state: State) -> int:
    """What every graph of the node pays for dependences."""
    total, relations = 0, state.relations[MOST]
    for y in range(task.sizes[0]):
        unpaid = ~adjacent(relations, y) & (1 << y) - 1 if task.sizes[4] & at.SEPARABLE else 0
        for i in range(task.sizes[1]):
            cases = task.stated[0, y, i] & ~arrived(state.reach[MOST], y, i)
            while cases:
                case = i * at.WORD + trailing_zeros(cases)
                cases &= cases - 1
                total += task.weights[0, y, case]
                unpaid &= ~(1 << task.source_of[case])
        while unpaid:
            total += task.floors[trailing_zeros(unpaid), y]
            unpaid &= unpaid - 1
    return total


@bare
def enter(task: Task, state: State, depth: int) -> int:
    """The cost of the node's least graph, if it lies in the class."""
    opened = blocked = 0
    for v in range(task.sizes[0]):
        for i in range(task.sizes[1]):
            cases = arrived(state.reach[LEAST], v, i)
            opened += weigh(task, 1, v, i, cases)
            blocked += weigh(task, 0, v, i, ~cases)
    cost = opened + blocked + formulas(task, state, LEAST, LEAST, state.signatures[1])
    if cost < state.control[at.CUTOFF] and not finished(state.relations[LEAST], task.sizes[4]):
        cost = at.NEVER
    state.paid[depth, 0], state.paid[depth, 1] = opened, cost
    return cost


@bare
def propose(task: Task, state: State, edge: int) -> None:
    copy(state.relations[LEAST], state.relations[TRIAL])
    join(task, state.relations[TRIAL], edge)


@bare
def probe(task: Task, state: State, depth: int, edge: int, unmet: int) -> None:
    """Prices the edge by adding it to the least graph, which pays `unmet` for formulas."""
    propose(task, state, edge)
    copy(state.reach[LEAST], state.reach[TRIAL])
    ends = 1 << task.edges[edge, 1] | 1 << task.edges[edge, 2]
    flood(task, state, TRIAL, (1 << task.sizes[0]) - 1 if task.sizes[4] & at.SIGMA else ends)
    loss, gain = 0, max(0, unmet - formulas(task, state, TRIAL, TRIAL, state.signatures[1]))
    for v in range(task.sizes[0]):
        for i in range(task.sizes[1]):
            cases = arrived(state.reach[TRIAL], v, i) & ~arrived(state.reach[LEAST], v, i)
            if cases:
                loss += weigh(task, 1, v, i, cases)
                gain += weigh(task, 0, v, i, cases)
    price = state.paid[depth, 0] + loss + formulas(task, state, TRIAL, MOST, state.signatures[1])
    state.price[depth, edge] = price
    state.merit[depth, edge] = gain if task.sizes[4] & at.BY_GAIN or gain >= at.HARD // 2 else price


@bare
def choose(task: Task, state: State, depth: int, phase: int) -> int:
    """Rules out the edges that cost too much. Returns the next edge to try, or -1 if the node is done."""
    status, cutoff, rules = state.status[depth], state.control[at.CUTOFF], task.sizes[4]
    for edge in range(len(status) if phase == at.PROBE else 0):
        if status[edge] == at.OPEN:
            propose(task, state, edge)
            status[edge] = at.OPEN if lawful(state.relations[TRIAL], rules) else at.OUT
    while True:
        build(task, state, MOST, status)
        owed = lost(task, state)
        bound = state.paid[depth, 0] + owed + formulas(task, state, LEAST, MOST, state.signatures[1])
        if bound >= cutoff or (phase == at.PROBE and bound == state.paid[depth, 1] and uniform(task, state)):
            return -1
        chosen, narrowed = -1, False
        unmet = formulas(task, state, LEAST, LEAST, state.signatures[1])
        for edge in range(len(status)):
            if status[edge] == at.OPEN:
                if phase == at.PROBE:
                    probe(task, state, depth, edge, unmet)
                if state.price[depth, edge] + owed >= cutoff:
                    status[edge], narrowed = at.OUT, True
                elif chosen < 0 or state.merit[depth, edge] > state.merit[depth, chosen]:
                    chosen = edge
        if chosen < 0 or not narrowed:
            return chosen
        phase = at.BRANCH


@bare
def explore(task: Task, state: State) -> int:
    """Goes on until it meets a graph that costs less than the cutoff, or its work is used up."""
    control = state.control
    while control[at.DEPTH] >= 0:
        if control[at.WORK] < 0:
            return at.PAUSED
        depth, phase = control[at.DEPTH], control[at.PHASE]
        if phase == at.ENTER or (phase == at.BRANCH and len(task.program)):
            build(task, state, LEAST, state.status[depth])
        if phase == at.ENTER:
            if not lawful(state.relations[LEAST], task.sizes[4]):  # only a root can be so
                break
            control[at.PHASE] = at.PROBE
            cost = enter(task, state, depth)
            if cost < control[at.CUTOFF]:
                sign(task, state, LEAST, LEAST, state.signatures[0])
                return cost
            continue
        edge = choose(task, state, depth, phase)
        if edge < 0:
            control[at.DEPTH], control[at.PHASE] = depth - 1, at.BRANCH
        else:
            copy(state.status[depth], state.status[depth + 1])
            state.status[depth, edge], state.status[depth + 1, edge] = at.OUT, at.IN
            control[at.DEPTH], control[at.PHASE] = depth + 1, at.ENTER
    return at.DONE


@cfunc(types.int64(types.CPointer(types.CPointer(types.int64))), error_model="numpy")
def search(arrays: Any) -> int:
    """`arrays` points to each array of a task, and then of a state."""
    n, words, edges, instructions = arrays[0][0], arrays[0][1], arrays[0][2], arrays[0][3]
    task = Task(
        carray(arrays[0], 5),
        carray(arrays[1], (edges, 3)),
        carray(arrays[2], (n, words)),
        carray(arrays[3], (n, words)),
        carray(arrays[4], words * at.WORD),
        carray(arrays[5], (2, n, words)),
        carray(arrays[6], (2, n, words * at.WORD)),
        carray(arrays[7], (n, n)),
        carray(arrays[8], (instructions, 5)),
    )
    state = State(
        carray(arrays[9], 4),
        carray(arrays[10], (edges + 1, edges)),
        carray(arrays[11], (edges + 1, edges)),
        carray(arrays[12], (edges + 1, edges)),
        carray(arrays[13], (edges + 1, 2)),
        carray(arrays[14], (3, at.RELATIONS, n)),
        carray(arrays[15], (3, n, 3, words)),
        carray(arrays[16], (2, instructions + n * words)),
        carray(arrays[17], instructions),
    )
    return explore(task, state)
