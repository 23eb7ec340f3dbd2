"""One spelling for each Pokémon card name, and the other spellings that players use."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from card_db.model import Card

ENERGY_TYPES = {
    "G": "Grass",
    "R": "Fire",
    "W": "Water",
    "L": "Lightning",
    "P": "Psychic",
    "F": "Fighting",
    "D": "Darkness",
    "M": "Metal",
    "Y": "Fairy",
}
SYMBOLS = ENERGY_TYPES | {"C": "Colorless", "N": "Dragon"}
BASIC_ENERGY_NAMES = frozenset(f"{kind} Energy" for kind in ENERGY_TYPES.values())
REPLICA_PREFIX = "CC"
_TEAM_LABEL = re.compile(r" Team Flare (Hyper )?Gear$|^Team Galactic's Invention G-\d+ ")
_SYMBOL_SPELLINGS = {
    "◇": ("Prism Star", "Prism"),
    "☆": ("Star", "Gold Star"),
    "♀": (" F", " Female"),
    "♂": (" M", " Male"),
    "δ": ("Delta", "Delta Species"),
    "&": ("and",),
    "Technical Machine": ("TM",),
    "Darkness Energy": ("Dark Energy",),
}


def standard_name(name: str) -> str:
    """A card's name as the catalogue spells it, whichever source it comes from."""
    name = " ".join(name.replace("’", "'").replace("★", "☆").replace("Ho-oh", "Ho-Oh").split())
    name = re.sub(r" \(.*\)$", "", name)
    name = re.sub(r" (?=[♀♂])", "", name)
    name = re.sub(r" (EX|GX)$", r"-\1", name)
    plain = name.removeprefix("Basic ")
    return plain if plain in BASIC_ENERGY_NAMES else name


def name_for_copies(name: str, kind: str) -> str:
    """The name without LV.X and δ, which are printed beside a Pokémon's name but are no part of it."""
    return re.sub(r" (LV\.X|δ)", "", name) if kind == "pokemon" else name


def is_promo_set(set_name: str) -> bool:
    return "promo" in set_name.lower()


def is_replica_number(number: str) -> bool:
    """Whether it is of a Classic Collection. Each source numbers those in an order of its own."""
    return bool(re.fullmatch(rf"(?i){REPLICA_PREFIX}\d+", number))


def family_codes(set_name: str) -> list[str]:
    """The codes that the official sheet gives to whole families of sets."""
    families = {"promos": ["PR", "Promo"], "mcdonald": ["MCD"], "trainer kit": ["TK"]}
    return [code for word, codes in families.items() if word in set_name.lower() for code in codes]


def english_aliases(cards: Iterable[Card]) -> dict[str, list[str]]:
    """The card names for each other spelling that players use, such as "Dark Energy"."""
    aliases = defaultdict(list)
    for name, card in {card.name: card for card in cards}.items():
        for spelling in dict.fromkeys(_spellings(card)):
            aliases[spelling].append(name)
    return dict(aliases)


def _spellings(card: Card) -> Iterator[str]:
    if card.counts_as:
        yield card.counts_as
    if card.kind == "trainer" and (short := _TEAM_LABEL.sub("", card.name)) != card.name:
        yield short
    if card.name in BASIC_ENERGY_NAMES:
        yield f"Basic {card.name}"
    for symbol, words in _SYMBOL_SPELLINGS.items():
        if symbol in card.name:
            yield from (card.name.replace(symbol, word) for word in words)
    if card.kind == "energy" or card.name.startswith("Fairy Charm"):
        # The old client writes a type's symbol as its letter: Speed L Energy, Unit Energy GRW.
        short = card.name
        for letter, word in SYMBOLS.items():
            short = re.sub(f"(?<!^){word}", letter, short)
        if short != card.name:
            yield short
