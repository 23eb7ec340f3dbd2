"""Decks as an event file keeps them. A card is kept by name and print, and looked up again in today's catalogue."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from card_db import Card
from checker.errors import EventError
from checker.games.plain import PlainNames
from checker.model import Deck, Entry, Identity, Level, Line, Picture, Player, Remark

Json = dict[str, Any]
_LINE_GROUPS = ("questions", "struck", "other")


def packed(content: object) -> bytes:
    return zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 3)


def unpacked(blob: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(blob))
    except (zlib.error, ValueError) as error:
        raise EventError("This list is damaged in the event file. Open a backup.") from error


def to_blob(deck: Deck, originals: Sequence[bytes], names: PlainNames) -> bytes:
    """A picture is kept as its place among the list's originals, and its page."""
    content = vars(deck) | {group: [_line(line) for line in getattr(deck, group)] for group in _LINE_GROUPS}
    entries = [vars(item) | {"line": _line(item.line), "card": _card(item.card, names)} for item in deck.entries]
    pictures = [[originals.index(picture.data), picture.page] for picture in deck.pictures]
    return packed(content | {"entries": entries, "player": vars(deck.player), "pictures": pictures})


def from_blob(blob: bytes, originals: Sequence[bytes], names: PlainNames) -> Deck:
    content = unpacked(blob)
    parts = {group: tuple(map(_to_line, content[group])) for group in _LINE_GROUPS} | {
        "entries": tuple(_to_entry(item, names) for item in content["entries"]),
        "player": Player(**content["player"]),
        "pictures": tuple(Picture(originals[at], page) for at, page in content["pictures"]),
        "advice": tuple(content["advice"]),
    }
    return Deck(**content | parts)


def _line(line: Line) -> Json:
    box = [[float(x), float(y)] for x, y in line.box]
    return {key: value for key, value in vars(line).items() if value and key != "evidence"} | {
        "text": line.text,
        "box": box,
    }


def _to_line(content: Json) -> Line:
    return replace(Line(**content), box=tuple((x, y) for x, y in content["box"]))


def _card(card: Identity, names: PlainNames) -> Json:
    prints: dict[str, list[Card]] = {}
    for item in card.cards:
        prints.setdefault(item.name, []).append(item)
    # null stands for every print, so that a newer one is among them too.
    cards = {
        name: None if len(own) == len(names.catalogue.prints(name)) and not card.set else [c.print_code for c in own]
        for name, own in prints.items()
    }
    flags = {key: bool(getattr(card, key)) for key in ("name_sure", "sure", "firm", "recognised")}
    return vars(card) | flags | {"cards": cards, "remarks": [vars(remark) for remark in card.remarks]}


def _to_entry(content: Json, names: PlainNames) -> Entry:
    stored = content["card"]
    cards = tuple(
        card
        for name, codes in stored["cards"].items()
        for card in names.catalogue.prints(name)
        if codes is None or card.print_code in codes
    )
    remarks = tuple(Remark(**item | {"level": Level(item["level"])}) for item in stored["remarks"])
    card = Identity(**stored | {"cards": cards, "remarks": remarks, "candidates": tuple(stored["candidates"])})
    if card.sure and not cards and (stored["cards"] or names.catalogue):
        # It was read with another catalogue, as on another laptop, and this one must know it for itself.
        card = replace(names.identify(card.label), firm=card.firm)
        card = card if card.cards or not card.sure else replace(card, sure=False)
    parts: Json = {"line": _to_line(content["line"]), "card": card, "other_counts": tuple(content["other_counts"])}
    return Entry(**content | parts)
