"""The roster: who is missing, duplicated, in review, illegal, legal and deck-checked."""

import math
from functools import partial

import streamlit as st

from checker import ColumnChoice, Document, Player
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import files, forms, link, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import column_preview, controls, navigation, one_player, standing, tdf_import
from checker.ui.desk.session import Desk
from checker.ui.memory import memory
from checker.ui.parts.fields import of_player, player_in

ON_A_PAGE = 50
_FILTER_LABELS = {"review": "In review", "deck-checked": "Deck-checked", "top-cut": "Top cut"}


def show(desk: Desk) -> None:
    roster = desk.event.roster
    if entry := navigation.open_player(desk):
        one_player.show(desk, entry)
        return
    if column_preview.waiting(desk, "player"):
        column_preview.show(desk, "player", roster.preview, _import)
        return
    with st.container():
        _removed(desk)
        tdf_import.show(desk)
    with st.container():
        if roster.count():
            _table(desk)
        else:
            style.box("note", "No players yet. Import them, or let typed lists that give a name fill the roster.")
    hint = (
        "Import players from a CSV, XLSX or .tdf file. Only the year of a birth date is kept. "
        "For drops and tables, import the .tdf file again each round."
    )
    files.offer_import(desk.scope("import", "player"), "Import players", hint, several=False)
    with st.container():
        column_preview.take_batches(desk, "player", partial(_receive, desk))

    def add(values: Values) -> None:
        before = roster.labels()
        known = before.get(roster.add(player := player_in(values), desk.judge))
        feedback.tell("legal", f"{known} was on the roster already, and was updated." if known else f"Added {player}.")

    with st.expander("Add one player"):
        forms.show(desk.scope("new player"), of_player(Player()), {"Add the player": add})
    if removed := roster.removed():
        with st.expander(plural(len(removed), "removed player")):
            for number, player in removed.items():
                _put_back_button(desk, f"Put back {player}", number)
    if withdrawn := desk.event.lists.withdrawn():
        with st.expander(plural(len(withdrawn), "withdrawn list")):
            controls.show_lists(desk, "withdrawn", withdrawn[-ON_A_PAGE:])


def _removed(desk: Desk) -> None:
    """Offer to take back the removal that was last made on this page."""
    number = memory().get(desk.scope("removed"))
    if player := desk.event.roster.removed().get(number or 0):
        style.box("note", f"Removed {player}.")
        _put_back_button(desk, "Undo", number or 0)


def _put_back_button(desk: Desk, label: str, number: int) -> None:
    arguments = (desk.event.roster.restore, number, desk.judge)
    st.button(style.plain(label), f"{label}-{number}", on_click=feedback.attempt, args=arguments)


def _receive(desk: Desk, documents: list[Document], refused: dict[str, str]) -> None:
    for name, problem in refused.items():
        feedback.tell("error", f"{name}: {problem}")
    for document in documents:
        if preview := desk.event.roster.preview(document):
            column_preview.waiting(desk, "player").append(column_preview.Held(document, preview))
        else:
            tdf_import.receive(desk, document)


def _import(desk: Desk, document: Document, columns: ColumnChoice) -> None:
    tdf_import.tell(desk, desk.event.roster.take_in(document, desk.judge, columns=columns))


def _table(desk: Desk) -> None:
    roster, scope = desk.event.roster, desk.scope("search")
    chooser = standing.division_field([name for name in desk.event.tournament.divisions if roster.count(division=name)])
    division = Values([chooser], link.draft(scope) or {})["division"] or None if chooser else None
    counts = roster.counts(division=division)
    filters = {name: f"{_FILTER_LABELS.get(name, name.title())} ({count})" for name, count in counts.items()}
    search = Field("text", "Search", placeholder="Name or Player ID", live=True, narrow=True)
    fields = [search, Field("show", "Show", "select", "all", filters, "", True, True)]
    values = forms.show(scope, [*fields, chooser] if chooser else fields)
    text, show = values["text"], None if values["show"] == "all" else values["show"]
    fitting = roster.count(text, show, division=division) if text else counts[show or "all"]
    table, key = st.container(), f"page-{text}-{show}-{division}"
    page = st.pagination(math.ceil(fitting / ON_A_PAGE), key=key) if fitting > ON_A_PAGE else 1
    entries = roster.search(text, show, ON_A_PAGE, (page - 1) * ON_A_PAGE, division=division)
    has_divisions = any(entry.player.division for entry in entries)
    rows = [
        tables.row(
            entry.number,
            controls.player_cell(entry),
            entry.player.id,
            *([entry.player.division] if has_divisions else []),
            None if entry.shown_status == "dropped" else controls.status_badge(entry.status),
        )
        for entry in entries
    ]
    with table:
        columns = ["Player", "ID", *(["Division"] if has_divisions else []), "Status"]
        tables.show(desk.scope("roster"), "Roster", columns, rows, navigation.set_open_player)
        if not fitting:
            st.caption("Nobody fits.")
