"""Cards that a format shuts out, by name, print or class."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from card_db import Card
from card_db.names import name_key
from checker.model import Finding, RuleId, listed
from checker.rules.allowed_prints import AllowedPrints
from checker.rules.base import BEST_FIRST, Case, Rule
from checker.rules.card_classes import by_name_alone, class_name, in_class
from checker.rules.groups import fault, lacking_numbers
from checker.rules.named_cards import NamedCard


@dataclass(frozen=True)
class Ban(NamedCard):
    since: date = date.min
    """The day on which the ban begins."""


@dataclass(frozen=True, kw_only=True)
class Banned(Rule):
    """No card may be banned by name or print, or be of a class that the format shuts out."""

    id = RuleId.BANNED
    remedy: str = "Replace the card with one that the format allows."
    cards: tuple[Ban, ...] = ()
    """The banned cards. They add to those of the format that you extend."""
    lift: tuple[str, ...] = ()
    """The names of cards whose inherited bans do not hold."""
    classes: dict[str, str] = field(default_factory=dict)
    """The banned classes, each with the reason that its message gives. A plain list of classes will do too."""
    evident: tuple[str, ...] = ()
    """If a judge accepts a card that the catalogue lacks, deckcheck asks whether it is of a banned class. It does not
    ask about these classes, which nobody would overlook."""

    def check(self, case: Case) -> Iterator[Finding]:
        lifted = set(map(name_key, self.lift))
        bans = [ban for ban in self.cards if ban.since <= case.conditions.date and name_key(ban.name) not in lifted]
        banned = [(ban, name_key(ban.name), ban.cards(case.catalogue)) for ban in bans]
        names = {card.name for _, _, cards in banned for card in cards}
        keys = {key for _, key, _ in banned}
        allowed = case.legality if isinstance(case.legality, AllowedPrints) else None
        is_shut_out = in_class(case.game, *self.classes)
        yield from self.unknown_classes(case, self.classes)
        yield from self._not_in_the_catalogue(case)
        for at, entry in case.numbered():
            if not entry.card.name_sure or (allowed and allowed.adds(entry.name or "", case.cards[at])):
                continue
            key = name_key(entry.name or "")
            is_near = key in keys or (names and any(card.name in names for card in case.cards[at]))
            near = banned if is_near else []
            own = [
                (ban, cards) for ban, ban_key, cards in near if key == ban_key or case.may_be(at, cards.__contains__)
            ]
            found = [*self._check_prints(case, at, own)] if own else []
            if entry.card.sure and case.may_be(at, is_shut_out):
                found.append(self._of_its_class(case, at, case.is_surely(at, is_shut_out)))
            if found and allowed and case.may_be(at, allowed.is_added):
                message = f"{entry.title} is allowed only as certain prints."
                found = [self.doubt(message, "Add the set and number to the list.", [at])]
            if found:
                yield max(found, key=lambda item: BEST_FIRST.index(item.level))

    def _not_in_the_catalogue(self, case: Case) -> Iterator[Finding]:
        accepted = []
        for at, card in by_name_alone(case).items():
            if name := next((name for name in self.classes if in_class(case.game, name)(card)), None):
                yield self._in_class(case, at, name, case.deck.entries[at].card.firm)
            elif case.deck.entries[at].card.sure:
                accepted.append(at)
        unseen = [class_name(case.game, name) for name in self.classes if name not in self.evident]
        if accepted and unseen:
            message = f"This format bans {listed(unseen)}, and the catalogue lacks {case.titles(accepted)}."
            yield self.doubt(message, "See whether these cards are of a banned class.", accepted, RuleId.NOT_IN_FORMAT)

    def _of_its_class(self, case: Case, at: int, certain: bool) -> Finding:
        name = next(name for name in self.classes if case.may_be(at, in_class(case.game, name)))
        return self._in_class(case, at, name, certain)

    def _in_class(self, case: Case, at: int, name: str, certain: bool) -> Finding:
        reason = self.classes[name] or f"is in a class that this format bans: {class_name(case.game, name)}"
        finding = fault(self, case, certain, f"{case.deck.entries[at].title} {reason}.", [at])
        return replace(finding, rule=RuleId.NOT_IN_FORMAT)

    def _check_prints(self, case: Case, at: int, bans: list[tuple[Ban, list[Card]]]) -> Iterator[Finding]:
        entry, identity_of = case.deck.entries[at], case.game.identity_of
        banned = [card for _, cards in bans for card in cards]
        since = max(ban.since for ban, _ in bans)
        twins = [card for card in banned if identity_of(card) in map(identity_of, case.cards[at])]
        if not case.catalogue or case.is_surely(at, banned.__contains__):
            when = f" since {since}" if since > date.min else ""
            yield self.breach(entry.card.firm, f"{entry.title} is banned{when}.", [at])
        elif twins and lacking_numbers(case, [at]):
            yield fault(self, case, False, f"{twins[0].name} ({twins[0].full_number}) is banned.", [at])
        elif twins and entry.card.sure:
            message = f"{entry.title} may be the same card as {twins[0]}, which is banned."
            yield self.doubt(message, "Compare the player's card with the banned one.", [at])
