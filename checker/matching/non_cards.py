"""Lines that are no cards: player details, titles, greetings and the furniture of a page."""

import re
from collections.abc import Sequence

from card_db.names import name_key
from checker.matching.parts import DATE, Kind, Part, are_all, holds
from checker.model import Player, birth_year

_LABELS = {
    "id": r"spieler-?id|(player|pop|pok[eé]mon|play!? pok[eé]mon)\s*[il1]d|player (number|no\.?)|id",
    "birth_year": r"date of birth(\s*\([^)]*\))?|birth ?(date|day|year)|year of birth|dob|born",
    "division": r"(age )?division(\s*\([^)]*\))?|age group",
    "format": r"format(\s*\([^)]*\))?",
    "title": r"deck ?name|deck|archetype|title",
    "note": r"notes?|comments?|p\.?s\.?",
    "event": r"event|tournament(\s*id)?|date|e-?mail|store|table|country|author|game|age|phone|city|team"
    r"|parent|guardian|location|venue|from|to|subject|sent|record|seat|round",
    "name": r"player'?s? ?name|full name|player|name|nom|joueur|spieler|nombre|jugador|nome",
}
_ANY_LABEL = "|".join(f"(?P<{field}>{pattern})" for field, pattern in _LABELS.items())
_LABEL = re.compile(rf"(?:^|(?<=[\s,;|]))(?:{_ANY_LABEL})(?:\s*#?\s*[:=\t]|\s+[-–—]\s|\s*#(?=\s*\d))", re.IGNORECASE)
_BARE_LABEL = re.compile(rf"(?:{_ANY_LABEL})[\s,;.]+(?=\S)", re.IGNORECASE)
_COLUMN_WORDS = re.compile(
    r"(qty|quantity|count|amount|copies|cards?|name|character|set|code|number|no|coll|collector|reg|mark|rarity|rp"
    r"|type){2,}"
)


_DATE = re.compile(rf"(?<!\d)(?:{DATE})", re.IGNORECASE)
_FURNITURE = re.compile(r"(?i)\d{1,3}[.)][\s_]*|```\w*|page \d+( ?(of|/) ?\d+)?|\d ?/ ?\d|none|n/a")
_OF_THE_PLAYER = ("name", "id", "birth_year", "division", "format")
_NO_PART_OF_A_CARD = (Kind.FACT, Kind.LINK, Kind.FILLER, Kind.TITLE, Kind.GREETING, Kind.BEFORE_A_FACT)


def is_furniture(text: str) -> bool:
    """Whether it is a rule, a page number, an empty numbered row or column names."""
    key = name_key(text)
    return bool(not key or _FURNITURE.fullmatch(text) or _COLUMN_WORDS.fullmatch(key))


def is_a_legend(parts: Sequence[Part]) -> bool:
    """Whether it only explains letters or points: "R = Rare, E = Epic, S = Spectacular"."""
    explained = sum(part.text == "=" for part in parts)
    return min(explained, sum(part.is_a(Kind.RARITY) for part in parts)) >= 3 and not holds(parts, Kind.NAME)


def is_only_facts(parts: Sequence[Part]) -> bool:
    """Whether every word is known and is no part of a card's line: "Table 4", "Juniors", a date or an address."""
    return are_all(parts, *_NO_PART_OF_A_CARD) and not are_all(parts, Kind.FILLER) and not holds(parts, Kind.NAME)


def is_title(parts: Sequence[Part]) -> bool:
    """Whether it reads like the title of a list."""
    return holds(parts, Kind.TITLE, Kind.MAIN, Kind.FACT, Kind.LINK)


def is_chat(parts: Sequence[Part]) -> bool:
    """Whether it reads like a message around a pasted list."""
    return holds(parts, Kind.GREETING) or any(name_key(part.text) in ("my", "is", "this", "heres") for part in parts)


def without_birth_date(text: str) -> str:
    """The text with only the year of each date, since no more of a birth date is kept."""
    return _DATE.sub(lambda date: str(birth_year(date[0]) or "…"), text)


def details(text: str, bare_labels: bool = False) -> dict[str, str]:
    """The values on a line such as "Name: Ash, ID: 123", by what their labels stand for. Any other line has none.

    With `bare_labels`, a label needs no colon.
    """
    text = text.strip(" *_#/").replace("**", "")
    labels = list(_LABEL.finditer(text))
    if bare_labels and not (labels and labels[0].start() == 0) and (bare := _BARE_LABEL.match(text)):
        labels = [bare, *(label for label in labels if label.start() >= bare.end())]
    if not labels or labels[0].start() > 0:
        return {}
    ends = [*(later.start() for later in labels[1:]), None]
    values = [
        " ".join(text[label.end() : end].strip(" \t_,;|:").split()) for label, end in zip(labels, ends, strict=True)
    ]
    return {label.lastgroup or "": value for label, value in reversed(list(zip(labels, values, strict=True)))}


def with_details(player: Player, given: dict[str, str]) -> Player:
    """The player with what these `details` add."""
    for detail in _OF_THE_PLAYER:
        player = player.with_detail(detail, given[detail]) if detail in given else player
    return player
