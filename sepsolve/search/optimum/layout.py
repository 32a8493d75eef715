"""The arrays that the kernel and its callers share. Every number is a 64-bit integer.

A set of variables is one word. A case is a source and a given set, and a set of cases is a row of words.
"""

from typing import Any, NamedTuple

KEEP_STEPS = "SEPSOLVE_KEEP_STEPS"  # with this in the environment, numba caches each function of the kernel
WORD = 64
HARD = 1 << 36  # the weight of a hard line; the soft ones add up to less
NEVER = 1 << 62

# A graph's relations: for each variable, those that one step reaches, and those that a path reaches.
CHILDREN, PARENTS, SPOUSES, NEIGHBOURS, DESCENDANTS, POSTERIOR, COMPONENT = range(RELATIONS := 7)
CONNECTED, AT_LEAST = RELATIONS, RELATIONS + 1  # the other instructions of a formula

# The rules that a search may have to follow.
SIGMA, LINES, SEPARABLE, BY_GAIN = 1, 2, 4, 8  # SEPARABLE: variables that are not adjacent can be separated
NO_CYCLE, NO_MIXED_CYCLE, NO_ARROW_IN_LINES, NO_ARC_TO_ANCESTOR, NO_HEAD_AT_LINE = 16, 32, 64, 128, 256
MAXIMAL, TRANSITIVE = 512, 1024

OUT, OPEN, IN = range(3)  # what is decided of an edge
DEPTH, PHASE, CUTOFF, WORK = range(4)  # the places in `control`
ENTER, PROBE, BRANCH = range(3)  # what comes next at the deepest node
PAUSED, DONE = -1, -2  # what a search returns if not the cost of a graph


class Task(NamedTuple):
    """A problem. The kernel only reads it."""

    sizes: Any  # variables, words, edges, instructions, rules
    edges: Any  # [edge]: its relation and its two ends
    sources: Any  # [v, word]: the cases whose source is v
    given: Any  # [v, word]
    source_of: Any  # [case]
    stated: Any  # [connected, v, word]: the cases that cost something if v is, or is not, connected
    weights: Any  # [connected, v, case]
    floors: Any  # [x, y]: the least weight of a dependence that any separation of x and y breaks
    program: Any  # [instruction]: what, two operands, the value wanted, and the weight if it ends a formula


class State(NamedTuple):
    """One search in progress."""

    control: Any
    status: Any  # [depth, edge]
    price: Any  # [depth, edge]: what a graph with the edge pays at least, dependences aside
    merit: Any  # [depth, edge]: the edge of the greatest merit is decided next
    paid: Any  # [depth]: for independences, and in all, by the graph of the edges that are in
    relations: Any  # [graph, relation, v]
    reach: Any  # [graph, v, state of the walk, word]
    signatures: Any  # [2]: for a graph that was found, the first tells which lines it breaks
    stack: Any
