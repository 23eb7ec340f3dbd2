"""The ways to cut a Pokémon line into a name, a set and a number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from card_db import Catalogue
from card_db.names import name_key
from card_db.pokemon.naming import ENERGY_TYPES, SYMBOLS
from checker.model import CardFields, Entry
from checker.model.languages import language_code

MAX_PRINT_WORDS = 8
_SYMBOL = re.compile(r"[{\[]([GRWLPFDMYCN])[}\]]", re.IGNORECASE)
_LEVEL = re.compile(r"(?<=\s)lv\.?\s?\d+\b", re.IGNORECASE)  # printed after the name on older cards, and no part of it
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NUMBER = re.compile(r"#?(?:no\.?)?([a-z]{0,4}\d{1,4}[a-z]?)(?:/[a-z]{0,2}(\d{1,3}))?", re.IGNORECASE)
_LETTER_NUMBER = re.compile(r"[a-z!?]|one|two|three|four", re.IGNORECASE)
_CODE = re.compile(r"[a-z0-9]{2,5}(-[a-z]{1,4})?", re.IGNORECASE)
_PROMO_PREFIX = re.compile(r"swsh|sm|bw|dp|hgss", re.IGNORECASE)
_SUBSET = re.compile(r"(.+?)[-: ](TG|GG|SV|RC|CC)", re.IGNORECASE)
# These stand where a set would, but name none: the sheet's NA, and the clients' own art and Energy.
_NO_SET = re.compile(r"na|(sv|swsh|sm|xy|bw|me)alt|(sv|swsh|sm|xy|bw|hs|me)?energy")
_BASIC_WORDS = re.compile(r"(?i)bas(ic|is|e|ica)|básica|de\b|[eé]nerg(y|ie|[ií]a)|[\s-]")


@dataclass(frozen=True)
class Split:
    """One way to read a line as a name, a set and a number."""

    name: str
    set: str = ""  # as written
    number: str = ""
    set_size: int = 0
    codes: tuple[str, ...] = ()  # the catalogue's sets that `set` may mean

    @property
    def print_text(self) -> str:
        return f"{self.set} {self.number}".strip()

    @property
    def unknown_set(self) -> bool:
        return bool(self.set) and not self.codes


def as_in_live(entry: Entry) -> str:
    """The card as Pokémon TCG Live writes it, where basic Energy has its type's letter."""
    letter = next((letter for letter, kind in ENERGY_TYPES.items() if entry.name == f"{kind} Energy"), None)
    if letter and entry.name and any("basic-energy" in card.classes for card in entry.card.cards):
        return entry.card.label.replace(entry.name, f"Basic {{{letter}}} Energy")
    return entry.card.label


def take_language(text: str) -> tuple[str, str | None]:
    """The text without a language in brackets at its end, and that language's code: `4 Iono PAL 185 [FR]`."""
    last = re.search(r"[(\[]([^()\[\]]+)[)\]]\s*$", text)
    code = language_code(last[1]) if last else None
    return (text[: last.start()].rstrip(), code) if last and code else (text, None)


def splits(text: str, catalogue: Catalogue) -> Iterator[Split]:
    """Every way to read a typed line, with the longest name first."""
    words = _words(text, catalogue)
    yield from _cuts(words, [], catalogue)
    # Some sites put the print first: 4 TWM 128 Dreepy.
    words = [*words[0].split("-"), *words[1:]] if words and re.fullmatch(r"[A-Z0-9]+-\d+", words[0]) else words
    is_long_enough = len(words) > 2 or (len(words) == 2 and words[0].isupper())  # capitals show a set with no name
    if is_long_enough and _NUMBER.fullmatch(words[1]) and catalogue.sets_called(words[0]):
        yield from _prints(_spell_out(" ".join(words[2:])), words[:2], catalogue)


def splits_of_fields(fields: CardFields, catalogue: Catalogue) -> Iterator[Split]:
    """The same for a card in cells. With no set in a cell of its own, the name's cell may hold it."""
    name, print_words = _words(fields.name, catalogue), _words(fields.set, catalogue) + _words(fields.number, catalogue)
    if not name_key("".join(print_words)):  # "?" stands for nothing
        yield from splits(fields.name, catalogue)
    elif fields.set:
        yield from _prints(_spell_out(" ".join(name)), print_words, catalogue)
    else:
        yield from _cuts(name, print_words, catalogue)


def _cuts(words: list[str], following: list[str], catalogue: Catalogue) -> Iterator[Split]:
    for cut in range(len(words), max(len(words) - MAX_PRINT_WORDS, 1) - 1, -1):
        yield from _prints(_spell_out(" ".join(words[:cut])), words[cut:] + following, catalogue)


def _words(text: str, catalogue: Catalogue) -> list[str]:
    def unbracket(found: re.Match[str]) -> str:
        inside = found[1]
        is_print = re.search(r"\d", inside) or catalogue.sets_called(inside) or _NO_SET.fullmatch(name_key(inside))
        return found[0] if len(inside) == 1 and not is_print else f" {inside} "

    text = re.sub(r"\{\*\}|<>", " ◇ ", text).replace("*", " ☆ ")
    text = _BRACKETS.sub(unbracket, _LEVEL.sub("", text))
    text = re.sub(r"(?:(?<!\s)\s+)?/\s*(?=[A-Za-z]{0,2}\d)", "/", text)
    return [word for word in re.split(r"[\s,;|]+", re.sub(r"(?i)\sno\. (?=\d)", " ", text)) if word.strip("-–—#:")]


def _spell_out(name: str) -> str:
    """The name with type symbols in words: Basic {R} Energy is Fire Energy, in any language of the client."""
    symbols = _SYMBOL.findall(name)
    if not symbols or name.lower().startswith("unown"):
        return name
    if len(symbols) == 1 and symbols[0].upper() in ENERGY_TYPES and not _BASIC_WORDS.sub("", _SYMBOL.sub("", name)):
        return f"{ENERGY_TYPES[symbols[0].upper()]} Energy"
    return _SYMBOL.sub(lambda symbol: SYMBOLS[symbol[1].upper()], name)


def _prints(name: str, words: list[str], catalogue: Catalogue) -> Iterator[Split]:
    """Every reading of the words after a name as a set, a number or both."""
    if not words:
        yield Split(name)
        return
    if len(words) > 1 and re.fullmatch("[D-Zd-z]", words[-1]) and (len(words) > 2 or name_key(words[0]) == "na"):
        # The official sheet's last column is the regulation mark.
        yield from (split for split in _prints(name, words[:-1], catalogue) if split.number or not split.set)
    *set_words, last = words
    if number := _NUMBER.fullmatch(last):
        yield from _in_set(name, " ".join(set_words), number[1], int(number[2] or 0), catalogue)
    elif set_words and _LETTER_NUMBER.fullmatch(last):
        yield from (split for split in _in_set(name, " ".join(set_words), last, 0, catalogue) if split.codes)
    yield from _in_set(name, " ".join(words), "", 0, catalogue)
    if set_words and (number := _NUMBER.fullmatch(words[0])):  # 130/167 TWM
        after = _in_set(name, " ".join(words[1:]), number[1], int(number[2] or 0), catalogue)
        yield from (split for split in after if split.codes)
    if len(words) > 2 and re.fullmatch("[D-J]", words[0]):  # the card shows its regulation mark before its set
        yield from (split for split in _prints(name, words[1:], catalogue) if split.codes and split.number)
    if len(words) > 1 and _PROMO_PREFIX.fullmatch(set_words[-1]) and last.isdecimal():  # SWSH 068
        yield from _in_set(name, " ".join(set_words[:-1]) or "PR", set_words[-1] + last, 0, catalogue)
    if not set_words:
        # One word for both: TWM128, TWM-128, base1-101.
        for joined in (re.fullmatch(r"(.+)[-_](\w+|[!?])", last), re.fullmatch(r"([A-Za-z-]{2,})(\d+[a-z]?)", last)):
            if joined and (_NUMBER.fullmatch(joined[2]) or _LETTER_NUMBER.fullmatch(joined[2])):
                yield from (split for split in _in_set(name, joined[1], joined[2], 0, catalogue) if split.codes)


def _in_set(name: str, written: str, number: str, size: int, catalogue: Catalogue) -> Iterator[Split]:
    sets = catalogue.sets_called(written)
    subset = _SUBSET.fullmatch(written)
    if not sets and subset and (sets := catalogue.sets_called(subset[1])):
        written, number = subset[1], subset[2].upper() + number if number[:1].isdigit() else number
    if sets or not written:
        yield Split(name, written, number, size, tuple(item.code for item in sets))
    elif _NO_SET.fullmatch(name_key(written)):
        if number or name_key(written) != "energy":  # in "Light Energy" it is part of the name
            yield Split(name)
    elif (number and _CODE.fullmatch(written)) or re.fullmatch(r"[A-Z0-9]{3}", written):
        yield Split(name, written, number, size)
