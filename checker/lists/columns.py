"""What people call the columns of a table, or the keys of a JSON list."""

import re
from dataclasses import dataclass
from functools import lru_cache

from card_db.names import name_key

# Where a table has several columns of one role, the one in the earliest group is taken.
_SPELLINGS = {
    "count": (
        "count qty quantity amount copies q qnt qnty qtty quant cnt amt cardcount cardqty cardquantity numberofcopies "
        "noofcopies numcopies ofcopies numberofcards noofcards numcards ofcards howmany anzahl anz menge stuck "
        "quantite qte nombredecartes exemplaires cantidad cant copias quantita qta quantidade qtd qtde "
        "aantal antal ilosc",
    ),
    "name": (
        "cardname cardnames cardtitle charactername nameofcard nameofthecard nomdelacarte kartenname nombredelacarta "
        "nombredecarta nomecarta nomedellacarta nomedacarta veefriendname",
        "card cards character characters veefriend veefriends carte karte carta kaart",
        "name nom nombre nome naam",
        "title englishname nameen productname pokemonname",
    ),
    "set": (
        "setcode setabbr setabbrev setabbreviation ptcgocode ptcglcode tcglcode expansioncode editioncode setkurzel",
        "set cardset expansion extension erweiterung expansao espansione coleccion colecao",
        "setname expansionname editionname",
        "setid",
        "edition edicion edicao edizione",
        "serie series",
    ),
    "number": (
        "cardnumber cardno cardnum cardnr collectornumber collectorsnumber collectorno collectornum collector coll "
        "collno collnumber collectionnumber setnumber setno setnum numberinset localid kartennummer numerodecarte",
        "number no nr num nummer numero",
    ),
    "rarity": ("rarity cardrarity raritytier raritylevel rarityname seltenheit rarete rareza rarita raridade", "tier"),
    "zone": ("board zone section deckpart decksection pile", "category supertype kategorie categorie", "type cardtype"),
    "language": ("language lang cardlanguage sprache langue idioma lingua",),
    "player name": ("player playername playersname fullname participant pilot spieler joueur jugador giocatore",),
    "player first": ("firstname givenname playerfirstname",),
    "player last": ("lastname surname familyname playerlastname",),
    "player id": ("playerid popid playernumber playpokemonid",),
    "player birth_year": ("dateofbirth dob birthdate birthday birthyear yearofbirth",),
    "player division": ("division agedivision",),
    "deck name": ("deck deckname decktitle deckid list listname",),
    "code": ("cardid cardcode id code print printing",),  # it stands in for a missing name
}
_ROLES = {
    spelling: (role, rank)
    for role, groups in _SPELLINGS.items()
    for rank, group in enumerate(groups)
    for spelling in group.split()
}
_CARD_ROLES = ("count", "name", "set", "number", "rarity", "zone", "language")
_HOW_MANY = r"(?:count|qty|quantity|amount|copies|number|no|num|cards|anzahl)"
# Counts that say what they count. `card_rows` settles them against one another.
_KINDS_OF_COUNT = {
    "deck count": rf"{_HOW_MANY}?(in(the|my)?deck|main(deck|board)?|used|played|playing|imdeck){_HOW_MANY}?"
    rf"|deck{_HOW_MANY}|{_HOW_MANY}deck",
    "needed count": rf"{_HOW_MANY}?(need(ed)?|required){_HOW_MANY}?",
    "owned count": rf"{_HOW_MANY}?(i?own(ed)?|i?have|got|missing|want(ed)?|tobuy|ordered|(in)?stock|(in)?collection"
    rf"|inventory|tradelist|fortrade){_HOW_MANY}?",
    "extra count": rf"{_HOW_MANY}[a-z]{{2,14}}|[a-z]{{2,14}}(?<!ac)(?<!dis)(count|qty|quantity|copies)"
    r"|side(board|deck)?",
    "total count": rf"total{_HOW_MANY}?",
}
_ORDER_OF_KINDS = ("deck count", "needed count", "owned count", "total count", "extra count")
# These have no role, but show that "Name" beside them heads a column and is not the label of a player's name.
_OTHER_HEADINGS = re.compile(
    r"variant|version|parallel|finish|foil|holo|notes?|comments?|remarks?|condition|grade[dr]?|slab|price|cost|value"
    r"|rp|(rarity)?points|score|core|rare|epic|proxy|status|reg(ulation)?(mark)?"
    r"|hp|aura|skill|stamina|(converted)?retreat(cost)?"
)
_NOTHING = re.compile(r"(?i)[-–—]+|null|nan|#?n/a|\\n")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")


@dataclass(frozen=True)
class Column:
    """A heading or a key, and what stands under it."""

    label: str
    role: str | None = None
    rank: int = 0  # the lowest of its role is taken

    @property
    def is_count(self) -> bool:
        return bool(self.role and self.role.endswith("count"))

    @property
    def is_known(self) -> bool:
        return (self.role not in (None, "extra count")) or bool(_OTHER_HEADINGS.fullmatch(name_key(self.label)))


@lru_cache(maxsize=1024)
def column_called(heading: str) -> Column:
    label = " ".join(heading.split())
    if label in ("#", "№", "N°", "Nº"):
        return Column(label, "number", 1)
    if re.fullmatch(r"(?i)(card|set)\s*#", label):
        return Column(label, "number")
    key = name_key(label)
    if key in _ROLES:
        return Column(label, *_ROLES[key])
    kind = next((kind for kind in _ORDER_OF_KINDS if re.fullmatch(_KINDS_OF_COUNT[kind], key)), None)
    if kind == "extra count" and not re.search(r"(?i)count(?!r|er)|qty|quantity|copies|^side", label):
        kind = None
    without_aside = _ROLES.get(name_key(re.sub(r"\(.*\)", "", label)))
    if without_aside and kind in (None, "extra count"):
        is_plain_count = without_aside[0] == "count" and not re.search(r"(?i)foil|holo|side|extra", label)
        return Column(label, *without_aside) if is_plain_count or not kind else Column(label, kind)
    return Column(label, kind)


def role_of(heading: str) -> str | None:
    """Which of a card's fields a column with this heading holds, such as "count"; None if we do not know it."""
    role = column_called(heading).role
    return "count" if role == "deck count" else role if role in _CARD_ROLES else None


def plain(cell: str) -> str:
    """The cell without what spreadsheets add: 4.0 for 4, and the guards against numbers and formulas."""
    cell = " ".join(cell.split())
    cell = re.sub(r"""^="(.*)"$|^'(?=[=+@\d-])""", lambda guard: guard[1] or "", cell)
    if _NOTHING.fullmatch(cell):
        return ""
    whole = _WHOLE_NUMBER.fullmatch(cell)
    return whole[1] if whole else cell
