"""Which prints a league allows: by a list of sets, a list of cards and a newest date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from card_db import Card, Catalogue
from card_db.card_lists import values_of
from card_db.names import name_key
from checker.model import Game, Gaps, Level, RuleId, listed
from checker.rules.base import BEST_FIRST, Legality, Rule, Standing
from checker.rules.card_classes import in_class
from checker.rules.named_cards import NamedCard

RELEASED = "Released"  # the column that dates the cards of a card list
MOST_SETS_NAMED = 8  # in a message


@dataclass(frozen=True, kw_only=True)
class Allowed(Rule):
    """A league chooses which cards may be played.

    This holds only the keys. `AllowedCards` applies them, together with the rule that they change.
    """

    id = RuleId.ALLOWED
    remedy: str = "Replace the card with one that the format allows."
    sets: tuple[str, ...] = ()
    """Only these sets are allowed, in place of the format's own marks and dates. Its bans stay. A range such as "Base
    to Fossil" goes by release date, and leaves out promos."""
    cards: tuple[NamedCard, ...] = ()
    """Only these cards are allowed, as in a cube. With `sets`, the cards of both are."""
    also: tuple[NamedCard, ...] = ()
    """These cards are allowed too, whatever set, mark, date or ban shuts them out. Limits on copies still hold."""
    newest: date | None = None
    """The format is played as it stood on this day, with that day's rotation and official bans and no later card."""
    always: tuple[str, ...] = ()
    """Cards of these classes are allowed from any set. Basic Energy is so already, if it existed by the format's last
    set or day."""

    @property
    def is_a_list(self) -> bool:
        return bool(self.sets or self.cards)

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
        if self.newest and catalogue and not catalogue.newest_set:
            dated = [card for card in catalogue if values_of(card, RELEASED)]
            if not dated:
                yield "newest", f"the card list has no dates. Give it a {RELEASED} column, or list the sets"
            for card in dated:
                if not _own_date(card):
                    yield "newest", f"write the date under {RELEASED} for {card.name} as YYYY-MM-DD"


class Reprints(Protocol):
    def are_same(self, card: Card, twin: Card, catalogue: Catalogue) -> bool | None:
        """Whether two prints of one name work alike. None if only a judge with both cards can tell."""


@dataclass(frozen=True)
class Admission:
    """Whether the league allows a print. The `reason` follows the card's name in a message."""

    level: Level | None = None  # None: it is allowed, with nothing to say
    reason: str = ""
    is_final: bool = True  # if not, the format's own rule has the last word
    through: Card | None = None  # the allowed print that it counts as, or may count as

    @property
    def rank(self) -> tuple[int, bool]:
        """The most favourable is the lowest."""
        return BEST_FIRST.index(self.level), not self.is_final


class AllowedPrints:
    """`Allowed` for one catalogue, laid over the `official` legality. It remembers its answers from deck to deck."""

    def __init__(
        self,
        rule: Allowed,
        game: Game,
        catalogue: Catalogue,
        official: Legality | None,
        reprints: Reprints | None,
        gaps: Gaps,
    ) -> None:
        self.rule, self.game, self.catalogue = rule, game, catalogue
        self.official, self.reprints, self.gaps, self.behind = official, reprints, gaps, gaps.behind
        self.release_dates: Mapping[str, date] = official.release_dates if official else {}
        self._is_always = in_class(game, *rule.always)
        self._listed, self._added = _by_name(rule.cards, catalogue), _by_name(rule.also, catalogue)
        self._lacking = [code for code in rule.sets if not catalogue.has_all_of(code)]
        self._admissions: dict[Card, Admission] = {}

    def admits_any(self, cards: Sequence[Card]) -> bool:
        return any(map(self._admits, cards))

    def playable(self, cards: Sequence[Card]) -> list[Card]:
        left = [card for card in cards if self.admission(card).level is not Level.ILLEGAL]
        final = [card for card in left if self.admission(card).is_final]
        others = [card for card in left if not self.admission(card).is_final]
        possible = {*final, *(self.official.playable(others) if self.official else others)}
        if self.game.copies_by == "number":  # a bare name is never taken for the number that happens to be allowed
            return list(cards) if possible else []
        return [card for card in cards if self._admits(card)] or [card for card in cards if card in possible]

    def explain(self, cards: Sequence[Card]) -> Standing:
        left = self.playable(cards) or cards
        best = min(map(self.admission, reversed(left)), key=lambda admission: admission.rank)
        if self.official and not best.is_final:
            official = self.official.explain(left)
            if not official.legal or best.level is not Level.REVIEW:
                return official
        return Standing(best.level, best.reason or "is allowed in this format", through=best.through)

    def adds(self, name: str, cards: Sequence[Card]) -> bool:
        """Whether `also` has every one of these prints or, in a game with no catalogue, this name."""
        if not self.catalogue:
            return any(name_key(own.name) == name_key(name) for own in self.rule.also)
        return bool(cards) and all(map(self.is_added, cards))

    def is_added(self, card: Card) -> bool:
        return any(self._are_same(card, other) for other in self._added.get(card.name, ()))

    def admission(self, card: Card) -> Admission:
        if card not in self._admissions:
            self._admissions[card] = self._judge(card)
        return self._admissions[card]

    def _admits(self, card: Card) -> bool:
        admission = self.admission(card)
        is_official = admission.is_final or not self.official or self.official.admits_any([card])
        return admission.level in (None, Level.NOTE) and is_official

    def _judge(self, card: Card) -> Admission:
        """The print's admission by itself or, failing that, through another print of the same card."""
        if self.is_added(card) or (self._is_always(card) and self._existed(card)):
            return Admission()
        result = self._by_itself(card)
        if result.level is None:
            return self._unless_like_an_added(card, result)
        found = [result]
        for other in self.catalogue.prints(card.name):
            own = Admission() if other in self._added.get(card.name, ()) else self._by_itself(other)
            if other == card or own.level is Level.ILLEGAL:
                continue
            if (same := self._are_same(card, other)) is False:
                if self._is_always(card):  # a bare "Darkness Energy" is read as today's basic one
                    found.append(Admission(Level.REVIEW, f"is allowed only as {other}, with its limit", True, other))
                continue
            if own.level:
                found.append(
                    Admission(own.level, f"is allowed only as {other}, which {own.reason}", own.is_final, other)
                )
            elif not same:
                found.append(
                    Admission(Level.REVIEW, f"is allowed only if it works as {other} does", own.is_final, other)
                )
            else:
                found.append(Admission(Level.NOTE, f"is the same card as {other}", own.is_final, other))
        return min(found, key=lambda admission: admission.rank)

    def _existed(self, card: Card) -> bool:
        """Whether a card that any print will do for was out by the format's last day. Basic Darkness came in 2007."""
        sets = self.catalogue.sets
        listed_days = [sets[code].released or date.max if code in sets else date.max for code in self.rule.sets]
        last_day = min(self.rule.newest or date.max, max(listed_days, default=date.max))
        prints = filter(self._is_always, self.catalogue.prints(card.name))
        return any((self._released(own) or date.min) <= last_day for own in prints)

    def _unless_like_an_added(self, card: Card, admission: Admission) -> Admission:
        """The admission, or a doubt if the format shuts out a print that may be the same card as one in `also`."""
        like = [other for other in self._added.get(card.name, ()) if self._are_same(card, other) is None]
        if not like or admission.is_final or not self.official or self.official.admits_any([card]):
            return admission
        return Admission(Level.REVIEW, f"is allowed only if it works as {min(like, key=str)} does")

    def _by_itself(self, card: Card) -> Admission:
        rule, is_final = self.rule, self.rule.is_a_list
        if rule.is_a_list and card.set not in rule.sets and card not in self._listed.get(card.name, ()):
            if self._lacking:
                return Admission(Level.REVIEW, f"may be in {listed(self._lacking, 'or')}, which the catalogue lacks")
            return Admission(Level.ILLEGAL, self._not_listed())
        if not rule.newest:
            return Admission(is_final=is_final)
        released = self._released(card)
        if released is None:
            return Admission(Level.REVIEW, f"has no date, and this format ends on {rule.newest}", is_final)
        if released > rule.newest:
            return Admission(Level.ILLEGAL, f"came out after {rule.newest}, which is this format's last day")
        if self._is_a_late_promo(card, rule.newest):
            return Admission(Level.REVIEW, f"is a promo, which may have come out after {rule.newest}", is_final)
        return Admission(is_final=is_final)

    def _not_listed(self) -> str:
        sets = self.rule.sets
        shown = sets if len(sets) <= MOST_SETS_NAMED else [*sets[: MOST_SETS_NAMED - 1], "others"]
        places = [f"in this format's sets ({listed(shown)})"] if sets else []
        places += ["on this format's list of cards"] if self.rule.cards else []
        return f"is not {' or '.join(places)}"

    def _released(self, card: Card) -> date | None:
        card_set = self.catalogue.sets.get(card.set)
        return _own_date(card) or (card_set.released if card_set else None)

    def _is_a_late_promo(self, card: Card, day: date) -> bool:
        """Whether its series was still growing on that day. Single promos have no dates."""
        sets = self.catalogue.sets
        if card.set not in sets or not sets[card.set].promo or card in self._listed.get(card.name, ()):
            return False
        return not self.catalogue.has_ended(sets[card.set], day)

    def _are_same(self, card: Card, other: Card) -> bool | None:
        if card == other or not self.reprints or card.original == other.print_code:
            return self.game.identity_of(card) == self.game.identity_of(other)
        return self.reprints.are_same(card, other, self.catalogue)


def _by_name(named: Iterable[NamedCard], catalogue: Catalogue) -> dict[str, set[Card]]:
    cards = defaultdict(set)
    for card in (card for own in named for card in own.cards(catalogue)):
        cards[card.name].add(card)
    return dict(cards)


def _own_date(card: Card) -> date | None:
    try:
        return date.fromisoformat("".join(values_of(card, RELEASED))[:10]) if card.attributes else None
    except ValueError:
        return None
