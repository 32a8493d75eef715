"""The part of a report that shows graphs side by side."""

from collections import Counter
from collections.abc import Collection

from sepsolve.graphs.edges import Edge, spell_edge
from sepsolve.graphs.graph import Graph
from sepsolve.views.drawing.scene import Panel
from sepsolve.views.drawing.scenes import contrast_panel, shared_edges
from sepsolve.views.markup import Content, tag
from sepsolve.views.reporting.figures import Figures
from sepsolve.views.reporting.survey import Findings
from sepsolve.views.reporting.wording import caution, folded, several

OPEN_EDGES = 8  # under a picture
OPEN_FILTERS = 40


class Gallery:
    def __init__(self, found: Findings, seed: int) -> None:
        self.found, self.seed = found, seed
        self.graphs = sorted(found.graphs, key=lambda graph: (len(graph.edges), sorted(graph.edges)))
        self.shared: Collection[Edge] = (
            frozenset(found.summary.always) if found.summary else shared_edges(self.graphs)
        )
        self.panels = [contrast_panel(graph, self.shared) for graph in self.graphs]
        times = Counter(e for graph in self.graphs for e in graph.edges if e not in self.shared)
        self.times = dict(sorted(times.items(), key=lambda item: (sorted(item[0][::2]), item[0])))
        self.keys = {e: key for key, e in enumerate(self.times)}

    def section(self, figures: Figures) -> Content:
        whole = self.found.choice == "all"
        scope = (
            "every graph"
            if whole or self.found.summary
            else "every graph shown, though perhaps not in the others"
        )
        key = f"Thin grey edges are in {scope}. Thick blue edges vary, and are listed under each graph."
        numbered = enumerate(zip(self.graphs, self.panels, strict=True), 1)
        cards = [self._card(position, graph, panel, figures) for position, (graph, panel) in numbered]
        width = figures.sheet.width if figures.sheet else 0
        return [
            self._how_chosen(),
            tag("p", key) if self.times else None,
            self._filter(),
            tag("p", id="matches", role="status", data_whole=whole),
            tag("div", cards, id="gallery", style=f"--width:{width}px"),
        ]

    def _how_chosen(self) -> Content:
        found, shown = self.found, len(self.graphs)
        if found.choice == "all":
            return tag("p", f"These are all {shown:,} graphs." if shown > 1 else "This is the only graph.")
        among = "an unknown number" if found.count is None else several(found.count, "graph")
        if found.choice == "random":
            how = f"{shown:,} of {among}, drawn uniformly at random with seed {self.seed}."
            return caution(tag("b", "This is only a sample: "), how)
        how = f"the first {several(shown, 'graph')} found, of {among}. It is not a random sample."
        return caution(tag("b", "This is only a sample: "), how)

    def _filter(self) -> Content:
        if not self.times:
            return None
        choices = [
            tag(
                "label",
                tag("code", spell_edge(e)),
                tag(
                    "select",
                    tag("option", "either", value=""),
                    tag("option", f"with ({times})", value="with"),
                    tag("option", f"without ({len(self.graphs) - times})", value="without"),
                    data_edge=self.keys[e],
                ),
            )
            for e, times in self.times.items()
        ]
        opened = {"open": ""} if len(choices) <= OPEN_FILTERS else {}
        form = tag(
            "form", tag("div", choices), tag("button", "Clear the filter", type="reset"), autocomplete="off"
        )
        return tag("details", tag("summary", "Filter by edge"), form, id="filter", hidden="", **opened)

    def _card(self, position: int, graph: Graph, panel: Panel, figures: Figures) -> Content:
        own = sorted(e for e in graph.edges if e not in self.shared)
        edges: Content = [tag("code", spell_edge(e)) for e in own]
        if len(own) > OPEN_EDGES:
            edges = folded(f"{len(own):,} edges that vary", edges)
        return tag(
            "figure",
            figures.picture(panel, f"Graph {position}"),
            tag("figcaption", tag("b", str(position)), edges),
            data_edges=" ".join(str(self.keys[e]) for e in own),
        )
