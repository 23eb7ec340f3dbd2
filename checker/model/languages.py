"""Card languages, by code and by the names that people write."""

from card_db.names import name_key

_SPELLINGS = {
    "en": ("English", "eng"),
    "fr": ("French", "fra", "français"),
    "de": ("German", "ger", "deutsch"),
    "it": ("Italian", "ita", "italiano"),
    "es": ("Spanish", "spa", "español"),
    "pt": ("Portuguese", "português"),
    "ru": ("Russian", "rus"),
    "ja": ("Japanese", "jp", "jpn"),
    "ko": ("Korean", "kr", "kor"),
    "zh": ("Chinese", "cn"),
    "th": ("Thai",),
    "id": ("Indonesian",),
}
LANGUAGES = {code: spellings[0] for code, spellings in _SPELLINGS.items()}
_CODE_OF = {name_key(text): code for code, spellings in _SPELLINGS.items() for text in (code, *spellings)}
LANGUAGE_KEYS = tuple(_CODE_OF)


def language_code(text: str) -> str | None:
    """The code for a language as a person wrote it, such as "fr" for "Français"."""
    return _CODE_OF.get(name_key(text))
