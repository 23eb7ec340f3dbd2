"""Digests that let us recognise a reprint without keeping any card text."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from card_db.model import Card
from card_db.names import name_key
from card_db.pokemon.naming import SYMBOLS, name_for_copies

BUILT_IN_SOURCE = "pokemontcg"
BY_HAND = ("organiser", "")  # the wording of a print that was added from a CSV, which gives no attacks and no text
# Reprints reword freely ("this Pokémon" for its name), but a change in these words changes what the card does.
_EFFECT_WORDS = re.compile(
    r"\d+|asleep|burned|confused|paralyzed|poisoned|heads|tails|discard|draw|search|heal|switch|prevent|bench|"
    r"counter|less|more|each|may|can't|retreat|prize|hand|evol|supporter|item|stadium|tool|basic|special energy|"
    + "|".join(word.lower() for word in SYMBOLS.values())
)


class Wording(NamedTuple):
    effects: str
    resistance: str  # empty for a Trainer or an Energy, and in a catalogue stored before Resistance was kept


def parts_of(wording: str) -> Wording:
    """The parts of one of a card's `wordings`."""
    effects, _, resistance = wording.partition("/")
    return Wording(effects, resistance)


def digest(*parts: object) -> str:
    """A short hash of these values. Catalogue files store it, so it must never change."""
    return hashlib.blake2s(repr(parts).encode(), digest_size=5).hexdigest()


def completed(card: Card) -> Card:
    """The card with `fingerprint` and `counts_as` worked out from its other fields."""
    counts_as = name_for_copies(card.name, card.kind)
    return replace(card, fingerprint=fingerprint(card), counts_as="" if counts_as == card.name else counts_as)


def fingerprint(card: Card) -> str:
    """A digest that a card's reprints share. It uses only facts that the built-in table and TCGdex spell alike."""
    if card.kind != "pokemon":
        return digest(name_key(card.name), card.kind, "basic-energy" in card.classes)
    attacks = [(name_key(name), re.sub(r"[^\d+x?-]", "", _damage(damage))) for name, damage in card.attacks]
    abilities = sorted(map(name_key, card.abilities))
    return digest(name_key(card.name), card.hp, sorted(card.types), card.stage, abilities, attacks)


def pokemon_wording(
    costs: Iterable[Iterable[str]],
    weaknesses: Iterable[str],
    resistances: Iterable[tuple[str, str]],
    retreat: int,
    texts: list[str],
) -> str:
    """A digest of a Pokémon's attack costs, Weakness, Retreat, and the key words in the `texts` of its effects.

    Its `resistances`, each a type and an amount, follow a slash, so that the digest equals that of older catalogues.
    """
    effects = [sorted(set(_EFFECT_WORDS.findall(_without_reminders(text)))) for text in texts]
    paid = [sorted(energy for energy in cost if energy != "Free") for cost in costs]
    resisted = sorted(kind + re.sub(r"\D", "", amount) for kind, amount in resistances)
    return f"{digest(paid, sorted(weaknesses), retreat, effects)}/{'+'.join(resisted) or 'none'}"


def text_wording(text: str) -> str:
    """A digest of a Trainer's or an Energy's text, without the reminders in brackets."""
    return digest(name_key(_without_reminders(text)))


def _damage(damage: str) -> str:
    return damage.replace("×", "x").replace("＋", "+").replace("−", "-").lower()


def _without_reminders(text: str) -> str:
    text = re.sub(r"[{\[]([A-Z])[}\]]", lambda symbol: SYMBOLS.get(symbol[1], ""), text)
    return re.sub(r"\([^)]*\)", "", text).replace("’", "'").lower()
