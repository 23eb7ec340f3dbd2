"""Turn a TCGdex card into ours, mending what that source is known to get wrong."""

import re
from dataclasses import replace
from urllib.parse import unquote

from card_db.catalogue import Record
from card_db.model import Card
from card_db.pokemon import fingerprints, naming

SOURCE = "tcgdex"
_KINDS = {"Pokemon": "pokemon", "Trainer": "trainer", "Energy": "energy"}
_STAGES = {"Stage1": "Stage 1", "Stage2": "Stage 2", "Baby": "Basic", "LEVEL-UP": "Level-Up", "RESTORED": "Restored"}
_STAGE_IN_NAME = re.compile(r" (V-UNION|VMAX|VSTAR|BREAK|LEGEND)$")
# TCGdex has no deck-rule text, so these come from the name.
_NAME_CLASSES = {
    "rule-box": re.compile(r"[ -](ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK)$|^Radiant |◇"),
    "radiant": re.compile(r"^Radiant "),
    "prism-star": re.compile("◇"),
    "star": re.compile("☆"),
}


def convert(record: Record, set_size: int) -> Card:
    """Our card for a TCGdex record, as yet without its set's code."""
    name, kind = naming.standard_name(record["name"]), _KINDS[record["category"]]
    if not name:
        raise ValueError(f"card {record['id']} has no name")
    mark = (record.get("regulationMark") or "").upper()
    card = Card(
        name=name,
        number=re.sub(r"^0+(?=\d)", "", unquote(record["localId"])),
        kind=kind,
        set_size=set_size,
        mark=mark if re.fullmatch("[A-Z]", mark) else "",
        classes=_classes(record, name, kind),
    )
    if kind != "pokemon":
        effect = record.get("effect")
        wordings = ((SOURCE, fingerprints.text_wording(effect)),) if effect else ()
        return fingerprints.completed(replace(card, wordings=wordings))
    attacks, abilities = record.get("attacks") or [], [ability for ability in record.get("abilities") or () if ability]
    wording = fingerprints.pokemon_wording(
        [attack.get("cost") or () for attack in attacks],
        [weakness["type"] for weakness in record.get("weaknesses") or ()],
        [(item["type"], str(item.get("value") or "")) for item in record.get("resistances") or ()],
        record.get("retreat") or 0,
        [part.get("effect") or "" for part in [*abilities, *attacks]],
    )
    card = replace(
        card,
        stage=_stage(record, name),
        types=tuple(map(str, record.get("types") or ())),
        hp=int(record.get("hp") or 0),
        abilities=tuple(ability.get("name") or "" for ability in abilities),
        attacks=tuple((attack.get("name") or "", str(attack.get("damage") or "")) for attack in attacks),
        wordings=((SOURCE, wording),),
    )
    return fingerprints.completed(card)


def _stage(record: Record, name: str) -> str:
    if in_name := _STAGE_IN_NAME.search(name):
        return in_name[1]
    if stage := record.get("stage"):
        return _STAGES.get(stage, str(stage))
    return "Evolution" if record.get("evolveFrom") else "Basic"


def _classes(record: Record, name: str, kind: str) -> tuple[str, ...]:
    classes = set()
    if kind == "pokemon":
        classes = {label for label, pattern in _NAME_CLASSES.items() if pattern.search(name)}
    # `energyType` says Normal for many Special Energy, so it can only rule a card out.
    if name in naming.BASIC_ENERGY_NAMES and record.get("energyType") != "Special":
        classes.add("basic-energy")
    if "ACE SPEC" in (record.get("rarity") or "").upper():
        classes.add("ace-spec")
    return tuple(sorted(classes))
