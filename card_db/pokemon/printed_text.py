"""A card's text, for a judge who has to compare two prints. No catalogue holds it, but the last download does."""

from collections.abc import Iterator

from card_db.catalogue import Catalogue, Record
from card_db.model import Card
from card_db.names import name_key, number_key
from card_db.pokemon import downloads, naming


def printed_text(card: Card, catalogue: Catalogue) -> dict[str, str]:
    """What TCGdex says of this print beyond the catalogue's facts, by label. Empty if this computer never asked."""
    for set_id in catalogue.sets[card.set].aliases if card.set in catalogue.sets else ():
        reply = downloads.kept(downloads.set_path(set_id))
        for record in reply.cards if reply else ():
            is_its_name = name_key(naming.standard_name(record["name"])) == name_key(card.name)
            if is_its_name and number_key(record["localId"]) == number_key(card.number):
                return {label: text for label, text in _facts(record) if text}
    return {}


def _facts(record: Record) -> Iterator[tuple[str, str]]:
    yield "Kind of Trainer", record.get("trainerType") or ""
    yield "Evolves from", record.get("evolveFrom") or ""
    yield "Attack costs", "; ".join(" ".join(own.get("cost") or ["None"]) for own in record.get("attacks") or ())
    for label, key in (("Weakness", "weaknesses"), ("Resistance", "resistances")):
        yield label, ", ".join(f"{own['type']} {own.get('value') or ''}".strip() for own in record.get(key) or ())
    yield "Retreat", "" if record.get("retreat") is None or not record.get("hp") else str(record["retreat"])
    parts = [own for key in ("abilities", "attacks") for own in record.get(key) or () if own and own.get("effect")]
    yield "Text", record.get("effect") or " ".join(f"{own.get('name') or '?'}: {own['effect']}" for own in parts)
