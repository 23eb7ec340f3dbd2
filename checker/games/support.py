"""The record in which a game brings all that its format files cannot say."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from card_db import Card, Catalogue
from checker.intake import toml_tables
from checker.matching.card_names import CardNames
from checker.model import Entry
from checker.model.dated import in_force
from checker.model.sheet_template import OwnSheet, PublisherSheet
from checker.rules import Rule

FOLDER = Path(__file__).parent
_FIRST_PENALTIES_FILE = "pokemon/penalties.toml"


@dataclass(frozen=True)
class Remedy:
    """A rulebook's way to mend a faulty list: the faulty cards go, and the player's choice fills the deck."""

    section: str
    filler: str  # what the rulebook calls those cards
    choices: dict[str, str]  # each card's name, by the word that a judge says for it


@dataclass(frozen=True)
class PenaltyForm:
    """The words for entering a penalty, and the columns of the summary that the publisher wants."""

    columns: tuple[str, ...]
    penalties: tuple[str, ...]
    usual_penalty: str  # it is offered first, as is `usual_category`
    title: str = "Penalty Summary"
    by_name: bool = False  # judges and players go by their names, and no Player ID or tournament ID is needed
    categories: dict[str, str] = field(default_factory=dict)  # each as the summary has it, with its meaning if needed
    severities: tuple[str, ...] = ()
    usual_category: str = ""
    any_category: bool = False  # the `categories` are only those that we know of
    unreported: tuple[str, ...] = ()  # penalties that the summary leaves out


@dataclass(frozen=True)
class KindOfEvent:
    """The tier of one kind of event, and the id of the format that it usually plays."""

    tier: str
    format: str


@dataclass(frozen=True)
class TdfWords:
    """What the words of a .tdf file, from Tournament Operations Manager, mean for a game."""

    game_type: str
    divisions: dict[str, str]  # by a pod's category
    modes: dict[str, KindOfEvent]


@dataclass(frozen=True)
class GameSupport:
    """The defaults serve any game that a format file defines. Paths start at `checker/games/`.

    Functions that need a heavy library are named as "module:function", so that a typed list never imports them.
    """

    id: str
    name: str
    main_format: str = ""  # the one that most events play
    widest_format: str = ""  # one that admits every card, if the main one does not
    card_names: type[CardNames] = CardNames  # how a line names a card
    rules: tuple[type[Rule], ...] = ()
    card_traits: Callable[[Card], set[str]] = lambda card: set()  # what else marked cards may have in common
    card_facts: Callable[[Card, Catalogue], dict[str, str]] = lambda card, catalogue: {}  # for a look-up, by label
    face_reader: str = "checker.matching.faces.titles:cards_by_name"
    names_in_bars: bool = False  # its cards print their names in dark bars
    sheet_file: str = "sheet.toml"
    publisher_sheet_files: tuple[str, ...] = ()
    write_card: Callable[[Entry], str] = lambda entry: entry.card.label  # as a clean list gives it, with no count
    headings_count_lines: bool = False  # in a clean list, where otherwise they count cards
    remedy: Remedy | None = None
    penalties_file: str = "penalties.toml"
    deck_check_percent: int = 0  # how many of the decks its rules expect to be checked, if they say
    tdf: TdfWords | None = None
    new_cards_example: str = "Name,Set,Number\nExample Card,ABC,1"  # a CSV that adds to its catalogue
    is_downloaded: bool = False  # its catalogue comes from `deckcheck db update`, and not from card lists

    @property
    def sheet(self) -> OwnSheet:
        return toml_tables.build(OwnSheet, _table(self.sheet_file), self.sheet_file)

    @property
    def publisher_sheets(self) -> list[PublisherSheet]:
        return [toml_tables.build(PublisherSheet, _table(file), file) for file in self.publisher_sheet_files]

    def penalty_form_on(self, day: date) -> PenaltyForm:
        return _penalty_form(self.penalties_file, day)


def first_penalty_form(day: date) -> PenaltyForm:
    """The form that the first release had for every game. Programs and event files still bring its words."""
    return _penalty_form(_FIRST_PENALTIES_FILE, day)


def _penalty_form(file: str, day: date) -> PenaltyForm:
    table = dict(_table(file))
    changes = {date.fromisoformat(since): keys for since, keys in table.pop("since", {}).items()}
    return toml_tables.build(PenaltyForm, table | (in_force(changes, day) or {}), file)


@cache
def _table(file: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / file).read_text(encoding="utf-8"))
