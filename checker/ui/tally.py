"""Count a deck against its list by hand. js/tally.js does the counting, so that no tap is lost or repeated."""

from collections import Counter
from datetime import date

from card_db import Card
from checker import Checker, Deck, Entry, Scan, ScannedCard
from checker.ui import browser, checkers
from checker.ui.browser import link

PRINTS_OFFERED = 40


def show(checker: Checker, deck: Deck, name: str) -> Scan | None:
    """Draw the tally whose draft has this name, and give the cards counted so far, or None."""
    lines: dict[str, Entry] = {}
    listed: Counter[str] = Counter()
    for entry in deck.entries:
        lines.setdefault(key := f"{entry.title}\t{entry.zone or ''}", entry)
        listed[key] += entry.count
    described = [
        {"key": key, "title": own.title, "count": listed[key], "facts": _facts(own), "prints": _others(checker, own)}
        for key, own in lines.items()
    ]
    browser.mount("tally", name, lines=described, total=deck.total, cards=checkers.token_of(checker))
    tally = link.draft(name) or {}
    counted: Counter[str] = Counter()
    for step in tally.get("steps", ()):
        counted.update(dict(step["add"]))
    cards: list[ScannedCard] = []
    for key, count in counted.items():
        card = lines[key].card if key in lines else checker.names.identify(key.partition("\t")[0].strip("“”"))
        cards += [ScannedCard(card)] * count
    return Scan(tuple(cards), whole=bool(tally.get("ended"))) if cards else None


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
