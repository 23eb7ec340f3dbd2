"""Compare players' names and IDs. Siblings' names differ in one word, so every word has to agree."""

import re
from itertools import permutations

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from card_db.names import name_key

SAME_WORD = 66  # similarity, of 100, that a word read from a picture needs to the roster's
_TYPO_LETTERS = 5  # in a shorter word, one other letter makes another name
_MOST_WORDS = 5  # every order of the words is tried
# Letters that Unicode does not take apart. Event files store keys, so a change here needs a migration.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ŧ": "t", "ŋ": "n"})
_MISREAD_LETTERS = str.maketrans("0158", "olsb")
# Each name with its short forms. Those that are just its beginning need no entry.
_SHORT_FORMS = """
    abigail abby; alexander sasha xander; alexandra sasha lexi sandra; andrew andy drew; anthony tony; barbara babs;
    benjamin benny; catherine cathy kate katie; charles charlie chuck; charlotte charlie lottie; christopher kit;
    daniel danny; david dave; deborah debbie; edward eddie ned ted teddy; eleanor ellie nora;
    elizabeth beth betty libby liz lizzie; francis frank; francisco paco pancho; frederick freddie; gabriel gabe;
    giuseppe beppe; henry hank harry; isabella bella izzy; jacob jake; james jamie jim jimmy; jennifer jenny;
    john jack johnny; jonathan jonny; jose pepe; joseph joe joey; katherine kate kathy katie; kenneth kenny;
    lawrence larry; margaret maggie meg peggy; matthew matty; michael mick mike mikey; nathan nate; nathaniel nate;
    nicholas nick nicky; oliver ollie; patricia patty trish; rebecca becca becky; richard dick rick ricky;
    robert bob bobby robbie; samuel sammy; stephen steve; susan sue susie; theodore ted teddy; thomas tom tommy;
    timothy timmy; victoria tori vicky; william bill billy liam willy; zachary zack zak
"""
_NICKNAMES = {frozenset((full, short)) for full, *forms in map(str.split, _SHORT_FORMS.split(";")) for short in forms}


def words_of(name: str | None) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    keys = map(name_key, re.split(r"[\s,_.+-]+", name or ""))
    return [key.translate(_PLAIN_LETTERS) for key in keys if key]


def may_be_one_name(name: str | None, other: str | None, misread: bool = False) -> bool:
    """Whether they differ only by order, initials, nicknames, words left out or a slip. `misread` forgives more."""
    fewer, more = sorted((words_of(name)[:_MOST_WORDS], words_of(other)[:_MOST_WORDS]), key=len)
    if not fewer:
        return False
    if "".join(fewer) == "".join(word[0] for word in more):
        return True
    if len(fewer) < len(more) and any(
        OSA.distance("".join(fewer), "".join(order)) <= misread for order in permutations(more)
    ):
        return True  # words that were run together
    return any(
        all(_may_be_one_word(word, twin, misread) for word, twin in zip(fewer, order, strict=True))
        for order in permutations(more, len(fewer))
    )


def _may_be_one_word(word: str, other: str, misread: bool) -> bool:
    short, long = sorted((word, other), key=len)
    # One more letter makes another name, as in Paul and Paula.
    if short == long or (long.startswith(short) and (len(short) == 1 or len(long) - len(short) > 1)):
        return True
    if frozenset((short, long)) in _NICKNAMES:
        return True
    if misread:
        return fuzz.ratio(short.translate(_MISREAD_LETTERS), long.translate(_MISREAD_LETTERS)) >= SAME_WORD
    # So does another first or last letter, as in Jason and Mason, or Mario and Maria.
    is_slip = (short[0], short[-1]) == (long[0], long[-1]) or sorted(short) == sorted(long)
    return is_slip and len(long) >= _TYPO_LETTERS and not long.isdigit() and OSA.distance(short, long) == 1


def person_key(name: str | None) -> str:
    """A key for comparing names: the same for "Ash Ketchum" and "KETCHUM, Ash"."""
    return " ".join(sorted(words_of(name)))


def id_key(player_id: str | None) -> str | None:
    """A key for comparing Player IDs, without punctuation or leading zeros."""
    return name_key(player_id or "").lstrip("0") or None
