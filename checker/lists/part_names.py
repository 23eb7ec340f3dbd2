"""Whether a sheet's name, a key or a heading stands for the deck or for a part of it.

Readers do not know the game, so they go by the words that all games use. Matching decides which zone a word means.
"""

import re
from functools import lru_cache

from card_db.names import name_key

_WHOLE = re.compile(r"(my|the)?(main(deck|board)?|deck(list)?|(deck)?cards|list|battledeck|entries|contents?|data)")
_OUTSIDE = re.compile(r"side(board|deck)?(cards)?|sb|maybe(board|s)?|considering|wish(list)?|extras?|spares?|cuts?")
_SECTION = re.compile(
    r"(pokemon|monster|trainer|dresseur|entrenador(es)?|allenatori|treinador(es)?|supporter|item|(pokemon)?tool|stadium"
    r"|acespec|(basic|special)?energ(y|ie|ien|ia)|(home)?starbase|(outer)?region|market(deck)?|ship|location"
    r"|(starbase)?structure|news)s?(cards?|karten)?"
)
_RARITY = re.compile(r"(core|common|uncommon|(very)?rare|epic|spectacular)s?(cards?)?")


@lru_cache(maxsize=1024)
def _key(words: str) -> str:
    return name_key(re.sub(r"[(\[]\d+[)\]]|[\s:-]\d+$", "", words))


@lru_cache(maxsize=1024)
def means_the_deck(words: str) -> bool:
    return bool(_WHOLE.fullmatch(name_key(words)))


def is_outside_the_deck(words: str) -> bool:
    return bool(_OUTSIDE.fullmatch(_key(words)))


def is_section(words: str) -> bool:
    return bool(_SECTION.fullmatch(_key(words)))


def is_part(words: str) -> bool:
    """Whether the words name a part of a list: a section, a side deck, or its cards of one rarity."""
    return is_section(words) or is_outside_the_deck(words) or bool(_RARITY.fullmatch(_key(words)))


def is_deck_or_part(words: str) -> bool:
    return is_part(words) or means_the_deck(words)
