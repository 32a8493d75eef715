"""HTML built as a tree, so that a name can only ever be text."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, tostring

Content = str | Element | None | Iterable["Content"]
_UNSHOWABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """Escapes for the characters that XML forbids, and for those that would reorder the text around them."""
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def tag(name: str, /, *contents: Content, **attributes: object) -> Element:
    """`class_` stands for the attribute `class`, and `aria_label` for `aria-label`."""
    spelled = {key.rstrip("_").replace("_", "-"): visible(str(value)) for key, value in attributes.items()}
    element = Element(name, spelled)
    _fill(element, contents)
    return element


def _fill(element: Element, content: Content) -> None:
    if isinstance(content, Element):
        element.append(content)
    elif isinstance(content, str) and len(element):
        element[-1].tail = (element[-1].tail or "") + visible(content)
    elif isinstance(content, str):
        element.text = (element.text or "") + visible(content)
    elif content is not None:
        for part in content:
            _fill(element, part)


def table(headings: Sequence[str], rows: Iterable[Sequence[Content]]) -> Element:
    head = tag("thead", tag("tr", (tag("th", heading) for heading in headings)))
    return tag("table", head, tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows)))


def image(svg: bytes, description: str) -> Element:
    return tag("img", src="data:image/svg+xml;base64," + b64encode(svg).decode(), alt=description)


def html_of(element: Element) -> str:
    return tostring(element, encoding="unicode", method="html")
