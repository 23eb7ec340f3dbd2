"""The roster: who is missing, duplicated, in review, illegal, legal and deck-checked."""

import math
from functools import partial

import streamlit as st

from checker import ColumnChoice, Document, Player, UsageError
from checker.event import RosterEntry
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import files, forms, link, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import column_preview, pools, session, standing, tdf_import
from checker.ui.desk.session import Desk
from checker.ui.memory import memory

ON_A_PAGE = 50
FIRST_YEAR, LAST_YEAR = 1900, 2100
_FILTER_LABELS = {"review": "In review", "deck-checked": "Deck-checked", "top-cut": "Top cut"}


def show(desk: Desk) -> None:
    roster = desk.event.roster
    if entry := session.open_player(desk):
        _player(desk, entry)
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
    hint = "Import players from CSV, XLSX or a .tdf file, again each round. Of a birth date only the year is kept."
    files.offer_import(desk.scope("import", "player"), "Import players", hint, several=False)
    with st.container():
        column_preview.take_batches(desk, "player", partial(_receive, desk))

    def add(values: Values) -> None:
        before = roster.labels()
        known = before.get(roster.add(player := _player_in(values), desk.judge))
        feedback.tell("legal", f"{known} was on the roster already, and was updated." if known else f"Added {player}.")

    with st.expander("Add one player"):
        forms.show(desk.scope("new player"), _player_fields(Player()), {"Add the player": add})
    if removed := roster.removed():
        with st.expander(plural(len(removed), "removed player")):
            for number, player in removed.items():
                _put_back_button(desk, f"Put back {player}", number)
    if withdrawn := desk.event.lists.withdrawn():
        with st.expander(plural(len(withdrawn), "withdrawn list")):
            session.show_lists(desk, "withdrawn", withdrawn[-ON_A_PAGE:])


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
            session.player_cell(entry),
            entry.player.id,
            *([entry.player.division] if has_divisions else []),
            None if entry.shown_status == "dropped" else session.status_badge(entry.status),
        )
        for entry in entries
    ]
    with table:
        columns = ["Player", "ID", *(["Division"] if has_divisions else []), "Status"]
        tables.show(desk.scope("roster"), "Roster", columns, rows, session.show_player)
        if not fitting:
            st.caption("Nobody fits.")


def _player(desk: Desk, entry: RosterEntry) -> None:
    event, player = desk.event, entry.player

    def remove() -> None:
        event.roster.remove(entry.number, desk.judge)
        memory()[desk.scope("removed")] = entry.number
        session.show_player(None)

    def change(values: Values) -> None:
        event.roster.change(entry.number, _player_in(values), desk.judge)
        feedback.tell("legal", "Saved.")

    st.button("Back to the roster", on_click=session.show_player, args=(None,), icon=":material/arrow_back:")
    facts = [player.id and f"Player ID {player.id}", player.birth_year and f"born {player.birth_year}", player.division]
    status = "dropped" if entry.shown_status == "dropped" else style.status_name(entry.status)
    about = ", ".join(str(fact) for fact in [status.title(), *facts] if fact)
    style.banner(entry.status, str(player.name or player.id), about)
    with st.container():
        standing.show_seat(desk, entry)
        if entry.has_twin:
            style.box("review", "Another entry has the same ID or name. Correct or remove one of them.")
        session.show_lists(desk, "lists", event.lists.of_player(entry.number))
        if not entry.lists:
            st.caption("No list has been handed in.")
        for check in event.deck_checks.done(entry.number):
            style.box(check.verdict, str(check), label="Deck check")
        for penalty in event.penalties.entered(entry.number):
            style.box("note", str(penalty), label="Penalty")
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("Deck check"):
            session.go_to("checks", player=entry.number)
        standing.show_buttons(desk, entry)
        st.button("Remove from the roster", f"remove-{entry.number}", on_click=feedback.attempt, args=(remove,))
    pools.show(desk, entry)
    with st.expander("Change the details"):
        forms.show(desk.scope("player", entry.number), _player_fields(player), {"Save": change})


def _player_fields(player: Player) -> list[Field]:
    return [
        Field("name", "Name", value=player.name),
        Field("id", "Player ID", value=player.id, narrow=True),
        Field("year", "Year of birth", "number", player.birth_year, narrow=True),
    ]


def _player_in(values: Values) -> Player:
    year = values.number("year")
    if year is not None and not FIRST_YEAR <= year <= LAST_YEAR:
        raise UsageError("Give the year of birth in four digits.")
    return Player(values["name"], values["id"] or None, year)
