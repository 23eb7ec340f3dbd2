"""What is known of a Pokémon print beyond the fields that every game's cards have."""

from card_db import Card, Catalogue
from card_db.pokemon import fingerprints
from card_db.pokemon.printed_text import printed_text


def card_facts(card: Card, catalogue: Catalogue) -> dict[str, str]:
    """The facts by their labels. The text is among them only on a computer that has run the update."""
    wordings = dict(card.wordings)
    wording = fingerprints.parts_of(wordings.get(fingerprints.BUILT_IN_SOURCE) or next(iter(wordings.values()), ""))
    facts = {
        "Type": card.kind.capitalize().replace("Pokemon", "Pokémon"),
        "Regulation mark": card.mark or "None",
        "Stage": card.stage,
        "HP": str(card.hp or ""),
        "Energy type": ", ".join(card.types),
        "Abilities": ", ".join(card.abilities),
        "Attacks": "; ".join(" ".join(attack).strip() for attack in card.attacks),
        "Resistance": wording.resistance.replace("+", ", ").title(),
        "Replica of": card.original,
        "Source": "Added by the organiser" if fingerprints.BY_HAND in card.wordings else "",
    }
    return facts | printed_text(card, catalogue)
