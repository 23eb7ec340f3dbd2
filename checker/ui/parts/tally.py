"""Count a deck against its list by hand. js/tally.js does the counting, so that no tap is lost or repeated."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from card_db import Card
from checker import Checker, Deck, Entry, Finding, Level, RuleId, Scan, ScannedCard
from checker.ui import browser, checkers
from checker.ui.browser import link

PRINTS_OFFERED = 40


@dataclass(frozen=True)
class Tally:
    """The cards counted so far. A `Scan` knows no parts of the deck, so `findings` has the cards in the wrong part."""

    scan: Scan
    findings: tuple[Finding, ...]


def show(checker: Checker, deck: Deck, name: str) -> Tally | None:
    """Draw the tally whose draft has this name, and give it once a card has been counted."""
    lines: dict[str, int] = {}  # the index of each card's first entry, by its words and its part of the deck
    listed: Counter[str] = Counter()
    for index, entry in enumerate(deck.entries):
        lines.setdefault(key := _key(entry.title, entry), index)
        listed[key] += entry.count
    titles = Counter(deck.entries[index].title for index in lines.values())
    in_two_parts = [key for key, index in lines.items() if titles[deck.entries[index].title] > 1]
    described = [
        {"key": key, "count": listed[key]} | _described(checker, deck, index, key in in_two_parts)
        for key, index in lines.items()
    ]
    keys, token = _todays_keys(deck), checkers.token_of(checker)
    browser.mount("tally", name, lines=described, keys=list(keys.items()), total=deck.total, cards=token)
    tally = link.draft(name) or {}
    counted: Counter[str] = Counter()
    for step in tally.get("steps", ()):
        for key, count in step["add"]:
            counted[keys.get(key) or keys.get(key.partition("\t")[0], key)] += count
    cards: list[ScannedCard] = []
    for key, count in counted.items():
        title = key.partition("\t")[0].strip("“”")
        cards += [ScannedCard(deck.entries[lines[key]].card if key in lines else checker.names.identify(title))] * count
    misplaced = (
        _misplaced(checker, deck, lines[key], counted[key], listed[key])
        for key in in_two_parts
        if counted[key] > listed[key]
    )
    return Tally(Scan(tuple(cards), whole=bool(tally.get("ended"))), tuple(misplaced)) if cards else None


def _key(title: str, entry: Entry) -> str:
    return f"{title}\t{entry.zone or ''}"


def _todays_keys(deck: Deck) -> dict[str, str]:
    """Maps each key or title that a line may have had before a catalogue update to its key now."""
    keys = {key: key for key in (_key(entry.title, entry) for entry in deck.entries)}
    for entry in deck.entries:
        for title in (entry.title, entry.title_if_unknown, entry.title_if_unknown.strip("“”")):
            for earlier in (_key(title, entry), title):
                keys.setdefault(earlier, _key(entry.title, entry))
    return keys


def _described(checker: Checker, deck: Deck, index: int, with_part: bool) -> dict[str, object]:
    entry = deck.entries[index]
    equal_before = sum(other.line.written == entry.line.written for other in deck.entries[:index])
    facts = filter(None, [checker.format.game.zone_name(entry.zone) if with_part else "", _facts(entry)])
    return {
        "place": f"{entry.line.written}\t{equal_before}",
        "title": entry.title,
        "name": entry.name if entry.name and entry.title.startswith(entry.name) else entry.title,
        "facts": " · ".join(facts),
        "prints": _others(checker, entry),
    }


def _misplaced(checker: Checker, deck: Deck, index: int, counted: int, listed: int) -> Finding:
    entry = deck.entries[index]
    message = f"{checker.format.game.zone_name(entry.zone)}: {counted} {entry.title}, where the list has {listed}."
    remedy = "See whether side decking was left undone."
    return Finding(RuleId.DECK_MISMATCH, Level.REVIEW, message, (index,), remedy=remedy)


def _facts(entry: Entry) -> str:
    """What tells the line's card from others of its name, if its prints agree in that."""
    facts = set(map(_facts_of, entry.card.cards)) if entry.card.recognised else set()
    return facts.pop() if len(facts) == 1 else ""


def _facts_of(card: Card) -> str:
    moves = [*card.abilities, *(name for name, _ in card.attacks)]
    return " · ".join([*([f"{card.hp} HP"] if card.hp else []), *moves, *(f"{name} {n}" for name, n in card.stats)])


def _others(checker: Checker, entry: Entry) -> list[tuple[str, str]]:
    """The other prints or rarities of the line's card, the newest first, each with its facts."""
    if not (entry.name and entry.card.recognised):
        return []
    if rarities := checker.format.game.rarities:
        return [(f"{entry.name} - {rarity}", "") for rarity in rarities if rarity != entry.card.rarity]
    released = {code: own.released or date.min for code, own in checker.catalogue.sets.items()}
    prints = [card for card in checker.catalogue.prints(entry.name) if card.set and str(card) != entry.card.print_label]
    prints.sort(key=lambda card: released.get(card.set, date.min), reverse=True)
    return [(str(card), _facts_of(card)) for card in prints[:PRINTS_OFFERED]]
