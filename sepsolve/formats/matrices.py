"""The codings of adjacency matrices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sepsolve import limits
from sepsolve.errors import InputError
from sepsolve.formats.capacity import kind_of, links_of, need_observed
from sepsolve.formats.grid import Grid, grid_of_array, grid_of_text
from sepsolve.formats.sketch import Model, Sketch
from sepsolve.formats.tables import inert, write_rows
from sepsolve.graphs.edges import spell
from sepsolve.graphs.pattern import CIRCLE, HEAD, MARKS, TAIL, sign, spell_link

Meanings = Mapping[tuple[float, float], set[str]]


@dataclass(frozen=True)
class Coding:
    meanings: Meanings  # from M[a, b] and M[b, a] to the edges between a and b
    lines_of: tuple[str, ...]  # the kinds of model whose lines it can hold
    weighted: bool = False  # whether any number but 0 stands for 1

    def read(self, text: str) -> Sketch:
        return self._sketch(grid_of_text(text))

    def read_array(self, matrix: Any, names: Sequence[object] | None) -> Sketch:
        return self._sketch(grid_of_array(matrix, names))

    def _sketch(self, grid: Grid) -> Sketch:
        ancestral = "pag" in self.lines_of and "pdag" not in self.lines_of
        sketch = Sketch("graph" if ancestral else None, two_way_lines=self.weighted)
        sketch.add(*grid.names)
        cells = dict.fromkeys(grid.cells, 1.0) if self.weighted else grid.cells
        for (a, b), there in cells.items():
            back = cells.get((b, a), 0)
            if a != b and (there, back) not in self.meanings:
                cause = (
                    f"{there:g} at [{spell(a)}, {spell(b)}] with {back:g} opposite is no edge in this coding"
                )
                raise InputError(cause, line=grid.lines[a])
            for shown in sorted(self.meanings.get((there, back), ["--"])):
                sketch.join(a, MARKS[shown], b, grid.lines[a])
        if self.weighted and (odd := sorted(set(grid.cells.values()) - {1})):
            sketch.notes.append(
                f"every entry but 0, such as {odd[0]:g}, is read as an arrow from row to column"
            )
        return sketch

    def write(self, model: Model) -> str:
        need_observed(model)
        if 2 * len(model.variables) ** 2 > limits.FILE_BYTES:
            raise InputError(f"its matrix would pass the limit of {limits.FILE_BYTES:,} bytes")
        codes = {frozenset(signs): pair for pair, signs in self.meanings.items()}
        between: dict[tuple[str, str], list[str]] = {}
        for a, at_a, at_b, b in (links := links_of(model)):
            between.setdefault((a, b), []).append(sign(at_a, at_b))
            between.setdefault((b, a), []).append(sign(at_b, at_a))
        rows = {a: dict.fromkeys(model.variables, "0") for a in model.variables}
        for link in links:
            a, b = link[0], link[3]
            pair = codes.get(frozenset(between[a, b]))
            if pair is None or ("--" in between[a, b] and kind_of(model) not in self.lines_of):
                beside = " beside another edge" * (len(between[a, b]) > 1)
                raise InputError(f"it has no code for {spell_link(link)}{beside} in a {kind_of(model)}")
            rows[a][b], rows[b][a] = map(str, pair)
        header = ["", *map(inert, model.variables)]
        return write_rows(model, [header, *([inert(a), *row.values()] for a, row in rows.items())])


def _by_marks(codes: Mapping[str, int], at_row: bool) -> dict[tuple[float, float], set[str]]:
    step = 1 if at_row else -1
    return {(codes[x], codes[y]): {sign(*(x, y)[::step])} for x in codes for y in codes}


ADJACENCY = Coding({(1, 0): {"->"}, (0, 1): {"<-"}, (1, 1): {"->", "<-"}}, (), weighted=True)
PCALG_CPDAG = Coding({(0, 1): {"->"}, (1, 0): {"<-"}, (1, 1): {"--"}}, ("pdag",))
PCALG_PAG = Coding(_by_marks({CIRCLE: 1, HEAD: 2, TAIL: 3}, at_row=False), ("graph", "pag"))
CAUSAL_LEARN = Coding(
    _by_marks({TAIL: -1, HEAD: 1, CIRCLE: 2}, at_row=True)
    | {(4, 5): {"->", "<->"}, (5, 4): {"<-", "<->"}, (4, 4): {"--", "<->"}},
    ("graph", "pdag", "pag"),
)
