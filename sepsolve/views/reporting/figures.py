"""Pictures for a page, which is still written if one cannot be drawn."""

from sepsolve.errors import LimitReached
from sepsolve.views.drawing.rendering import TooLargeToDraw
from sepsolve.views.drawing.scene import Panel, Scene
from sepsolve.views.drawing.sheet import Sheet
from sepsolve.views.markup import Content, tag
from sepsolve.views.reporting.wording import caution


class Figures:
    """The panels of one scene. `name` keeps their ids apart from those of other scenes."""

    def __init__(self, scene: Scene, name: str) -> None:
        self.sheet: Sheet | None = None
        self.trouble: Exception | None = None
        try:
            self.sheet = Sheet(scene, name)
        except (LimitReached, TooLargeToDraw) as trouble:
            self.trouble = trouble

    def picture(self, panel: Panel, description: str) -> Content:
        return self.sheet.picture(panel, description) if self.sheet else None

    def figure(self, panel: Panel, description: str, caption: str = "") -> Content:
        """A picture that scrolls where the page is too narrow for it to stay legible."""
        if self.sheet is None:
            return caution(f"There is no picture: {self.trouble}.")
        drawn = tag(
            "div", self.picture(panel, description), class_="scroll", style=f"--width:{self.sheet.width}px"
        )
        return tag("figure", drawn, tag("figcaption", caption) if caption else None)

    def definitions(self) -> Content:
        return self.sheet.definitions() if self.sheet else None
