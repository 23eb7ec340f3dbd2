"""Whether writing that no step used could matter to the verdict."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from card_db.names import name_key
from checker.matching import spelling
from checker.matching.card_names import CardNames
from checker.matching.parts import Kind, Part, are_all, holds, key_of, words
from checker.model import TO_CHECK

SHORTEST_MISSPELT_NAME = 7  # letters; many an ordinary word is one slip from a shorter name
_DENIAL = re.compile(r"(?i)[❌❎✗✘✖🚫⛔❓❔]|\b(not|out|nicht|pas)\b|n['’]t\b")
_FLAG = re.compile("[🇦-🇿]")
_COUNT_AND_CAPITALS = re.compile(r"(?<![\w/.:])\d\d?x? [A-Z][a-z]+ [A-Z][a-z]|[A-Z][a-z]+ [x×]\d")
_MAY_CHANGE, _NOT_ALLOWED = "It may change the list.", "It may speak of cards that are not allowed."


class Place(Enum):
    """Where writing stands, which decides how much it takes to make it a question."""

    ON_A_CARD = auto()  # in brackets, a comment or a cell on a card's line
    ALONE = auto()  # on a line of its own
    OVER_CARDS = auto()  # where a heading would stand, which may put the cards below it outside the deck
    TITLE = auto()  # where a deck is often named after its cards
    DETAIL = auto()  # after a label such as "Event" or "Price"
    PERSON = auto()  # the player's name, which may be any word


_STRICT = (Place.ON_A_CARD, Place.ALONE, Place.OVER_CARDS)


class NamesOnList:
    """The names of a deck's cards, kept so that the time to look for them in a text does not grow with the deck."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = set(names)

    @cached_property
    def _keys(self) -> dict[int, set[str]]:
        by_length: dict[int, set[str]] = {}
        for key in (name_key(name) for name in self.names if len(name) > spelling.LETTERS_FOR_ONE_SLIP):
            by_length.setdefault(len(key), set()).add(key)
        return by_length

    def has_one_in(self, key: str) -> bool:
        """Whether a name that is too long for chance stands anywhere in the text with this key."""
        return any(key[at : at + size] in own for size, own in self._keys.items() for at in range(len(key) - size + 1))


_NO_NAMES = NamesOnList()


def spaced(label: str) -> str:
    """A heading or a key as words: "rarity Points" for rarityPoints."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label)


def place_of(label: str) -> Place:
    """How strictly the cells under this heading or key are read."""
    keys = [name_key(label), *map(name_key, re.split(r"\W+", spaced(label)))]
    return Place.ON_A_CARD if words("labels", "harmless").isdisjoint(keys) else Place.DETAIL


def concern(
    text: str, place: Place, names: CardNames, on_the_list: NamesOnList = _NO_NAMES, total: int = 0
) -> str | None:
    """Why unused `text` could matter to the verdict. None if it is harmless.

    `on_the_list` has the deck's names, and `total` is its size, which a sentence may well mention.
    """
    parts = names.vocabulary.scan(text)
    is_loose = place in (Place.DETAIL, Place.PERSON)
    if text.endswith(TO_CHECK):
        return "It is marked to be checked."
    if _names_a_card(text, parts, place, names, on_the_list):
        return "It names a card."
    has_a_print = any(_is_a_print(first, second, names) for first, second in pairwise(parts))
    if has_a_print and (not is_loose or holds(parts, Kind.NAME)):
        return "It gives a set and a number."
    if place is Place.PERSON:  # Gold may be a surname, but not in brackets
        parts = names.vocabulary.scan(text.partition("(")[2])
    if holds(parts, Kind.RARITY):
        return "It gives a rarity."
    if holds(parts, Kind.PROXY):
        return _NOT_ALLOWED
    if is_loose:
        return None
    if any(part.is_a(Kind.LANGUAGE) and part.value != "en" for part in parts) or _FLAG.search(text):
        return "It gives a language."
    is_apart = place is Place.OVER_CARDS and holds(parts, Kind.APART)
    adds_some = holds(parts, Kind.ZONE, Kind.CARDS) and any(part.text.lower() == "plus" for part in parts)
    if (
        holds(parts, Kind.CHANGE, Kind.SIDE)
        or is_apart
        or adds_some
        or (place is Place.ON_A_CARD and _takes_its_card_back(text, parts))
    ):
        return _MAY_CHANGE
    counts = [
        part for part in parts if part.may_be_a_count and (place is not Place.TITLE or not part.is_a(Kind.NUMBER_WORD))
    ]
    if any(part.number != total or place is Place.ON_A_CARD for part in counts):
        return "It holds a number that may be a count."
    is_strange = any(
        part.is_a(Kind.WORD, Kind.FINISH, Kind.LOOK, Kind.TURN) and not part.is_a(Kind.GROUP) for part in parts
    )
    if place is Place.OVER_CARDS and is_strange and not holds(parts, Kind.GREETING):
        return "It may be a heading that says something of the cards below it."
    return None


def concern_of_label(label: str, text: str, place: Place, names: CardNames) -> str | None:
    """Why a key or a heading could make its value matter: "hasProxies", "extraEnergy"."""
    parts = names.vocabulary.scan(spaced(label))
    if key_of(text) in words("labels", "no") or place_of(label) is Place.DETAIL:
        return None
    if holds(parts, Kind.PROXY):
        return _NOT_ALLOWED
    is_about_cards = place is Place.ON_A_CARD or holds(parts, Kind.ZONE, Kind.CARDS)
    return _MAY_CHANGE if holds(parts, Kind.CHANGE) and is_about_cards else None


def takes_back(text: str, names: CardNames) -> bool:
    """Whether the words may take a card off the list."""
    words = [part for part in names.vocabulary.scan(text) if not part.is_a(Kind.NAME)]
    return holds(words, Kind.CHANGE, Kind.TURN, Kind.APART) or bool(re.match(r"\s*[-−]\d", text))


def _takes_its_card_back(text: str, parts: Sequence[Part]) -> bool:
    is_a_turn = holds(parts, Kind.TURN) and are_all(parts, Kind.TURN, Kind.FILLER)
    return is_a_turn or holds(parts, Kind.DOUBT, Kind.APART, Kind.EACH) or bool(_DENIAL.search(text))


def _names_a_card(text: str, parts: Sequence[Part], place: Place, names: CardNames, on_the_list: NamesOnList) -> bool:
    is_changing, key = holds(parts, Kind.CHANGE), name_key(text)
    if not names.catalogue:
        is_meant = place in _STRICT or re.search(r"\d", text)
        return bool((is_meant and on_the_list.has_one_in(key)) or _COUNT_AND_CAPITALS.search(text))
    found = [name_key(part.text) for part in parts if part.is_a(Kind.NAME)]
    if any(own in key and own not in found for own in names.irregular_keys):
        return True
    for at, part in enumerate(parts):
        if not part.is_a(Kind.NAME):
            continue
        near = [
            other for other in (*parts[max(at - 2, 0) : at], *parts[at + 1 : at + 3]) if not other.is_a(Kind.FILLER)
        ]
        if is_changing or any(other.may_be_a_count for other in near):
            return True
        if place in (Place.DETAIL, Place.PERSON):
            continue
        is_turned = any(other is not part and other.is_a(Kind.TURN) for other in parts)
        is_turned = is_turned or text[: part.start].lower().endswith(("and a ", "and an "))
        has_a_surname = any(own.kinds == {Kind.WORD} and own.text.istitle() for own in parts[1:2]) and len(parts) == 2
        if has_a_surname and place is not Place.ON_A_CARD and names.is_a_person(part.text):
            continue  # "Dana Smith" is a player, though Dana is a card
        if part.is_a(Kind.EVERYDAY):  # "Hi judge", but not "# Judge" or "plus Judge"
            is_all = len(parts) == 1 and name_key(part.text) in names.catalogue.english_index
            is_plain = not is_turned and not (is_all and (place is not Place.TITLE or not _is_on(part, on_the_list)))
        else:
            is_plain = place in (Place.TITLE, Place.OVER_CARDS) and not is_turned and _is_on(part, on_the_list)
        if not is_plain:
            return True
    return place in _STRICT and _holds_a_misspelt_name(parts, names)


def _is_on(name: Part, on_the_list: NamesOnList) -> bool:
    return any(spelling.is_short_for(name.text, own) for own in on_the_list.names)


def _holds_a_misspelt_name(parts: Sequence[Part], names: CardNames) -> bool:
    runs = (parts[at : at + size] for size in (1, 2, 3) for at in range(len(parts) - size + 1))
    texts = (" ".join(part.text for part in run) for run in runs if holds(run, Kind.WORD) and not holds(run, Kind.NAME))
    return any(len(name_key(text)) >= SHORTEST_MISSPELT_NAME and names.speller.clear_typo(text) for text in texts)


def _is_a_print(first: Part, second: Part, names: CardNames) -> bool:
    """Whether they are a set and a number in it. Most codes are words too, so a code must be in capitals."""
    code, number = (first, second) if first.is_a(Kind.SET) else (second, first)
    if not (code.is_a(Kind.SET) and number.is_a(Kind.NUMBER)) or (code.text.isalpha() and code.text.islower()):
        return False
    return any(names.catalogue.at(item.code, str(number.number)) for item in names.catalogue.sets_called(code.text))
