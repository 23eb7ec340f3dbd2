"""Lines that are no cards: headings, totals, player details and titles."""

import re
from dataclasses import dataclass

from card_db.names import name_key
from checker.model import Game, Player, birth_year

MAIN = "*"  # the zone of a heading that only says "Deck"
_DECORATION = " \t#*_=~`:.-–—[]/>"
_COUNTED_HEADING = re.compile(
    r"(?P<words>[^\d(\[]+?)[\s:=.,;–—-]*(?:[(\[]?\s*(?P<total>\d{1,3})\s*(?:/\s*\d+)?\s*(?:cards?|cartes|total)?[)\]]?)?",
    re.IGNORECASE,
)
_MAIN_HEADINGS = {"deck", "maindeck", "main", "mainboard", "decklist", "cards", "list", "battledeck"}
_TOTAL = re.compile(
    r"(grand|deck|card)?total(e|s)?(de|di|des)?(cards?|cartes|cartas|carte|count|rp|points|raritypoints)?"
    r"|karten(gesamt|insgesamt)|(gesamt|anzahl)(zahl)?(der)?(karten)?|cart(e|as)total(i|es)|cards?total|sum"
    r"|raritypoints|rp|decksize|cardcount"
)
_LABELS = {
    "id": r"(player|pop|pok[eé]mon|play!? pok[eé]mon)\s*[il1]d|player (number|no\.?)|id",
    "birth_year": r"date of birth(\s*\([^)]*\))?|birth ?(date|day|year)|year of birth|dob|born",
    "division": r"(age )?division(\s*\([^)]*\))?|age group",
    "format": r"format(\s*\([^)]*\))?",
    "": r"deck ?name|deck|event|tournament(\s*id)?|date|e-?mail|notes?|store|table|country|archetype|author|game",
    "name": r"player'?s? ?name|full name|player|name|nom|joueur|spieler|nombre|jugador|nome",
}
_ANY_LABEL = "|".join(f"(?P<{field or 'other'}>{pattern})" for field, pattern in _LABELS.items())
_LABEL = re.compile(rf"(?:^|(?<=[\s,;|]))(?:{_ANY_LABEL})(?:\s*#?\s*[:=\t]|\s+[-–—]\s|\s*#(?=\s*\d))", re.IGNORECASE)
_BARE_LABEL = re.compile(rf"(?:{_ANY_LABEL})[\s,;.]+(?=\S)", re.IGNORECASE)
_COLUMN_WORDS = re.compile(
    r"(qty|quantity|count|amount|copies|cards?|name|character|set|code|number|no|coll|collector|reg|mark|rarity|rp"
    r"|type){2,}"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?<!\d)(\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{2,4}}"
    rf"|\d{{1,2}}(st|nd|rd|th)? {_MONTH},? \d{{4}}|{_MONTH} \d+,? \d{{4}})",
    re.IGNORECASE,
)
_FURNITURE = re.compile(r"(?i)^(#(?!\s*\d)|//)|https?://|www\.|deck list generated|^page \d+( of \d+)?$|^\d+ ?/ ?\d+$")
_TITLE_WORDS = re.compile(
    r"(?i)\b(deck|decks|decklist|list|cup|tournament|league|event|regionals?|championships?|veefriends|place|round"
    r"|registration|export(ed)?|report)\b"
)
_CHAT_WORDS = re.compile(r"(?i)\b(thanks|thank you|thx|cheers|please|hi|hello|luck|my|is|this|sent from|regards)\b")


@dataclass(frozen=True)
class Heading:
    zone: str | None  # None for a total
    total: int | None = None


def heading(text: str, game: Game) -> Heading | None:
    """The heading or the total that this line is, if it is one."""
    bare = text.strip(_DECORATION)
    if total := re.fullmatch(r"(?i)[(\[]?(\d{1,3})\s*(/\s*\d+)?\s*(cards?( total)?|total( cards)?)[)\]]?", bare):
        return Heading(None, int(total[1]))
    found = _COUNTED_HEADING.fullmatch(bare)
    if not found:
        return None
    key, stated = name_key(found["words"]), int(found["total"]) if found["total"] else None
    if _TOTAL.fullmatch(key):
        return Heading(None, None if re.search("rp|points", key) else stated)
    zone = zone_called(found["words"], game)
    return Heading(zone, stated) if zone else None


def zone_called(text: str, game: Game) -> str | None:
    """The key of the zone that these words name, in the singular or the plural."""
    key = name_key(text)
    for form in (key, re.sub("cards?$", "", key), re.sub("^total", "", key)):
        for spelling in (form, form.removesuffix("s"), f"{form}s"):
            if spelling in game.zone_of_heading:
                return game.zone_of_heading[spelling]
    return MAIN if key in _MAIN_HEADINGS else None


def is_furniture(text: str) -> bool:
    """Whether it is a comment, a rule, an address, a page number, an empty numbered row or column names."""
    key = name_key(text)
    empty_row = re.fullmatch(r"\d{1,3}[.)][\s_]*|```\w*", text)
    return bool(not key or empty_row or _FURNITURE.search(text) or _COLUMN_WORDS.fullmatch(key))


def is_title(text: str) -> bool:
    """Whether it reads like the title of a list."""
    return bool(_TITLE_WORDS.search(text) or _DATE.search(text))


def without_birth_date(text: str) -> str:
    """The text with only the year of each date, since no more of a birth date is kept."""
    return _DATE.sub(lambda date: str(birth_year(date[0]) or "…"), text)


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def is_chat(text: str) -> bool:
    """Whether it reads like a message around a pasted list."""
    return bool(_CHAT_WORDS.search(text)) and not re.search(r"\d", text)


def with_details(player: Player, text: str, bare_labels: bool = False) -> Player | None:
    """The player with what this line adds, or None if it is no labelled line.

    With `bare_labels`, a label needs no colon.
    """
    text = text.strip(" *_#/").replace("**", "")
    labels = list(_LABEL.finditer(text))
    if bare_labels and not (labels and labels[0].start() == 0) and (bare := _BARE_LABEL.match(text)):
        labels = [bare, *(label for label in labels if label.start() >= bare.end())]
    if not labels or labels[0].start() > 0:
        return None
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), None], strict=True):
        value = " ".join(text[label.end() : end].strip(" \t_,;|:").split())
        if label.lastgroup and label.lastgroup != "other":
            player = player.with_detail(label.lastgroup, value)
    return player
