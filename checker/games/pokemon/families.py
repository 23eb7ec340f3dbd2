"""Which Pokémon a card evolves from. No catalogue says so, but sets number a family's stages in a row."""

from collections import Counter
from collections.abc import Sequence

from card_db import Card, Catalogue
from checker.games.pokemon.short_names import is_a_form_of

_STAGE_BEFORE = {"Stage 2": "Stage 1", "Stage 1": "Basic"}
REACH = 4  # collector numbers; a set may have several cards of one stage


def earlier_stages(cards: Sequence[Card], catalogue: Catalogue) -> list[str]:
    """The likeliest card for each stage before these prints, the Basic first. One from their set is given whole."""
    own = cards[-1]
    if own.stage not in _STAGE_BEFORE:
        return []
    relatives = [card for name in catalogue.records if is_a_form_of(own.name, name) for card in catalogue.prints(name)]
    votes = Counter(found.name for card in relatives if card.stage == own.stage and (found := _before(card, catalogue)))
    if not votes:
        return []
    near = [found for card in cards if (found := _before(card, catalogue))]
    # An owner's Pokémon evolves from that owner's, which the votes of its namesakes would hide.
    name = max(
        [found.name for found in near if is_a_form_of(votes.most_common(1)[0][0], found.name)] or votes,
        key=votes.__getitem__,
    )
    in_set = [found for found in near if found.name == name] if len(cards) == 1 else []
    earlier = in_set or catalogue.prints(name)
    return [*earlier_stages(earlier, catalogue), str(in_set[0]) if in_set else name]


def _before(card: Card, catalogue: Catalogue) -> Card | None:
    numbers = range(int(card.number) - 1, int(card.number) - 1 - REACH, -1) if card.number.isdecimal() else ()
    earlier = (other for number in numbers for other in catalogue.at(card.set, str(number)))
    return next((other for other in earlier if other.stage == _STAGE_BEFORE.get(card.stage)), None)
