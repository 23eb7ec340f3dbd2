"""The one step that all unused writing goes through. It is known to be harmless, or it becomes a question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from card_db.names import name_key
from checker.matching import non_cards, spelling
from checker.matching.card_names import CardNames
from checker.matching.parts import Kind, Part, are_all, holds, key_of, words
from checker.model import TO_CHECK, Entry, Line, listed

SHORTEST_MISSPELT_NAME = 7  # letters; many an ordinary word is one slip from a shorter name
VALUES_SHOWN = 3
_MAY_CHANGE, _NOT_ALLOWED = "It may change the list.", "It may speak of cards that are not allowed."
_DENIAL = re.compile(r"(?i)[❌❎✗✘✖🚫⛔❓❔]|\b(not|out|nicht|pas)\b|n['’]t\b")
_FLAG = re.compile("[🇦-🇿]")
_COUNT_AND_CAPITALS = re.compile(r"(?<![\w/.:])\d\d?x? [A-Z][a-z]+ [A-Z][a-z]|[A-Z][a-z]+ [x×]\d")


class Place(Enum):
    """Where writing stands, which decides how much it takes to make it a question."""

    ON_A_CARD = auto()  # in brackets, a comment or a cell on a card's line
    ALONE = auto()  # on a line of its own
    OVER_CARDS = auto()  # where a heading would stand, which may put the cards below it outside the deck
    TITLE = auto()  # where a deck is often named after its cards
    DETAIL = auto()  # after a label such as "Event" or "Price"
    PERSON = auto()  # the player's name, which may be any word


_STRICT = (Place.ON_A_CARD, Place.ALONE, Place.OVER_CARDS)


@dataclass(frozen=True)
class Aside:
    """Writing that no entry or heading used."""

    text: str
    place: Place = Place.ON_A_CARD
    label: str = ""  # of its column
    why: str | None = None  # set by a step that knows already that it must be asked about
    amends: bool = False


def spaced(label: str) -> str:
    """A heading or a key as words: "rarity Points" for rarityPoints."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label)


def place_of(label: str) -> Place:
    """How strictly the cells under this heading or key are read."""
    keys = [name_key(label), *map(name_key, re.split(r"\W+", spaced(label)))]
    return Place.ON_A_CARD if words("labels", "harmless").isdisjoint(keys) else Place.DETAIL


class Ledger:
    """Collects what is set aside while a list is read, and settles it once the entries are known."""

    def __init__(self, names: CardNames) -> None:
        self.names = names
        self.asides: list[tuple[Line, Aside | None, Aside]] = []
        self.unread_lines: list[Line] = []
        self.left_out: dict[str, list[Line]] = {}

    def line(self, line: Line, place: Place = Place.ALONE, why: str | None = None, amends: bool = False) -> None:
        """Set a whole line aside."""
        self.asides.append((line, None, Aside(line.written, place, why=why, amends=amends)))

    def parts_of(self, line: Line, asides: Iterable[Aside]) -> None:
        """Set aside what the line holds beyond its card or its heading."""
        self.asides += [(line, aside, aside) for aside in asides]

    def over_cards(self, line: Line) -> None:
        """Say that cards follow the line that was last set aside whole."""
        at = max(at for at, (own, part, _) in enumerate(self.asides) if own is line and not part)
        self.asides[at] = (line, None, replace(self.asides[at][2], place=Place.OVER_CARDS))

    def unread(self, line: Line) -> None:
        """Ask about writing in a picture that could not be read."""
        self.unread_lines.append(line)

    def uncounted(self, line: Line, where: str) -> None:
        """Ask about a card that is not counted because of `where` it is, such as "struck out"."""
        self.left_out.setdefault(where, []).append(line)

    def settle(self, entries: Sequence[Entry]) -> tuple[list[Line], list[Line]]:
        """The questions, and the harmless rest. A column, or a remark that many lines repeat, is asked about once."""
        questions, harmless = list(self.unread_lines), list[Line]()
        for where, lines in self.left_out.items():
            text = "; ".join(line.written for line in lines[:VALUES_SHOWN]) + ("; …" if lines[VALUES_SHOWN:] else "")
            questions.append(Line(text, why=f"It was not counted, for this reason: {where}."))
        alike: dict[tuple[str, str | None], list[tuple[Line, Aside]]] = {}
        on_the_list = [entry.name for entry in entries if entry.name and entry.card.name_sure]
        total = sum(entry.count for entry in entries)
        for line, part, aside in self.asides:
            aside = _judged(aside, self.names, on_the_list, total)
            if part:
                alike.setdefault((aside.label or aside.text, aside.why), []).append((line, aside))
            else:
                text = (
                    non_cards.without_birth_date(line.text)
                    if aside.place is not Place.ALONE or aside.why
                    else line.text
                )
                (questions if aside.why else harmless).append(
                    replace(line, text=text, why=aside.why, amends=aside.amends)
                )
        for group in alike.values():
            if _may_sort_the_cards(group, len(entries)):
                why = "It may say which cards are in the deck."
                group = [(line, replace(aside, why=why, amends=True)) for line, aside in group]
            merged = _as_one_line(group)
            (questions if merged.why else harmless).append(merged)
        return questions, harmless


def _may_sort_the_cards(group: Sequence[tuple[Line, Aside]], entries: int) -> bool:
    """Whether these are the cells of a column such as "Status", and do not say the same of every card."""
    line, first = group[0]
    is_uneven = len(group) < entries or any(aside.text != first.text for _, aside in group)
    return bool(line.text) and not first.why and name_key(first.label) in words("labels", "sorting") and is_uneven


def _as_one_line(group: Sequence[tuple[Line, Aside]]) -> Line:
    line, first = group[0]
    values = list(dict.fromkeys(aside.text for _, aside in group))
    shown = len(values) if first.why else VALUES_SHOWN
    text = ", ".join(values[:shown]) + (", …" if values[shown:] else "")
    text = non_cards.without_birth_date(f"{first.label}: {text}" if first.label else text)
    if not first.why:
        return Line(text)
    beside = [f"“{own.written}”" for own, _ in group if own.written]
    more = [f"{len(beside) - VALUES_SHOWN} more"] if beside[VALUES_SHOWN:] else []
    where = f" It stands on {listed([*beside[:VALUES_SHOWN], *more])}." if beside else ""
    amends = any(aside.amends for _, aside in group)
    return Line(text, box=line.box, picture=line.picture, why=first.why + where, amends=amends)


def _judged(aside: Aside, names: CardNames, on_the_list: Sequence[str], total: int) -> Aside:
    """The aside, with the reason to ask about it if there is one."""
    why = aside.why or concern(aside.text, aside.place, names, on_the_list, total)
    if not why and aside.label:  # the heading may be the card, and the cell its count
        why = concern(f"{aside.label} {aside.text}", Place.PERSON, names, on_the_list) or _concern_of_label(
            aside, names
        )
    if not why:
        return aside
    is_known = aside.why or are_all(names.vocabulary.scan(aside.text), Kind.PROXY, Kind.LANGUAGE)
    may_change_its_card = aside.place is Place.OVER_CARDS or (aside.place is Place.ON_A_CARD and not is_known)
    return replace(aside, why=why, amends=aside.amends or may_change_its_card or takes_back(aside.text, names))


def _concern_of_label(aside: Aside, names: CardNames) -> str | None:
    """Why a key or a heading could make its value matter: "hasProxies", "extraEnergy"."""
    parts = names.vocabulary.scan(spaced(aside.label))
    if key_of(aside.text) in words("labels", "no") or place_of(aside.label) is Place.DETAIL:
        return None
    if holds(parts, Kind.PROXY):
        return _NOT_ALLOWED
    is_about_cards = aside.place is Place.ON_A_CARD or holds(parts, Kind.ZONE, Kind.CARDS)
    return _MAY_CHANGE if holds(parts, Kind.CHANGE) and is_about_cards else None


def takes_back(text: str, names: CardNames) -> bool:
    """Whether the words may take a card off the list."""
    words = [part for part in names.vocabulary.scan(text) if not part.is_a(Kind.NAME)]
    return holds(words, Kind.CHANGE, Kind.TURN, Kind.APART) or bool(re.match(r"\s*[-−]\d", text))


def concern(text: str, place: Place, names: CardNames, on_the_list: Sequence[str] = (), total: int = 0) -> str | None:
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
    if (
        holds(parts, Kind.CHANGE, Kind.SIDE)
        or is_apart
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


def _takes_its_card_back(text: str, parts: Sequence[Part]) -> bool:
    is_a_turn = holds(parts, Kind.TURN) and are_all(parts, Kind.TURN, Kind.FILLER)
    return is_a_turn or holds(parts, Kind.DOUBT, Kind.APART, Kind.EACH) or bool(_DENIAL.search(text))


def _names_a_card(text: str, parts: Sequence[Part], place: Place, names: CardNames, on_the_list: Sequence[str]) -> bool:
    is_changing, key = holds(parts, Kind.CHANGE), name_key(text)
    if not names.catalogue:
        is_named = any(len(name) > spelling.LETTERS_FOR_ONE_SLIP and name_key(name) in key for name in on_the_list)
        is_meant = place in _STRICT or re.search(r"\d", text)
        return bool((is_named and is_meant) or _COUNT_AND_CAPITALS.search(text))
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
            continue  # Dana Smith
        if part.is_a(Kind.EVERYDAY):  # "Hi judge", but not "# Judge" or "plus Judge"
            is_all = len(parts) == 1 and name_key(part.text) in names.catalogue.english_index
            is_plain = not is_turned and not (is_all and (place is not Place.TITLE or not _is_on(part, on_the_list)))
        else:
            is_plain = place in (Place.TITLE, Place.OVER_CARDS) and not is_turned and _is_on(part, on_the_list)
        if not is_plain:
            return True
    return place in _STRICT and _holds_a_misspelt_name(parts, names)


def _is_on(name: Part, on_the_list: Sequence[str]) -> bool:
    return any(spelling.is_short_for(name.text, own) for own in on_the_list)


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
