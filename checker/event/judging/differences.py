"""What a judge changed in a deck, and the same changes laid over a new reading of it."""

from collections import Counter
from dataclasses import replace

from checker.matching.card_names import CardNames
from checker.model import Deck, Entry, Game, Line

_Place = tuple[object, ...]  # identifies a written line across readings: its picture, its box and its text
_GROUPS = ("questions", "struck", "other")  # the fields of a Deck that hold lines which are not entries


def describe_changes(before: Deck, after: Deck, game: Game | None = None) -> str:
    """What changed between two states of a deck, in the words of a list's history. `game` names the zones."""
    removed, added = _lines(before) - _lines(after), _lines(after) - _lines(before)
    arrived = _zoned_lines(after) - _zoned_lines(before)
    moved = [(line, zone) for line, zone in arrived if zone and line not in added]
    changed = {*added, *(line for line, _ in moved)}
    changes = {
        "Out": list(removed.elements()),
        "In": list(added.elements()),
        "Moved": [f"{line} to {game.zone_name(zone) if game else zone}" for line, zone in moved],
        "Confirmed": [_written(e) for e in after.entries if e not in before.entries and _written(e) not in changed],
    }
    parts = [f"{heading}: {'; '.join(lines)}." for heading, lines in changes.items() if lines]
    parts += [f"No card: “{line.written}”." for line in before.questions if line in after.other]
    if before.may_hold_more and before.advice != after.advice:
        parts.append("The picture shows the whole list.")
    if len(after.other_sheets) < len(before.other_sheets):
        parts.append("Chose which sheets are the list.")
    return " ".join(parts) or "Confirmed as it stands."


def changes_what_was_sure(before: Deck, after: Deck, game: Game) -> bool:
    """Whether the cards or their zones changed in any way but by settling lines that were in doubt."""
    # A card that only a ruling of the event made sure may still be another on this list.
    sure = Counter((_written(entry), entry.zone) for entry in before.unruled.entries if entry.sure)
    # Where the heading gives the zone, that is sure even for a card in doubt.
    zones = {(_place(entry.line), entry.zone) for entry in before.entries}
    headed = {place for place, zone in zones if zone and game.headings_decide}
    moved = any(_place(e.line) in headed and (_place(e.line), e.zone) not in zones for e in after.entries)
    lost_counts = Counter((_place(entry.line), entry.count) for entry in before.entries if entry.count_sure)
    lost_counts -= Counter((_place(entry.line), entry.count) for entry in after.entries)
    lines = [*(entry.line for entry in before.entries), *before.questions, *before.struck, *before.other]
    added = Counter(_place(entry.line) for entry in after.entries) - Counter(map(_place, lines))
    return bool(sure - _zoned_lines(after) or moved or lost_counts or added)


def with_corrections(first: Deck, corrected: Deck, fresh: Deck, names: CardNames) -> Deck:
    """The new reading `fresh`, with the changes by which a judge made `corrected` of the old reading `first`.

    If a changed line cannot be found in the new reading, or the judge chose among sheets, `corrected` is kept.
    """
    entries = [_known_today(entry, fresh, names) for entry in corrected.entries]
    was, now = _fates(first), _fates(corrected)
    touched = {place for place in was.keys() | now.keys() if was.get(place) != now.get(place)}
    chose_sheets = first.other_sheets and not corrected.other_sheets
    lost = (touched & was.keys()) - _fates(fresh).keys()
    if chose_sheets or lost:
        return replace(corrected, entries=tuple(entries))
    order = list(dict.fromkeys(_place(entry.line) for entry in [*fresh.entries, *entries]))
    merged = [entry for entry in fresh.entries if _place(entry.line) not in touched]
    merged += [entry for entry in entries if _place(entry.line) in touched]
    groups = {
        group: (
            *(line for line in getattr(fresh, group) if _place(line) not in touched),
            *(line for line in getattr(corrected, group) if _place(line) in touched),
        )
        for group in _GROUPS
    }
    confirmed_whole = (first.incomplete, first.reaches_edge) != (corrected.incomplete, corrected.reaches_edge)
    ordered = tuple(sorted(merged, key=lambda entry: order.index(_place(entry.line))))
    return replace(corrected if confirmed_whole else fresh, entries=ordered, **groups)  # type: ignore[arg-type]


def _known_today(entry: Entry, fresh: Deck, names: CardNames) -> Entry:
    """The entry with its card looked up again, if the catalogue lacked it when a judge typed it or mended its count."""
    if entry.card.sure:
        return entry
    if entry.entered:
        return replace(entry, card=names.identify(entry.entered))
    again = (own.card for own in fresh.entries if _place(own.line) == _place(entry.line))
    return replace(entry, card=next(again, entry.card))


def _fates(deck: Deck) -> dict[_Place, list[object]]:
    """What became of each written line. Equal lines share a place."""
    fates: dict[_Place, list[object]] = {}
    for entry in deck.entries:
        fates.setdefault(_place(entry.line), []).append((_written(entry), entry.zone, entry.corrected, entry.sure))
    for group in _GROUPS:
        for line in getattr(deck, group):
            fates.setdefault(_place(line), []).append(group)
    return fates


def _place(line: Line) -> _Place:
    return line.picture, tuple((round(x), round(y)) for x, y in line.box), line.written


def _lines(deck: Deck) -> Counter[str]:
    return Counter(map(_written, deck.entries))


def _zoned_lines(deck: Deck) -> Counter[tuple[str, str | None]]:
    return Counter((_written(entry), entry.zone) for entry in deck.entries)


def _written(entry: Entry) -> str:
    return f"{entry.count} {entry.title}"
