"""The panels of a scene as SVG elements for a page."""

from functools import cached_property
from xml.etree.ElementTree import Element, fromstring, tostring

from sepsolve.views.drawing.rendering import render
from sepsolve.views.drawing.scene import Panel, Scene, in_lanes
from sepsolve.views.markup import tag

PIXELS_PER_POINT = 4 / 3


class Sheet:
    """Panels refer to `definitions`, so that a page holds each stroke once. `name` keeps its ids apart."""

    def __init__(self, scene: Scene, name: str) -> None:
        root = fromstring(render(scene, "svg"))
        for element in root.iter():
            element.tag, element.tail = element.tag.rpartition("}")[2], None
        self._name, self._box, self._transform = name, root.attrib["viewBox"], root[0].attrib["transform"]
        self._nodes = [[*group][1:] for group in root[0] if group.get("class") == "node"]  # all but the title
        strokes = {group.get("id"): [*group][1:] for group in root[0]}
        self._numbers = {placed: number for number, placed in enumerate(scene.placed())}
        self._strokes = [strokes[f"stroke{number}"] for number in self._numbers.values()]
        self._groups: dict[tuple[int, ...], str] = {}

    @cached_property
    def width(self) -> int:
        return round(float(self._box.split()[2]) * PIXELS_PER_POINT)

    def picture(self, panel: Panel, description: str) -> Element:
        """The faint strokes are one group, as many panels have the same ones."""
        numbers = [(stroke, self._numbers[stroke, lane]) for stroke, lane in in_lanes(panel)]
        faint = tuple(number for stroke, number in numbers if stroke.look == "faint")
        group = self._groups.setdefault(faint, f"shared{len(self._groups)}")
        parts = [group, *(number for stroke, number in numbers if stroke.look != "faint"), "variables"]
        drawn = tag("g", map(self._use, parts), transform=self._transform)
        return tag("svg", drawn, viewBox=self._box, width=self.width, role="img", aria_label=description)

    def definitions(self) -> Element:
        """What the pictures made so far refer to."""
        parts = [("variables", self._nodes), *enumerate(self._strokes)]
        groups = [tag("g", part, id=f"{self._name}-{key}") for key, part in parts]
        groups += [
            tag("g", map(self._use, some), id=f"{self._name}-{key}") for some, key in self._groups.items()
        ]
        return tag(
            "svg", tag("defs", groups), width=0, height=0, style="position:absolute", aria_hidden="true"
        )

    def document(self, panel: Panel) -> bytes:
        """A picture that stands alone."""
        picture = self.picture(panel, "")
        picture.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "style": "background:white"}
        picture.extend(self.definitions())
        return tostring(picture, encoding="unicode").encode()

    def _use(self, key: object) -> Element:
        return tag("use", href=f"#{self._name}-{key}")
