"""Change a deck as a person looking at the list would. Each function returns a new deck for `Checker.judge`."""

from collections.abc import Collection, Iterable, Sized
from dataclasses import replace
from functools import reduce
from typing import Any

from checker.api import Checker
from checker.errors import UsageError
from checker.matching import line_parsing, phrases
from checker.matching.concerns import concern
from checker.matching.line_parsing import MAX_COUNT
from checker.model import WHICH_SHEET, Deck, Entry, Identity, LeftOut, Line, Player, RuleId, Scan, ScannedCard


def correct_entry(
    checker: Checker, deck: Deck, index: int, card: str | None = None, count: int | None = None, zone: str | None = None
) -> Deck:
    """Settle the entry with this `index`. What is not given is confirmed as it was read.

    `card` is written as on a list, with no count. `zone` is a key of the game's zones.
    """
    index = _place(deck.entries, index)
    entry = _corrected(checker, deck.entries[index], card, count, zone)
    return replace(deck, entries=(*deck.entries[:index], entry, *deck.entries[index + 1 :]))


def _corrected(checker: Checker, old: Entry, card: str | None, count: int | None, zone: str | None) -> Entry:
    count = old.count if count is None else count
    entry = _entry(checker, old.line, _card_after(checker, old, card), count, zone or old.zone, card or old.entered)
    if card is None and old.unruled:  # its card still rests on the event's ruling
        return replace(entry, rulings=old.rulings, unruled=_corrected(checker, old.unruled, None, count, zone))
    return entry


def correct_counts(deck: Deck, entries: Iterable[int], count: int) -> Deck:
    """Give `count` to the `entries` with these indexes. A doubt about one of their cards stays."""
    _check_count(count)
    settled = list(deck.entries)
    for at in entries:
        settled[at] = _counted(settled[_place(settled, at)], count)
    return replace(deck, entries=tuple(settled))


def _counted(entry: Entry, count: int) -> Entry:
    settled = replace(entry, count=count, count_doubt=None, other_counts=(), count_shape=None, corrected=True)
    return replace(settled, unruled=entry.unruled and _counted(entry.unruled, count))


def choose_sheets(deck: Deck, chosen: Collection[int]) -> Deck:
    """Keep the `chosen` sheets of a photo as the list. 0 is the deck's own, and its `other_sheets` follow."""
    sheets = (deck, *deck.other_sheets)
    if not chosen or not set(chosen) <= set(range(len(sheets))):
        raise UsageError(f"Choose one or more of the photo's sheets. It shows {len(sheets)}.")
    kept = [sheet for at, sheet in enumerate(sheets) if at in chosen]
    dropped = [sheet.outline for at, sheet in enumerate(sheets) if at not in chosen and sheet.outline]
    groups = ("entries", "questions", "struck", "other", "advice")
    parts: dict[str, Any] = {group: tuple(item for sheet in kept for item in getattr(sheet, group)) for group in groups}
    parts["entries"] = tuple(
        replace(e, count_doubt=None) if e.count_doubt == WHICH_SHEET else e for e in parts["entries"]
    )
    return Deck(
        **parts,
        player=reduce(Player.over, (sheet.player for sheet in kept)),
        pictures=deck.pictures,
        incomplete=any(sheet.incomplete for sheet in kept),
        reaches_edge=any(sheet.reaches_edge for sheet in kept),
        left_out=(*deck.left_out, *(replace(line, text=LeftOut.OTHER_LIST.value) for line in dropped)),
    )


def _card_after(checker: Checker, old: Entry, card: str | None) -> Identity:
    is_misread = any(remark.rule == RuleId.UNREADABLE for remark in old.card.remarks)
    # A new count must not turn an unknown card into its nearest known one.
    if card is None and not is_misread:
        remarks = tuple(remark for remark in old.card.remarks if remark.rule != RuleId.ASSUMED_COUNT)
        return replace(old.card, sureness=old.card.sureness.confirmed, remarks=remarks)
    return _as_entered(checker, card or old.card.label or old.line.text)


def _as_entered(checker: Checker, text: str) -> Identity:
    """The card that a person entered. Words that it leaves over keep it in doubt."""
    phrase = phrases.read(text, checker.names)
    is_whole = not phrase.counts and not any(
        own.why or concern(own.text, own.place, checker.names) for own in phrase.asides
    )
    card = phrase.card if is_whole else checker.names.identify(text)
    return replace(card, sureness=card.sureness.confirmed)


def remove_entry(deck: Deck, index: int) -> Deck:
    """Strike out the entry with this `index`. Its line stays in the deck, so that it can be brought back."""
    index = _place(deck.entries, index)
    entries = (*deck.entries[:index], *deck.entries[index + 1 :])
    entry = deck.entries[index]
    line = replace(entry.line, struck=True, counted=(entry.count, entry.title.strip("“”"), entry.zone))
    return replace(deck, entries=entries, struck=(*deck.struck, line))


def add_entry(
    checker: Checker, deck: Deck, card: str, count: int = 1, zone: str | None = None, line: Line | None = None
) -> Deck:
    """Add `count` copies of a `card`, which is written as on a list, to a `zone` or to that of its type.

    `line` is the open question or struck-out line that it was written on, if any.
    """
    written = replace(line, struck=False, why=None, amends=False, counted=None) if line else Line(card, str(count))
    entry = _entry(checker, written, _as_entered(checker, card), count, zone, card)
    return replace(_without(deck, line), entries=(*deck.entries, entry))


def as_written(checker: Checker, line: Line) -> Entry:
    """The entry that a struck-out `line` would be if it counted."""
    if line.counted:
        count, card, zone = line.counted
        return Entry(line, count, _as_entered(checker, card), zone, entered=card)
    parsed = line_parsing.parse(line, checker.names)
    return Entry(line, min(parsed.count or 1, MAX_COUNT), parsed.card)


def dismiss(deck: Deck, line: Line) -> Deck:
    """Say that `line`, one of the deck's open questions, is not a card."""
    return replace(_without(deck, line), other=(*deck.other, line))


def confirm_whole(deck: Deck) -> Deck:
    """Say that the picture shows the whole list."""
    return replace(deck, incomplete=False, reaches_edge=False, advice=())


def correct_card(checker: Checker, scan: Scan, index: int | None, card: str | None) -> Scan:
    """Say which `card` the scanned one at `index` is. With no `index` it is added; with no `card`, taken out."""
    identity = checker.names.identify(card) if card else None
    if identity and not identity.sure:
        raise UsageError(" ".join(remark.message for remark in identity.remarks))
    at = len(scan.cards) if index is None else _place(scan.cards, index)
    old = ScannedCard(Identity()) if index is None else scan.cards[at]
    new = [replace(old, card=replace(identity, remarks=()))] if identity else []
    return replace(scan, cards=(*scan.cards[:at], *new, *scan.cards[at + 1 :]))


def _place(items: Sized, index: int) -> int:
    """The index from the start. Slicing around -1 would repeat every item."""
    if not -len(items) <= index < len(items):
        raise IndexError(f"There is no index {index} among {len(items)} entries. The first is 0.")
    return index % len(items)


def _without(deck: Deck, line: Line | None) -> Deck:
    def rest(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        at = lines.index(line) if line in lines else len(lines)
        return (*lines[:at], *lines[at + 1 :])

    return replace(deck, questions=rest(deck.questions), struck=rest(deck.struck))


def _entry(checker: Checker, line: Line, card: Identity, count: int, zone: str | None, entered: str | None) -> Entry:
    game = checker.format.game
    _check_count(count)
    if zone is not None and zone not in game.zones:
        raise UsageError(f"There is no zone {zone!r}. Choose from: {', '.join(game.zones)}.")
    by_type = game.zone_of(card.cards)
    zone = (zone or by_type) if game.headings_decide else (by_type or zone)
    return Entry(line, count, card, zone, corrected=True, entered=entered)


def _check_count(count: int) -> None:
    if count not in range(1, MAX_COUNT + 1):
        raise UsageError(f"A count must be from 1 to {MAX_COUNT}.")
