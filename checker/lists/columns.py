"""What people call the columns of a table, or the keys of a JSON list, and the line that a row makes."""

import re
from collections.abc import Mapping
from dataclasses import fields

from card_db.names import name_key
from checker.model import CardFields, Line

_SPELLINGS = {
    "count": "count qty quantity amount copies q qnt quant cardcount cardqty cardquantity numberofcopies noofcopies "
    "numberofcards noofcards howmany anzahl menge quantite qte nombredecartes cantidad quantita quantidade qtd",
    "name": "name cardname card cards cardtitle title character charactername veefriend nom carte nomdelacarte karte "
    "kartenname nombre nome carta",
    "set": "set setcode setid setname setabbr setabbreviation cardset expansion edition extension serie series "
    "erweiterung expansao espansione coleccion colecao",
    "number": "number no nr num cardnumber cardno cardnum collectornumber collectorno collector coll collno collnumber "
    "setnumber setno nummer numero",
    "rarity": "rarity raritytier tier seltenheit rarete rareza rarita raridade",
    "zone": "zone section category type cardtype supertype board",
    "language": "language lang cardlanguage sprache langue idioma lingua",
}
_ROLE_OF = {spelling: role for role, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")


def role_of(heading: str) -> str | None:
    """What a column with this heading holds, such as "count"; None if we do not know it."""
    if heading.strip() == "#":
        return "number"
    if re.fullmatch(r"(?i)(card|set)\s*#", heading.strip()):
        return "number"
    return _ROLE_OF.get(name_key(heading)) or _ROLE_OF.get(name_key(re.sub(r"\(.*\)", "", heading)))


def line_from(cells: Mapping[str, str]) -> Line:
    """The line for one row. `cells` has its text by role."""
    cells = {role: plain(text) for role, text in cells.items()}
    count, zone = cells.pop("count", None) or None, cells.pop("zone", None) or None
    card = CardFields(**{field.name: cells.get(field.name, "") for field in fields(CardFields)})
    # A name that stands alone may hold the print or the rarity too, as a typed line does.
    return Line(str(card), count, zone, fields=None if card == CardFields(card.name) or not card.name else card)


def plain(cell: str) -> str:
    """The cell without what spreadsheets add: 4.0 for 4, and the guards against numbers and formulas."""
    cell = " ".join(cell.split())
    cell = re.sub(r"""^="(.*)"$|^'(?=[=+@\d-])""", lambda guard: guard[1] or "", cell)
    if cell.lower() in ("-", "–", "—", "null", "nan", "#n/a", "\\n"):
        return ""
    whole = _WHOLE_NUMBER.fullmatch(cell)
    return whole[1] if whole else cell
