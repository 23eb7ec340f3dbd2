"""The roster: who is missing, duplicated, in review, illegal, legal and deck-checked."""

import math

import streamlit as st

from checker import ColumnChoice, Document, Player
from checker.event import RosterEntry
from checker.output import plural
from checker.ui import feedback, resets, style
from checker.ui.desk import column_preview, session
from checker.ui.desk.session import Desk

ON_A_PAGE = 25
_FILTER_LABELS = {"review": "In review", "deck-checked": "Deck-checked"}


def show(desk: Desk) -> None:
    roster = desk.event.roster
    if entry := session.open_player(desk, "open_player"):
        _player(desk, entry)
        return
    if column_preview.waiting(desk, "player"):
        column_preview.show(desk, "player", roster.preview, _import)
        return
    counts = roster.counts()
    if counts["all"]:
        _table(desk, counts)
    else:
        style.box("note", "No players yet. Import them, or let typed lists that give a name fill the roster.")
    key = f"roster-{resets.count('roster')}"
    label = "Import players from CSV, XLSX or a .tdf file. Of a birth date only the year is kept."
    st.file_uploader(label, key=key, on_change=feedback.attempt, args=(_receive, desk, key))
    with st.expander("Add one player"):
        if player := _player_form(Player(), "Add the player"):
            feedback.attempt_and_redraw(roster.add, player, desk.judge, done=f"Added {player}.")
    if withdrawn := desk.event.lists.withdrawn():
        with st.expander(plural(len(withdrawn), "withdrawn list")):
            for stored in withdrawn[-ON_A_PAGE:]:
                if st.button(session.list_label(stored), f"withdrawn-{stored.number}", type="tertiary"):
                    session.go_to("review", open_list=stored.number)


def _receive(desk: Desk, key: str) -> None:
    if file := st.session_state[key]:
        resets.reset("roster")
        document = Document(file.name, file.getvalue())
        if preview := desk.event.roster.preview(document):
            column_preview.waiting(desk, "player").append(column_preview.Held(document, preview))
        else:
            _import(desk, document, {})


def _import(desk: Desk, document: Document, columns: ColumnChoice) -> None:
    new, known = desk.event.roster.import_file(document, desk.judge, columns=columns)
    feedback.tell("legal", f"Imported {plural(new, 'new player')}; {known} were there already.")


def _table(desk: Desk, counts: dict[str, int]) -> None:
    roster = desk.event.roster
    text = st.text_input(
        "Search", placeholder="Name or Player ID", icon=":material/search:", live=True, label_visibility="collapsed"
    )
    chosen = st.pills(
        "Show",
        list(counts),
        default="all",
        format_func=lambda name: f"{_FILTER_LABELS.get(name, name.title())} {counts[name]}",
        key="roster-show",
        label_visibility="collapsed",
    )
    show = None if chosen == "all" else chosen
    fitting = roster.count(text, show) if text else counts[show or "all"]
    rows = st.container(gap=None)
    page = st.pagination(math.ceil(fitting / ON_A_PAGE), key=f"page-{text}-{show}") if fitting > ON_A_PAGE else 1
    with rows:
        for entry in roster.search(text, show, ON_A_PAGE, (page - 1) * ON_A_PAGE):
            label = session.player_label(entry)
            st.button(label, f"player-{entry.number}", on_click=_open, args=(entry.number,), type="tertiary")
        if not fitting:
            st.caption("Nobody fits.")


def _open(number: int | None) -> None:
    st.session_state.open_player = number


def _player(desk: Desk, entry: RosterEntry) -> None:
    event, player = desk.event, entry.player
    st.button("Back to the roster", on_click=_open, args=(None,), icon=":material/arrow_back:")
    facts = [player.id and f"Player ID {player.id}", player.birth_year and f"born {player.birth_year}", player.division]
    about = ", ".join(str(fact) for fact in [entry.status.title(), *facts] if fact)
    style.banner(entry.status, str(player.name or player.id), about)
    if entry.has_twin:
        style.box("review", "Another entry has the same ID or name. Correct or remove one of them.")
    st.subheader("Lists", anchor=False)
    for stored in event.lists.of_player(entry.number):
        label = f"{session.list_label(stored)} {style.plain(stored.added_at[11:16])}"
        if st.button(label, f"list-{stored.number}", type="tertiary"):
            session.go_to("review", open_list=stored.number)
    if not entry.lists:
        st.caption("None handed in.")
    for record in [*event.deck_checks.done(entry.number), *event.penalties.entered(entry.number)]:
        style.box("note", str(record))
    with st.container(horizontal=True):
        if st.button("Deck check"):
            session.go_to("checks", checking=entry.number)
        remove = (event.roster.remove, entry.number, desk.judge)
        st.button("Remove from the roster", on_click=feedback.attempt, args=remove)
    with st.expander("Change the details"):
        if changed := _player_form(player, "Save"):
            feedback.attempt_and_redraw(event.roster.change, entry.number, changed, desk.judge)


def _player_form(player: Player, action: str) -> Player | None:
    """Draw a form filled in from `player`, with a button labelled `action`. Gives what was typed once it is pressed."""
    with st.form(f"player-{action}", clear_on_submit=not str(player), border=False):
        name, player_id = st.text_input("Name", player.name or ""), st.text_input("Player ID", player.id or "")
        year = st.number_input("Year of birth", 1900, 2100, player.birth_year)
        return Player(name.strip(), player_id.strip() or None, year) if st.form_submit_button(action) else None
