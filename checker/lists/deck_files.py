"""Deck files that programs write: JSON, LackeyCCG .dek and OCTGN .o8d."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from card_db import textfiles
from card_db.names import name_key
from checker.errors import InputError
from checker.lists import columns
from checker.model import Line

MAX_DEPTH = 8
_AROUND_PASTED_CODE = re.compile(r"^[ \t]*(```|//|# ).*", re.MULTILINE)
_PLAYER_KEYS = {"player": "name", "playername": "name", "playerid": "id"}
_PLAYER_LABELS = {"name": "Player", "id": "Player ID"}


def read(text: str) -> list[Line] | None:
    """The lines of a JSON or XML deck file; None if the text is neither."""
    text = _AROUND_PASTED_CODE.sub("", text)
    if re.match(r"\s*<(\?xml|!DOCTYPE|!--|deck\b)", text):
        return list(_xml_lines(text))
    if not re.match(r'\s*(\{\s*["}]|\[\s*[\[{"\]])', text):
        return None
    try:
        return list(_json_lines(json.loads(text), None, 0))
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise InputError(f"The JSON is cut off or damaged ({error}). Export the list again.") from error


def _xml_lines(text: str) -> Iterator[Line]:
    root = textfiles.parse_xml(text)
    for zone in root.findall("superzone"):
        copies = Counter((card.findtext("name") or "?").strip() for card in zone.findall("card"))
        yield from (Line(name, str(count), zone.get("name")) for name, count in copies.items())
    for zone in root.findall("section"):
        for card in zone.findall("card"):
            yield Line((card.text or "?").strip(), card.get("qty"), zone.get("name"))


def _json_lines(value: Any, zone: str | None, depth: int) -> Iterator[Line]:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, list):
        for item in value:
            yield from [Line(_text(item), zone=zone)] if isinstance(item, str) else _json_lines(item, zone, depth + 1)
    elif isinstance(value, dict):
        cells = {role: _text(item) for key, item in value.items() if (role := columns.role_of(key)) and _is_plain(item)}
        holds_cards = any(_holds_cards(item) for item in value.values())
        if ("count" in cells or ("name" in cells and depth)) and not holds_cards:
            yield columns.line_from({"name": "?", "zone": zone or ""} | cells)
            return
        for key, item in value.items():
            if name_key(key) in _PLAYER_KEYS:
                yield from _player_lines(_PLAYER_KEYS[name_key(key)], item)
            elif _is_plain(item) and isinstance(item, int) and _is_tally(value):
                yield Line(_text(key), str(item), zone)
            else:
                yield from _json_lines(item, key, depth + 1)


def _player_lines(detail: str, value: Any) -> Iterator[Line]:
    details = {detail: value.get("name"), "id": value.get("id")} if isinstance(value, dict) else {detail: value}
    return (Line.of_player(_PLAYER_LABELS[key], key, _text(text)) for key, text in details.items() if _is_plain(text))


def _is_tally(value: dict[str, Any]) -> bool:
    """Whether this maps card names to counts."""
    return len(value) > 1 and all(type(item) is int for item in value.values())


def _holds_cards(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_cards, value.values()))
    return isinstance(value, list) and any(
        isinstance(item, dict) and "count" in map(columns.role_of, item) for item in value
    )


def _is_plain(value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)


def _text(value: object) -> str:
    return " ".join(textfiles.tidy(str(value)).split())


def _too_deep() -> InputError:
    return InputError(f"The JSON is nested more than {MAX_DEPTH} levels deep, which no deck list is.")
