"""Cards that a format shuts out, by name, print or class."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from card_db import Card, Catalogue
from card_db.names import name_key
from checker.model import Finding, RuleId
from checker.rules.base import Case, Rule, has_class


@dataclass(frozen=True)
class Ban:
    name: str
    prints: tuple[str, ...] = ()  # set and number; every print if empty
    since: date = date.min

    def cards(self, catalogue: Catalogue) -> list[Card]:
        """The prints that this ban covers."""
        names = catalogue.lookup(self.name)
        named = [card for name in ([self.name] if self.name in names else names) for card in catalogue.prints(name)]
        return [card for card in named if not self.prints or any(is_print(card, p, catalogue) for p in self.prints)]


def is_print(card: Card, written: str, catalogue: Catalogue) -> bool:
    """Whether `written`, a set and a number such as "PGO 55", is this print."""
    code, _, number = written.strip().rpartition(" ")
    return any(item.code == card.set for item in catalogue.sets_called(code)) and catalogue.has(card, number)


@dataclass(frozen=True, kw_only=True)
class Banned(Rule):
    """No card may be banned by name or print, or be of a class that the format shuts out."""

    id = RuleId.BANNED
    cards: tuple[Ban, ...] = ()
    lift: tuple[str, ...] = ()  # names whose inherited bans do not hold
    classes: dict[str, str] = field(default_factory=dict)  # each with the reason that a message gives

    def check(self, case: Case) -> Iterator[Finding]:
        lifted = set(map(name_key, self.lift))
        bans = [ban for ban in self.cards if ban.since <= case.conditions.date and name_key(ban.name) not in lifted]
        banned = [(ban, name_key(ban.name), ban.cards(case.catalogue)) for ban in bans]
        yield from self.unknown_classes(case, self.classes)
        for at, entry in case.numbered():
            if not entry.card.name_sure:
                continue
            key = name_key(entry.name or "")
            own = [
                (ban, cards) for ban, ban_key, cards in banned if key == ban_key or case.may_be(at, cards.__contains__)
            ]
            if own:
                yield from self._check_prints(case, at, own)
            for name, reason in self.classes.items():
                if entry.card.sure and case.may_be(at, has_class(name)):
                    certain = case.is_surely(at, has_class(name))
                    yield replace(self.breach(certain, f"{entry.title} {reason}.", [at]), rule=RuleId.NOT_IN_FORMAT)

    def _check_prints(self, case: Case, at: int, bans: list[tuple[Ban, list[Card]]]) -> Iterator[Finding]:
        entry = case.deck.entries[at]
        banned = [card for _, cards in bans for card in cards]
        since = max(ban.since for ban, _ in bans)
        twins = [card for card in banned if card.fingerprint in {own.fingerprint for own in case.cards[at]}]
        if not case.catalogue or case.is_surely(at, banned.__contains__):
            when = f" since {since}" if since > date.min else ""
            yield self.breach(entry.card.firm, f"{entry.title} is banned{when}.", [at])
        elif twins and entry.card.sure:
            message = f"{entry.title} may be the same card as {twins[0]}, which is banned."
            yield self.doubt(message, "Compare the player's card with the banned one.", [at])
