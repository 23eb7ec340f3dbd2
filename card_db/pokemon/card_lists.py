"""New Pokémon cards that an organiser types into a CSV. What a deck rule needs must be given, and is never guessed."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

from dateutil import parser

from card_db.card_lists import Row, content_of, rows_of
from card_db.catalogue import ENGLISH, Catalogue, to_records
from card_db.errors import CatalogueError
from card_db.model import Card, CardSet
from card_db.names import name_key, number_key
from card_db.pokemon import fingerprints, naming, tcgdex_cards
from card_db.pokemon.known_facts import namesakes, with_known_facts

_CATEGORIES = {
    "Pokemon": ("pokemon",),
    "Trainer": ("trainer", "item", "supporter", "stadium", "tool", "pokemontool"),
    "Energy": ("energy", "specialenergy", "basicenergy"),
}
_STAGES = {"basic": "Basic", "stage1": "Stage 1", "1": "Stage 1", "stage2": "Stage 2", "2": "Stage 2"}
_TYPES = {name_key(kind): kind for kind in naming.SYMBOLS.values()}
_CLASSES = ("ace-spec", "rule-box", "radiant", "prism-star", "one-of-a-name", "any-number", "never-legal")


def read_new_cards(
    paths: Sequence[Path], catalogue: Catalogue, added_sets: Mapping[str, CardSet], released: Mapping[str, date]
) -> Catalogue:
    """The cards in these files. Their sets are the `catalogue`'s, the `added_sets`, or new ones with a date."""
    rows = [(path, row) for path in paths for row in rows_of(path, content_of(path))]
    rows_of_set: dict[str, list[Row]] = {}
    for _, row in rows:
        rows_of_set.setdefault(name_key(row.get("set", "")), []).append(row)
    sets: dict[str, CardSet] = {}
    cards: dict[tuple[str, str], Card] = {}
    for path, row in rows:
        try:
            in_its_set = rows_of_set[name_key(row.get("set", ""))]
            card_set = _set(row.get("set", ""), in_its_set, catalogue, added_sets, released)
            card = _card(row, card_set, _whole_number(_first(in_its_set, "setsize"), "Set size"), catalogue)
            if (other := cards.setdefault((card.set, number_key(card.number)), card)) != card:
                raise ValueError(f"{card.print_code} is in the file twice, also as {other.name}")
        except ValueError as error:
            raise CatalogueError(f"{path}: {row['name']}: {error}. Nothing was added.") from error
        sets[card_set.code] = card_set
    aliases = {ENGLISH: naming.english_aliases(cards.values())}
    return Catalogue("pokemon", to_records(cards.values()), sets.values(), aliases)


def _first(rows: Sequence[Row], *columns: str) -> str:
    return next((row[column] for row in rows for column in columns if row.get(column)), "")


def _set(
    written: str, rows: Sequence[Row], catalogue: Catalogue, added: Mapping[str, CardSet], released: Mapping[str, date]
) -> CardSet:
    """What is said of a set may stand on any one of its `rows`."""
    code, known = written.upper(), catalogue.sets_called(written)
    if len(known) == 1 or code in catalogue.sets:
        return catalogue.sets.get(code) or known[0]
    if known or not re.fullmatch(r"[A-Z0-9]{2,5}(-[A-Z]{1,4})?", code):
        raise ValueError("give the code that is printed on the card, such as TWM, in a column called Set")
    day = _day(text) if (text := _first(rows, "released", "releasedate", "date")) else None
    day = day or (added[code].released if code in added else released.get(code))
    if day is None:
        raise ValueError(f"{code} is a new set, so give its release date in a column called Released")
    return CardSet(code, code, day, promo=bool(re.fullmatch(r"PR-\w+|MEP", code)), complete=False)


def _day(text: str) -> date:
    """A spreadsheet saves a date in its own way. One that can be read in two ways is refused."""
    with suppress(ValueError):
        return date.fromisoformat(text)
    with suppress(ValueError, OverflowError):
        # A part that is missing is taken from the default, and so makes the readings differ too.
        ways = [(False, datetime(2000, 1, 1)), (not text[:4].isdecimal(), datetime(2004, 3, 3))]
        days: set[date] = {
            parser.parse(text, dayfirst=day_first, default=default).date() for day_first, default in ways
        }
        if len(days) == 1 and re.search(r"\d{4}", text):
            return days.pop()
    raise ValueError(f"write the release date as YYYY-MM-DD, not as {text!r}")


def _card(row: Row, card_set: CardSet, size: int, catalogue: Catalogue) -> Card:
    number = re.fullmatch(r"#?([A-Za-z]{0,4}\d{1,4}[a-z]?)(?:\.0+)?(?:\s*/\s*(\d+))?", row.get("number", ""))
    if not number:
        raise ValueError("give its collector number, such as 128, in a column called Number")
    mark = _first([row], "mark", "regulationmark", "regulation", "reg").upper()
    if not re.fullmatch("[A-Z]?", mark):
        raise ValueError(f"a regulation mark is one letter, not {mark!r}")
    name = naming.standard_name(row["name"])
    older = namesakes(name, catalogue)
    category = _category(row.get("kind", ""), older)
    record = {"id": "", "name": name, "localId": number[1], "category": category, "regulationMark": mark}
    record["rarity"] = "ACE SPEC" if _is_ace_spec(row) else ""
    facts = _pokemon_facts(row, older) if category == "Pokemon" else {}
    card = tcgdex_cards.convert(record | facts, 0 if card_set.promo else size or int(number[2] or 0))
    classes = tuple(sorted({*card.classes, *_classes(row.get("classes", ""))}))
    card = replace(card, set=card_set.code, classes=classes, wordings=(fingerprints.BY_HAND,))
    return with_known_facts(card, card_set.released or date.min, catalogue)


def _is_ace_spec(row: Row) -> bool:
    """It may be said in any column, or by a tick in one of its own."""
    answer = name_key(row.get("acespec", "").replace("✓", "x").replace("✔", "x"))
    if answer not in ("", "no", "n", "false", "0", "yes", "y", "true", "1", "x", "acespec"):
        raise ValueError(f"write yes or no under ACE SPEC, not {row['acespec']!r}")
    said = [name_key(cell) for column, cell in row.items() if column not in ("name", "text", "effect")]
    if any(re.search("(no|not|non|notan)acespec", cell) for cell in said):
        return False
    return answer in ("yes", "y", "true", "1", "x") or any("acespec" in cell for cell in said)


def _category(written: str, older: Sequence[Card]) -> str:
    known = {card.kind for card in older}
    key = name_key(written).replace("acespec", "").removeprefix("trainer") or name_key(written)
    key = key or (known.pop() if len(known) == 1 else "")
    for category, spellings in _CATEGORIES.items():
        if key in spellings:
            return category
    raise ValueError("say whether it is a Pokémon, a Trainer or an Energy in a column called Type")


def _pokemon_facts(row: Row, older: Sequence[Card]) -> dict[str, object]:
    known = {card.stage for card in older}
    stage = _STAGES.get(name_key(row["stage"])) if row.get("stage") else known.pop() if len(known) == 1 else None
    if not stage:
        raise ValueError("give Basic, Stage 1 or Stage 2 in a column called Stage")
    types = [_TYPES.get(name_key(word)) for word in re.findall(r"\w+", _first([row], "energytype", "pokemontype"))]
    if None in types:
        raise ValueError(f"its Energy type must be one of {', '.join(_TYPES.values())}")
    return {"stage": stage, "types": types, "hp": _whole_number(row.get("hp", ""), "HP")}


def _classes(cell: str) -> list[str]:
    known = {name_key(name): name for name in _CLASSES}
    written = [part.strip() for part in re.split("[|,;]", cell) if part.strip()]
    if unknown := [part for part in written if name_key(part) not in known]:
        raise ValueError(f"there is no class {unknown[0]!r}; use {', '.join(_CLASSES)}")
    return [known[name_key(part)] for part in written]


def _whole_number(text: str, column: str) -> int:
    if not re.fullmatch(r"\d{0,4}(\.0+)?", text):
        raise ValueError(f"{column} takes a whole number, not {text!r}")
    return int(text.partition(".")[0] or 0)
