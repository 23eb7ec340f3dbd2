"""Deck files that programs write: JSON, and XML such as LackeyCCG's .dek and OCTGN's .o8d."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from card_db import textfiles
from checker.lists import card_rows, json_lists, json_values
from checker.lists.card_rows import Value
from checker.lists.columns import Column, column_called
from checker.model import Cell, Line

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_AROUND_PASTED_CODE = re.compile(r"^[ \t]*((?:```|//|# ).*)", re.MULTILINE)
_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|(cockatrice_)?deck\b)", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
_SECTIONS = ("superzone", "section", "zone")
_MAX_XML_DEPTH = 16


def read(text: str) -> list[Line] | None:
    """The lines of a JSON or XML deck file; None if the text is neither."""
    code = _AROUND_PASTED_CODE.sub("", text)
    if _XML.match(code):
        lines = _xml_lines(code)
    elif _JSON.match(code):
        lines = json_lists.read(json_values.parse(code))
    else:
        return None
    return [*(Line(comment.strip()) for comment in _AROUND_PASTED_CODE.findall(text)), *lines]


def json_in(text: str) -> json_values.Json:
    """The value that the text holds; None if it is no JSON."""
    code = _AROUND_PASTED_CODE.sub("", text)
    return json_values.parse(code) if _JSON.match(code) else None


def _xml_lines(text: str) -> list[Line]:
    root = textfiles.parse_xml(text)
    comments = [
        Cell("comment", words) for comment in re.findall(r"(?s)<!--(.*?)-->", text) if (words := _words(comment))
    ]
    return [*([Line("", spare=tuple(comments))] if comments else []), *_element_lines(root, (), 0)]


def _element_lines(element: "Element", keys: tuple[str, ...], depth: int) -> Iterator[Line]:
    attributes = dict(element.attrib)
    if _tag(element) in _SECTIONS and "name" in attributes:
        keys += (_words(attributes.pop("name")),)
    elif depth and any(map(_is_card, element)):
        keys += (_tag(element),)
    beside = [Cell(f"{_tag(element)} {key}", _words(text)) for key, text in attributes.items()]
    texts = [element.text or "", *(child.tail or "" for child in element)]
    beside += [Cell(_tag(element), _words(text)) for text in (element.itertext() if depth > _MAX_XML_DEPTH else texts)]
    if beside := [cell for cell in beside if cell.text]:
        yield Line("", spare=tuple(beside))
    if depth > _MAX_XML_DEPTH:
        return
    cards = [tuple(_card_values(child, _tag(element))) for child in element if _is_card(child)]
    copies = Counter(cards)
    for values in cards:
        line = card_rows.line_from(values, keys)
        if line.count is not None or _tag(element) != "superzone":
            yield line
        elif values in copies:  # Lackey has an element for each copy
            yield replace(line, count=str(copies.pop(values)))
    for child in element:
        if not _is_card(child):
            yield from _element_lines(child, keys, depth + 1)


def _is_card(element: "Element") -> bool:
    return _tag(element) == "card" or (_tag(element) == "cards" and "name" in map(str.lower, element.attrib))


def _card_values(card: "Element", section: str) -> Iterator[Value]:
    if name := _words(card.text):
        yield Column("name", "name"), name
    for element in card.iter():
        own = [] if element is card else [(_tag(element), element.text), ("", element.tail)]
        for label, text in [*own, *element.attrib.items()]:
            column = column_called(label)
            if section == "zone" and label == "number":  # Cockatrice's word for the count
                column = Column(label, "count")
            elif (section == "superzone" and column.role == "set") or text in ("true", "false"):
                column = Column(label)  # a Lackey plug-in has its own names for sets
            if _words(text):
                yield column, _words(text)


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2].lower()


def _words(text: str | None) -> str:
    return " ".join(textfiles.tidy(text or "").split())
