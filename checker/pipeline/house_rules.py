"""Fit a format's rules together, where one of them takes the place of a part of another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from card_db import Card, Catalogue
from card_db.names import name_key
from checker.errors import UsageError
from checker.intake.toml_tables import SettingError
from checker.model import RuleId
from checker.rules import Format, FromSet, InPool, Rule
from checker.rules.allowed_cards import AllowedCards
from checker.rules.allowed_prints import Allowed
from checker.rules.bans import Banned
from checker.rules.base import has_class
from checker.rules.card_limits import CardLimit, GeneralLimit
from checker.rules.copies import CopyLimit, OnePerDeck
from checker.rules.named_cards import named_card


def fitted_together(own: Format, inherited: Format | None, catalogue: Catalogue) -> Format:
    """The format as it is applied. `inherited` is the built-in format that it extends."""
    if (general := own.rule(CopyLimit)) and (pool := own.rule(InPool)) and not general.exempt:
        own = _swapped(own, general, replace(general, exempt=pool.free_classes))  # such as basic Energy
    if limits := own.rule(CardLimit):
        own = _with_limits(own, limits)
        _refuse_overruled_limits(own, limits, catalogue)
    if allowed := own.rule(Allowed):
        own = _with_allowed(own, allowed, inherited.rule(Banned) if inherited else None)
    return own


def with_sets(own: Format, written: str | None) -> Format:
    """The format at an event that opens these sets, which have commas between them."""
    sets = tuple(filter(None, map(str.strip, (written or "").split(","))))
    if not sets:
        return own
    if not (rule := own.rule(FromSet)):
        raise UsageError(f"{own.name} takes no set. Choose a Limited format, or list the sets in house rules.")
    return _swapped(own, rule, replace(rule, sets=sets))


def _with_limits(own: Format, limits: CardLimit) -> Format:
    if general := own.rule(CopyLimit):
        own = _swapped(own, general, GeneralLimit(**vars(general), own=limits))
    if single := own.rule(OnePerDeck):
        classes, by_name = _without(single.classes, limits.total), _without(single.by_name, limits.each)
        own = _swapped(own, single, replace(single, classes=classes, by_name=by_name))
    return own


def _refuse_overruled_limits(own: Format, limits: CardLimit, catalogue: Catalogue) -> None:
    """A higher limit would do nothing for a card that its class holds to one."""
    if not (single := own.rule(OnePerDeck)):
        return
    cards = {written: named_card(written, catalogue).cards(catalogue) for written in limits.cards}
    for key, table in (("total", single.classes), ("each", single.by_name)):
        for name in table:
            raised = [f"cards.{w}" for w, most in limits.cards.items() if most > 1 and _are_all(name, cards[w])]
            raised += [f"each.{w}" for w, most in limits.each.items() if most > 1 and name_key(w) == name_key(name)]
            if raised:
                raise SettingError(
                    f"rules.card-limit.{raised[0]}: the class {name} holds it to one. Raise that class's limit too, "
                    f"under {key}."
                )


def _are_all(name: str, cards: Sequence[Card]) -> bool:
    return bool(cards) and all(map(has_class(name), cards))


def _with_allowed(own: Format, allowed: Allowed, official_bans: Banned | None) -> Format:
    if allowed.newest and official_bans and (banned := own.rule(Banned)):
        later = [ban for ban in official_bans.cards if ban.since > allowed.newest]
        own = _swapped(own, banned, replace(banned, cards=tuple(ban for ban in banned.cards if ban not in later)))
    official = next((rule for rule in own.rules if rule.id == RuleId.NOT_IN_FORMAT), None)
    begins = max(min(getattr(official, "oldest_mark", ()), default=date.min), getattr(official, "oldest_set", date.min))
    if allowed.newest and allowed.newest < begins and not allowed.is_a_list:
        raise SettingError(f"rules.allowed.newest: the format is known only from {begins} on. List the sets too.")
    if allowed.is_a_list and (from_set := own.rule(FromSet)):
        own = _swapped(own, from_set, replace(from_set, needed=False))  # the list says which cards
    pool = own.rule(InPool)
    always = (*allowed.always, *getattr(official, "always", ()), *(pool.free_classes if pool else ()))
    applied = AllowedCards(
        section=allowed.section,
        remedy=allowed.remedy,
        severity=allowed.severity,
        allowed=replace(allowed, always=always),
        game=own.game,
        official=official,
        reprints=getattr(official, "reprints", None),
    )
    return _swapped(replace(own, rules=tuple(rule for rule in own.rules if rule is not official)), allowed, applied)


def _swapped(own: Format, old: Rule, new: Rule) -> Format:
    return replace(own, rules=tuple(new if rule is old else rule for rule in own.rules))


def _without(table: dict[str, str], names: Iterable[str]) -> dict[str, str]:
    keys = set(map(name_key, names))
    return {name: label for name, label in table.items() if name_key(name) not in keys}
