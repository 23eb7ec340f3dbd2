"""Keys under which different spellings of a name or number are equal."""

import re
import unicodedata

_SYMBOLS = str.maketrans({"★": "☆", "♢": "◇", "◊": "◇", "⋄": "◇", "œ": "oe", "æ": "ae", "ø": "o", "ı": "i"})
_NOT_PART_OF_A_NAME = re.compile(r"[^\w♀♂◇☆]|_")
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


def name_key(text: str) -> str:
    """Drop case, accents, spaces and punctuation; keep the symbols that tell cards apart."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("™", "")).casefold().translate(_SYMBOLS)
    return _NOT_PART_OF_A_NAME.sub("", text.lower())


def number_key(number: str) -> str:
    """A collector number in upper case and without leading zeros: "TG5" for "tg05"."""
    return _LEADING_ZEROS.sub("", number.upper())
