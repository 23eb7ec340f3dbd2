"""Decks as an event file keeps them. A card is kept by name and print, and looked up again in today's catalogue."""

import io
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from checker.errors import EventError
from checker.intake.archives import Archive
from checker.intake.kinds import HEAD_BYTES, kind_of
from checker.matching.card_names import CardNames
from checker.model import Deck, Entry, Identity, Level, Line, Picture, Player, Remark, RuleId, Sureness

Json = dict[str, Any]
_LINE_GROUPS = ("questions", "struck", "other", "left_out")
_OPTIONAL = ("left_out", "other_sheets", "outline", "count_shape", "count_box", "per_photo")  # of pictures only
# A line is stored with its text, its box and these. The rest serves only matching.
_LINE_FIELDS = ("count", "zone", "picture", "struck", "why", "amends", "counted")
_FLAGS = ("name_sure", "sure", "firm", "recognised")  # how the file spells a Sureness


def packed(content: object) -> bytes:
    """JSON, compressed, for a BLOB column."""
    return zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 3)


def unpacked(blob: bytes) -> Any:
    """The content that `packed` stored. Raises `EventError` if it is damaged."""
    try:
        return json.loads(zlib.decompress(blob))
    except (zlib.error, ValueError) as error:
        raise EventError("This list is damaged in the event file. Open a backup.") from error


def to_blob(deck: Deck, originals: Sequence[bytes], names: CardNames) -> bytes:
    """A deck as stored. `originals` holds the content of the list's files, to which its pictures refer."""
    return packed(_deck_json(deck, originals, names))


def from_blob(blob: bytes, originals: Sequence[bytes], names: CardNames) -> Deck:
    """The deck that `to_blob` stored, with its cards looked up in the catalogue of `names`."""
    return _to_deck(unpacked(blob), originals, names)


def words_in(blob: bytes) -> str:
    """All that a stored deck's entries are called, for a quick look at whether a card may be among them."""
    entries = unpacked(blob)["entries"]
    return " ".join(f"{own['line']['text']} {own.get('entered') or ''} {own['card']['name'] or ''}" for own in entries)


def _deck_json(deck: Deck, originals: Sequence[bytes], names: CardNames) -> Json:
    """A deck as JSON. The event's rulings are no part of it, since they can be taken back."""
    deck = deck.unruled
    content = vars(deck) | {group: [_line_json(line) for line in getattr(deck, group)] for group in _LINE_GROUPS}
    content |= {
        "entries": [_entry_json(entry, names) for entry in deck.entries],
        "player": vars(deck.player),
        "pictures": [_picture_json(picture, originals) for picture in deck.pictures],
        "other_sheets": [_deck_json(replace(sheet, pictures=()), originals, names) for sheet in deck.other_sheets],
        "outline": deck.outline and _line_json(deck.outline),
    }
    return _without_unused(content)


def _to_deck(content: Json, originals: Sequence[bytes], names: CardNames) -> Deck:
    parts: Json = {group: tuple(map(_to_line, content.get(group, ()))) for group in _LINE_GROUPS} | {
        "entries": tuple(_to_entry(entry, names) for entry in content["entries"]),
        "player": Player(**content["player"]),
        "pictures": tuple(_to_picture(originals, *place) for place in content["pictures"]),
        "advice": tuple(content["advice"]),
        "other_sheets": tuple(_to_deck(sheet, originals, names) for sheet in content.get("other_sheets", ())),
        "outline": _to_line(content["outline"]) if "outline" in content else None,
    }
    return Deck(**content | parts)


def _picture_json(picture: Picture, originals: Sequence[bytes]) -> list[int | None]:
    """Its index among the originals, and its page. Earlier releases stored zips whole: then the member's index too."""
    if picture.data in originals:
        return [originals.index(picture.data), picture.page]
    for index, data in enumerate(originals):
        if kind_of(data[:HEAD_BYTES]) == "zip":
            archive = Archive(io.BytesIO(data))
            for at, member in enumerate(archive.members):
                if member.file_size == len(picture.data) and archive.read(member).data == picture.data:
                    return [index, picture.page, at]
    raise EventError("This deck shows a picture that is not among the list's files.")


def _to_picture(originals: Sequence[bytes], index: int, page: int | None, member: int | None = None) -> Picture:
    if member is None:
        return Picture(originals[index], page)
    archive = Archive(io.BytesIO(originals[index]))
    return Picture(archive.read(archive.members[member]).data, page)


def _entry_json(entry: Entry, names: CardNames) -> Json:
    own = {key: value for key, value in vars(entry).items() if key not in ("rulings", "unruled")}
    return _without_unused(own | {"line": _line_json(entry.line), "card": _card_json(entry.card, names)})


def _without_unused(content: Json) -> Json:
    return {key: value for key, value in content.items() if key not in _OPTIONAL or value not in (None, (), [])}


def _line_json(line: Line) -> Json:
    box = [[float(x), float(y)] for x, y in line.box]
    return {key: value for key in _LINE_FIELDS if (value := getattr(line, key))} | {"text": line.text, "box": box}


def _to_line(content: Json) -> Line:
    counted: Any = tuple(content.get("counted", ())) or None
    return replace(Line(**content), box=tuple((x, y) for x, y in content["box"]), counted=counted)


def _card_json(card: Identity, names: CardNames) -> Json:
    print_codes: dict[str, list[str]] = {}
    for printed in card.cards:
        print_codes.setdefault(printed.name, []).append(printed.print_code)
    # null stands for every print of the name, so that those of a newer catalogue are among them too.
    cards = {
        name: None if len(codes) == len(names.catalogue.prints(name)) and not card.set else codes
        for name, codes in print_codes.items()
    }
    fields = {key: value for key, value in vars(card).items() if key != "sureness"}
    flags = {flag: getattr(card, flag) for flag in _FLAGS}
    return fields | flags | {"cards": cards, "remarks": [vars(remark) for remark in card.remarks]}


def _to_entry(content: Json, names: CardNames) -> Entry:
    stored = content["card"]
    cards = tuple(
        card
        for name, codes in stored["cards"].items()
        for card in names.catalogue.prints(name)
        if codes is None or card.print_code in codes
    )
    remarks = tuple(Remark(**r | {"rule": RuleId(r["rule"]), "level": Level(r["level"])}) for r in stored["remarks"])
    fields: Json = {key: value for key, value in stored.items() if key not in _FLAGS} | {"sureness": _sureness(stored)}
    fields |= {"cards": cards, "remarks": remarks, "candidates": tuple(stored["candidates"])}
    card = Identity(**fields)
    if card.sure and not cards and (stored["cards"] or names.catalogue):
        # Today's catalogue lacks the stored prints, as it may on another laptop. So identify the card again.
        today = names.identify(card.label)
        sureness = today.sureness if today.cards else today.sureness.of_name_alone
        card = replace(today, sureness=sureness if card.firm else sureness.unconfirmed)
    parts: Json = {"line": _to_line(content["line"]), "card": card, "other_counts": tuple(content["other_counts"])}
    parts["count_box"] = tuple((x, y) for x, y in content.get("count_box", ()))
    parts["per_photo"] = tuple(content.get("per_photo", ()))
    return Entry(**content | parts)


def _sureness(flags: Json) -> Sureness:
    if not (flags["sure"] or flags["name_sure"]):
        return Sureness.RECOGNISED if flags["recognised"] else Sureness.UNKNOWN
    sureness = Sureness.FIRM if flags["sure"] else Sureness.NAME_FIRM
    return sureness if flags["firm"] else sureness.unconfirmed
