"""What players write in place of a Pokémon card's whole name."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from card_db import Card, Catalogue
from card_db.names import name_key
from card_db.pokemon.naming import ENERGY_TYPES
from checker.matching.spelling import SHORTEST_WORD, singulars

_TYPES = {kind.lower(): kind for kind in ENERGY_TYPES.values()} | {
    "dark": "Darkness",
    "electric": "Lightning",
    "electricity": "Lightning",
    "lighting": "Lightning",
    "steel": "Metal",
    "leaf": "Grass",
    "fight": "Fighting",
    "psy": "Psychic",
}
_ENERGY_WORDS = {"basic", "basics", "energy", "energies", "energys", "nrg", "ener", "en", "e", "type"}
ENERGY_KEYS = frozenset(kind + word for kind in _TYPES for word in ("", "energy", "energies"))
# The words that tell one Pokémon's cards apart, which players leave out or mix up.
_FORMS = {"ex", "gx", "v", "vmax", "vstar", "mega", "m"}
# These stand in many names, and so are short for none.
_COMMON = {
    "energy",
    "basic",
    "special",
    "pokemon",
    "trainer",
    "card",
    "the",
    "of",
    "and",
    "for",
    "with",
    "item",
    "tool",
    "stadium",
}


def basic_energy(written: str) -> str | None:
    """The basic Energy that a type stands for: "Fire", "basic electric energies", "Energy - Steel"."""
    rest = [word for word in words_of(written) if word not in _ENERGY_WORDS]
    kind = _TYPES.get(rest[0]) or _TYPES.get(rest[0].removesuffix("s")) if len(rest) == 1 else None
    return f"{kind} Energy" if kind else None


def words_of(name: str) -> list[str]:
    """The keys of a name's words. "Boss's" is the word "Boss"."""
    return [key for word in re.split(r"[\s/-]+", name) if (key := name_key(re.sub(r"['’]s?$", "", word)))]


def is_a_form_of(written: str, name: str) -> bool:
    """Whether they differ only in "ex", "Mega" and the like, or in words of the name that were left out."""
    own = set(words_of(written)) - _FORMS
    return bool(own) and own <= set(words_of(name))


def is_a_pet_name_of(written: str, name: str) -> bool:
    """Whether it is a piece of the name, as "Zard ex" and "Gardy" are."""
    piece = re.sub(r"(y|ie)$", "", "".join(word for word in words_of(written) if word not in _FORMS))
    return len(piece) > SHORTEST_WORD and piece in name_key(name)


@lru_cache(maxsize=2)
def names_by_word(catalogue: Catalogue) -> dict[str, list[str]]:
    index = defaultdict(list)
    for name in catalogue.records:
        for word in set(words_of(name)):
            index[word].append(name)
    return dict(index)


class ShortNames:
    """Finds the cards of a format whose names hold the written words."""

    def __init__(self, catalogue: Catalogue, in_format: Callable[[Sequence[Card]], bool]) -> None:
        self.catalogue, self.in_format = catalogue, in_format

    def _holding(self, words: Sequence[str]) -> list[str]:
        """The format's names that hold all these words."""
        names = (name for name in names_by_word(self.catalogue).get(words[0], ()) if set(words) <= set(words_of(name)))
        return [name for name in names if self.in_format(self.catalogue.prints(name))]

    def trainer_or_energy(self, written: str) -> str | None:
        """The one card of the format whose name holds these whole words, unless that is a Pokémon."""
        words = words_of(written)
        if len("".join({word for word in words if word.removesuffix("s") not in _COMMON})) < SHORTEST_WORD:
            return None
        for last in (words[-1], *singulars(words[-1]), words[-1].removesuffix("s")):
            if names := self._holding([*words[:-1], last]):
                is_one = len(names) == 1 and self.catalogue.prints(names[0])[0].kind != "pokemon"
                return names[0] if is_one else None
        return None

    def longer_pokemon(self, written: str) -> list[str]:
        """The format's Pokémon whose names are this one with "ex", "Mega" or an owner added or put right."""
        words = [word for word in words_of(written) if word not in _FORMS]
        names = (
            [name for name in self._holding(words) if self.catalogue.prints(name)[0].kind == "pokemon"] if words else []
        )
        is_mega, ending = words_of(written)[:1] in (["m"], ["mega"]), words_of(written)[-1:]
        return sorted(
            names, key=lambda name: (name.startswith("Mega ") != is_mega, words_of(name)[-1:] != ending, len(name))
        )
