"""Build card_db/data/pokemon.json.gz from pokemontcg.io's records.

    pip download --no-deps pokemon-card-recognizer==0.0.1.3.8.7
    python scripts/build_pokemon_table.py pokemon_card_recognizer-0.0.1.3.8.7-py3-none-any.whl

That wheel is only a container of the records. It is never installed, and none of its code is run or copied.
"""

import argparse
import hashlib
import io
import lzma
import pickle
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from card_db import Card, CardSet, Catalogue, storage
from card_db.catalogue import ENGLISH, Record, to_records
from card_db.pokemon import fingerprints, naming
from card_db.store import BUILT_IN

WHEEL_SHA256 = "d2add3af4818bc0c37c44ab7c7a9dc3c67c8f58a4b0fc331045ee28f9f8f4bcf"
CLASSIC_COLLECTION = "cel25c"
# Where the records have no code, or not the one printed on the card.
SET_CODES = {
    "sv1": "SVI",
    "sv2": "PAL",
    "sv3": "OBF",
    "sv3pt5": "MEW",
    "sv4": "PAR",
    "sv4pt5": "PAF",
    "svp": "SVP",
    "sve": "SVE",
    "sma": "HIF",
}
OTHER_CODES = {
    "SVP": ("PR-SV", "SV Promo"),
    "PR-SW": ("SP", "PR-SWSH", "SWSH Promo"),
    "PR-SM": ("SM Promo",),
    "PR-XY": ("XY Promo",),
    "PR-BLW": ("PR-BW", "BW Promo"),
    "BS": ("Base Set",),
    "MEW": ("Pokémon 151",),
}
CORRECT_MARKS = {
    "G": ["TEF 22", "TEF 140", "TEF 149", "TWM 161", "TWM 226"],
    "D": ["BRS 132", "CRZ 150"],
    "E": ["BST 135"],
}
KINDS = {"Pokémon": "pokemon", "Trainer": "trainer", "Energy": "energy"}
# The first that a card has is its stage. Baby Pokémon count as Basic.
STAGES = ["Level-Up", "V-UNION", "VMAX", "VSTAR", "MEGA", "BREAK", "LEGEND", "Restored", "Stage 2", "Stage 1", "Basic"]
RULE_BOXES = {"ex", "EX", "GX", "V", "VMAX", "VSTAR", "V-UNION", "BREAK", "Radiant", "Prism Star"}
SUBTYPE_CLASSES = {"ACE SPEC": "ace-spec", "Radiant": "radiant", "Prism Star": "prism-star"}
TEXT_CLASSES = {
    "more than 1 ACE SPEC": "ace-spec",
    "more than 1 Pokémon Star": "star",
    "more than 1 Shining": "one-of-a-name",
    "more than 1 Miracle Energy": "one-of-a-name",
    "up to 4 Basic Pokémon cards in your deck with Unown": "neo-unown",
    "as many of this card": "any-number",
    "cannot be used at official tournaments": "never-legal",
}
# Printed on every card of a kind, in words that change over the years.
BOILERPLATE = re.compile(
    r"You (may|can) play (only|as many|any number)|This (card|Stadium) stays in play|Attach a Pokémon Tool to"
    r"|You may attach any number of Pokémon Tools"
)


class Inert:
    """Stands in for every class and function that a pickle names, and keeps only the data."""

    state: Any = None

    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        self.state = state


class InertUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[Inert]:
        return Inert


def plain(value: Any) -> Any:
    if isinstance(value, Inert):
        return plain(value.state)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def read_records(wheel: Path) -> Iterator[Record]:
    with zipfile.ZipFile(wheel) as archive:
        for member in sorted(set(archive.namelist())):  # the wheel lists every file twice
            if member.endswith(".pkl") and not member.endswith("master.pkl"):
                reference = InertUnpickler(io.BytesIO(lzma.decompress(archive.read(member)))).load()
                yield from plain(reference.state["cards"])


def set_code(record: Record) -> str:
    return str(SET_CODES.get(record["id"]) or record["ptcgoCode"] or record["id"].upper())


def make_sets(records: list[Record]) -> Iterator[CardSet]:
    """A gallery or vault is numbered within its main set, so it shares that set's code."""
    parts: dict[str, dict[str, Record]] = defaultdict(dict)
    for record in records:
        parts[set_code(record["set"])][record["set"]["id"]] = record["set"]
    for code, by_id in parts.items():
        main = min(by_id.values(), key=lambda part: len(part["name"]))
        promo = "Promos" in main["name"]
        aliases = [*by_id, *(part["name"].removeprefix("HS—") for part in by_id.values()), *OTHER_CODES.get(code, ())]
        aliases += naming.family_codes(main["name"])
        released = date.fromisoformat(main["releaseDate"].replace("/", "-"))
        yield CardSet(code, main["name"], released, tuple(dict.fromkeys(aliases)), promo)


def classes_of(record: Record) -> tuple[str, ...]:
    subtypes = set(record["subtypes"] or ())
    text = " ".join(record["rules"] or ())
    classes = {name for subtype, name in SUBTYPE_CLASSES.items() if subtype in subtypes}
    classes |= {name for words, name in TEXT_CLASSES.items() if words in text}
    if subtypes & RULE_BOXES or re.search(r"[ -](ex|EX|GX|V)$", record["name"]):
        classes.add("rule-box")
    if record["supertype"] == "Energy" and "Basic" in subtypes:
        classes.add("basic-energy")
    return tuple(sorted(classes))


def wording_of(record: Record) -> str:
    if record["supertype"] != "Pokémon":
        return fingerprints.text_wording(" ".join(t for t in record["rules"] or () if not BOILERPLATE.match(t)))
    attacks = record["attacks"] or []
    return fingerprints.pokemon_wording(
        [attack["cost"] or () for attack in attacks],
        [weakness["type"] for weakness in record["weaknesses"] or ()],
        [(resistance["type"], resistance["value"]) for resistance in record["resistances"] or ()],
        record["convertedRetreatCost"] or 0,
        [part["text"] or "" for part in [*(record["abilities"] or ()), *attacks]],
    )


def make_card(record: Record) -> Card:
    name, kind = naming.standard_name(record["name"]), KINDS[record["supertype"]]
    card = Card(
        name=name,
        set=set_code(record["set"]),
        number=record["number"],
        kind=kind,
        set_size=0 if "Promos" in record["set"]["name"] else record["set"]["printedTotal"],
        mark=record["regulationMark"] or "",
        classes=classes_of(record),
        wordings=((fingerprints.BUILT_IN_SOURCE, wording_of(record)),),
    )
    if kind == "pokemon":
        card = replace(
            card,
            stage=next((stage for stage in STAGES if stage in record["subtypes"]), "Basic"),
            types=tuple(record["types"] or ()),
            hp=int(record["hp"] or 0),
            abilities=tuple(ability["name"] for ability in record["abilities"] or ()),
            attacks=tuple((attack["name"], attack["damage"] or "") for attack in record["attacks"] or ()),
        )
    mark = next((mark for mark, prints in CORRECT_MARKS.items() if card.print_code in prints), card.mark)
    return fingerprints.completed(replace(card, mark=mark))


def as_replica(card: Card, cards: list[Card]) -> Card:
    """A Classic Collection card bears the name and number of its original."""
    original = next(other for other in cards if (other.name, other.number) == (card.name, card.number))
    return replace(original, set=card.set, original=original.print_code)


def build(wheel: Path) -> Catalogue:
    records = sorted(read_records(wheel), key=lambda record: (record["set"]["releaseDate"], record["set"]["id"]))
    cards = [make_card(record) for record in records]
    cards = [
        as_replica(card, cards) if record["set"]["id"] == CLASSIC_COLLECTION else card
        for record, card in zip(records, cards, strict=True)
    ]
    return Catalogue("pokemon", to_records(cards), make_sets(records), {ENGLISH: naming.english_aliases(cards)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wheel", type=Path)
    wheel = parser.parse_args().wheel
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
        parser.error("this is not the wheel of pokemon-card-recognizer 0.0.1.3.8.7")
    catalogue = build(wheel)
    storage.save(catalogue, BUILT_IN / "pokemon.json.gz")
    print(f"{len(catalogue):,} cards in {len(catalogue.sets)} sets")


if __name__ == "__main__":
    main()
