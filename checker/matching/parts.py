"""Cut a line into named parts: card names, sets, numbers, and the words that `words.toml` knows."""

import re
import tomllib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, cached_property, lru_cache
from pathlib import Path

from card_db import Catalogue
from card_db.names import name_key
from checker.model import Game
from checker.model.languages import LANGUAGE_KEYS, language_code

LONGEST_PHRASE = 12  # words
LARGEST_COUNT = 99  # a larger number in a sentence is not taken for a count


class Kind(IntEnum):
    """What a part can be. One part may be several: "Mew" is a card and a set. `words.toml` has examples of most."""

    WORD = auto()  # one that we do not know
    NAME = auto()
    SET = auto()
    RARITY = auto()  # one that this game counts
    LANGUAGE = auto()
    ZONE = auto()
    NUMBER = auto()
    NUMBER_WORD = auto()
    COUNT = auto()  # a number that can only be a count: "x4", "4 copies"
    FACT = auto()  # a number that is no count: a date, a time, an age, a price
    LINK = auto()
    FINISH = auto()
    LOOK = auto()
    FILLER = auto()
    CHANGE = auto()
    TURN = auto()
    DOUBT = auto()
    PROXY = auto()
    SIDE = auto()
    APART = auto()
    MAIN = auto()
    TOTAL = auto()
    CARDS = auto()
    COPIES = auto()
    EACH = auto()
    POINTS = auto()
    GROUP = auto()
    GRADER = auto()
    GRADE = auto()
    GREETING = auto()
    TITLE = auto()
    BEFORE_A_FACT = auto()
    AFTER_A_FACT = auto()
    EVERYDAY = auto()


WARNINGS = (Kind.PROXY, Kind.CHANGE, Kind.DOUBT, Kind.SIDE, Kind.APART)  # beside a card, each is a question
_ALONE = {kind: frozenset({kind}) for kind in Kind}  # shared, since a set is larger than the part that has it


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a line. `number` is the one that it holds, and `value` its rarity, language, zone or grader."""

    kinds: frozenset[Kind]
    text: str
    start: int
    end: int
    number: int | None = None
    value: str = ""

    def is_a(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def may_be_a_count(self) -> bool:
        is_bare = Kind.NUMBER in self.kinds and self.text.isdecimal() and (self.number or 0) <= LARGEST_COUNT
        return is_bare or self.is_a(Kind.COUNT, Kind.NUMBER_WORD)


_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
DATE = (
    r"\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)"
    rf"|\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH},? \d{{4}}|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}"
)
_TOKEN = re.compile(
    rf"""(?P<LINK> (?:https?://|www\.)[^\s>)\]]+ | (?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+ )
       | (?P<FACT> (?: {DATE.replace(" ", "[ ]")} | \d\d?\.?[ ](?:de[ ])?[^\W\d]{{3,9}}[ ](?:de[ ])?20\d\d
                     | \d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)? | \d\d?(?:am|pm|st|nd|rd|th|yo) | \d+hp | v\d[\d.]*
                     | [$€£]\s?\d+(?:[.,]\d+)? | \d+(?:[.,]\d+)?\s?[$€£%] | \d+\.\d+
                     | \+?\(?\d{{3,}}\)?[ -]\d{{3,}}[ -]\d{{3,}} ) (?![^\W_]) )
       | (?P<COUNT> (?: (?:(?<![^\W\d])x|[×*])\s?\d{{1,3}} | \d{{1,3}}\s?[x×](?!\s?\d{{1,3}}\b) ) (?![^\W_]|/) )
       | (?P<NUMBER> \#?\d+(?:\s?/\s?\d+)? (?=$|[\W_]|x\d|rp\b|pts?\b) )
       | (?P<WORD> (?:psa|cgc|bgs|sgc)(?=\d) | [^\W_]+(?:['’][^\W_]+)*[♀♂]? | [♀♂◇☆★] | -> | => | [→+?&=] )""",
    re.IGNORECASE | re.VERBOSE,
)
_BREAK = re.compile(r"[,;\t|()\[\]]")  # only a name can run across one of these


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def key_of(text: str) -> str:
    """As `name_key`, but a sign such as "+" is its own key."""
    return name_key(text) or text.strip()


@cache
def words(table: str, entry: str) -> frozenset[str]:
    """The keys of the phrases in one entry of `words.toml`."""
    return frozenset(map(key_of, _table()[table][entry].split(",")))


@cache
def number_words() -> dict[str, int]:
    """The number for each key, from "one" to "sixty"."""
    numbers = {key: int(number) for number in _table()["counts"] for key in words("counts", number)}
    tens, units = ("twenty", "thirty", "forty", "fifty"), "one two three four five six seven eight nine".split()  # noqa: SIM905
    return numbers | {ten + unit: numbers[ten] + numbers[unit] for ten in tens for unit in units}


@cache
def _shared_kinds() -> dict[str, frozenset[Kind]]:
    kinds: dict[str, frozenset[Kind]] = defaultdict(frozenset)
    for entry in _table()["kinds"]:
        for key in words("kinds", entry):
            kinds[key] |= {Kind[entry.upper()]}
    return dict(kinds) | dict.fromkeys(number_words(), frozenset({Kind.NUMBER_WORD}))


class Vocabulary:
    """The words of one game. `scan(text)` gives a line's parts, taking the longest known phrase at each place."""

    def __init__(
        self,
        game: Game,
        catalogue: Catalogue,
        is_a_name: Callable[[str], bool],
        is_a_set: Callable[[str], bool],
        keys: Iterable[str],
    ) -> None:
        """`is_a_name` says whether a key is that of a card's name. `keys` pass either test; plurals are left out."""
        self.game, self.catalogue, self.is_a_name, self.is_a_set = game, catalogue, is_a_name, is_a_set
        self.scan: Callable[[str], tuple[Part, ...]] = lru_cache(maxsize=20_000)(self._scan)
        self.kinds, self.values = dict(_shared_kinds()), dict[str, str]()
        if not game.rarities:
            self._learn(Kind.FINISH, ((key, "") for key in words("kinds", "look")))
        self._learn(Kind.FINISH, ((name_key(text), "") for text in game.harmless))
        self._learn(Kind.TITLE, ((name_key(text), "") for text in (game.name, *game.divisions)))
        for kind, table in ((Kind.ZONE, game.zone_of_heading), (Kind.RARITY, game.rarity_of_spelling)):
            forms = [(form, value) for key, value in table.items() for form in (f"{key}s", key.removesuffix("s"))]
            self._learn(kind, [*forms, *table.items()])
        self._phrases = sorted([*keys, *self.kinds, *LANGUAGE_KEYS])

    def _learn(self, kind: Kind, phrases: Iterable[tuple[str, str]]) -> None:
        for key, value in phrases:
            self.kinds[key] = self.kinds.get(key, frozenset()) | {kind}
            if value:
                self.values[key] = value

    def _scan(self, text: str) -> tuple[Part, ...]:
        tokens = list(_TOKEN.finditer(text))
        keys = [key_of(token[0]) for token in tokens]
        parts, at = [], 0
        while at < len(tokens):
            part, size = self._longest(text, tokens[at : at + LONGEST_PHRASE], keys[at : at + LONGEST_PHRASE])
            parts.append(part)
            at += size
        return tuple(_with_numbers_explained(parts, text))

    def _longest(self, text: str, tokens: Sequence[re.Match[str]], keys: Sequence[str]) -> tuple[Part, int]:
        """The longest phrase that begins with the first token, and how many tokens it takes."""
        first = tokens[0]
        best, size, key = _unknown(first), 1, ""
        for at, token in enumerate(tokens):
            if at and not self._may_grow(key):
                break
            is_parted = at and _BREAK.search(text, tokens[at - 1].end(), token.start())
            if token.lastgroup in ("LINK", "COUNT") or (is_parted and not self._goes_on(key + keys[at])):
                break
            if at and keys[at] == "&":  # a name's key has nothing in its place
                continue
            key += keys[at]
            if token.lastgroup == "NUMBER" and not (at and (key in self.kinds or self._ends_in(key, token[0]))):
                continue  # "Porygon 2" is two of Porygon, and "151" is a number before it is a set
            if part := self._phrase(key, text[first.start() : token.end()], first.start()):
                best, size = part, at + 1
        return best, size

    def _may_grow(self, key: str) -> bool:
        """Whether more words could make it a phrase. A plural may be under way, and a language ignores signs."""
        return _begins_one(key.rstrip("ie"), self._phrases) or (
            not key.isalnum() and _begins_one(name_key(key), self._phrases)
        )

    def _goes_on(self, key: str) -> bool:
        """Whether some name with a comma in it begins so."""
        return _begins_one(key, self._keys_with_commas)

    @cached_property
    def _keys_with_commas(self) -> list[str]:
        return sorted(name_key(name) for name in self.catalogue.records if "," in name)

    def _ends_in(self, key: str, number: str) -> bool:
        return any(name.endswith(f" {number}") for name in self.catalogue.english_index.get(key, ()))

    def _phrase(self, key: str, text: str, start: int) -> Part | None:
        kinds, value = self.kinds.get(key, frozenset()), self.values.get(key, "")
        if self.is_a_name(key):
            kinds |= {Kind.NAME}
        if self.is_a_set(key):
            kinds |= {Kind.SET}
        # A short code is a language only in capitals, since "it" and "de" are words.
        if (len(key) > 3 or text.isupper() or key in ("en", "jp")) and key != "id" and (code := language_code(key)):
            kinds, value = kinds | {Kind.LANGUAGE}, code
        if Kind.GRADER in kinds:
            value = "BGS" if key == "beckett" else key.upper()
        return Part(kinds, text, start, start + len(text), number_words().get(key), value) if kinds else None


def _begins_one(start: str, in_order: Sequence[str]) -> bool:
    at = bisect_left(in_order, start)
    return at < len(in_order) and in_order[at].startswith(start)


def _unknown(token: re.Match[str]) -> Part:
    kind = Kind[token.lastgroup or "WORD"]
    digits = re.search(r"\d{1,12}", token[0]) if kind in (Kind.NUMBER, Kind.COUNT) else None
    return Part(_ALONE[kind], token[0], token.start(), token.end(), int(digits[0]) if digits else None)


def _with_numbers_explained(parts: Sequence[Part], text: str) -> list[Part]:
    """The parts, with each number joined to the word that explains it: "age 12", "4 copies", "PSA 10", "3 RP"."""
    joined: list[Part] = []
    for at, part in enumerate(parts):
        before_a_name = (
            at + 1 < len(parts)
            and parts[at + 1].is_a(Kind.NAME)
            and text[part.end : parts[at + 1].start].rstrip('"“') == " "
        )
        before = joined[-1] if joined else None
        is_near = before and not _BREAK.search(text, before.end, part.start)
        if before and is_near and (kind := _kind_together(before, part, before_a_name)):
            number = part.number if before.number is None else before.number
            joined[-1] = Part(
                frozenset({kind}), text[before.start : part.end], before.start, part.end, number, before.value
            )
        else:
            joined.append(part)
    return joined


def _kind_together(first: Part, second: Part, before_a_name: bool) -> Kind | None:
    if first.is_a(Kind.GRADER) and second.is_a(Kind.NUMBER, Kind.FACT, Kind.GRADE) and not re.search(r"\d", first.text):
        return Kind.GRADER
    if first.is_a(Kind.GRADE) and second.is_a(Kind.NUMBER) and first.number is None and not before_a_name:
        return Kind.GRADE
    if first.is_a(Kind.NUMBER, Kind.NUMBER_WORD, Kind.COUNT) and (first.may_be_a_count or not second.is_a(Kind.COPIES)):
        units = {Kind.COPIES: Kind.COUNT, Kind.POINTS: Kind.POINTS, Kind.AFTER_A_FACT: Kind.FACT}
        return next((kind for unit, kind in units.items() if second.is_a(unit) and second.number is None), None)
    if second.is_a(Kind.NUMBER, Kind.NUMBER_WORD) and first.number is None and not before_a_name:
        if first.is_a(Kind.BEFORE_A_FACT) and first.text != "V":  # a capital V ends many a card's name
            return Kind.FACT
        return Kind.POINTS if first.is_a(Kind.POINTS) else Kind.COUNT if first.is_a(Kind.COPIES) else None
    return None


def without(text: str, parts: Iterable[Part]) -> str:
    """The text with these of its parts taken out."""
    for part in sorted(parts, key=lambda part: -part.start):
        text = f"{text[: part.start]} {text[part.end :]}"
    return " ".join(text.split()).strip(" :-–—")


def places_in(spans: Iterable[tuple[int, int]]) -> set[int]:
    """The index of each character that these starts and ends enclose."""
    return {at for start, end in spans for at in range(start, end)}


def holds(parts: Iterable[Part], *kinds: Kind) -> bool:
    """Whether some part is of one of these kinds."""
    return any(not part.kinds.isdisjoint(kinds) for part in parts)


def are_all(parts: Iterable[Part], *kinds: Kind) -> bool:
    return all(part.is_a(*kinds) for part in parts)
