"""One stored list: whose it is, its doubts, its findings and its history."""

from functools import partial

import streamlit as st

from checker import Deck, DeckcheckError, Level, Picture, Player, remedy_may_help, replace_with_energy
from checker.event import OpenList, StoredList, describe_changes, write_report
from checker.ui import feedback, pictures, report_display, style
from checker.ui.desk import session
from checker.ui.desk.session import Desk
from checker.ui.editor import Editor

TEXT_SHOWN = 5_000  # characters of a typed original


def show(desk: Desk, stored: StoredList) -> None:
    """Draw a list with all that a judge can do to it."""
    if stored.status == "reading":
        _wait(desk, stored)
        return
    opened = desk.event.lists.open(stored.number) if stored.revision else None
    if opened:
        report_display.show_verdict(opened.report, desk.event.checker, stored.title)
    else:
        problem = (desk.event.lists.result(stored.number) or {}).get("message", "")
        style.banner("error", "Could not be read", f"{stored.title}: {problem}")
    reason = _reason(desk, stored)
    _standing(desk, stored, reason)
    if opened:
        editor = _editor(desk, opened, reason)
        report_display.show_body(editor, folded=True, rulings=partial(_rulings, desk, opened))
    else:
        session.link("register", "Take another photo, or type the list")
    _footer(desk, stored, reason)


@st.fragment(run_every=1)
def _wait(desk: Desk, stored: StoredList) -> None:
    if desk.event.lists.get(stored.number).status != "reading":
        st.rerun()
    style.banner("note", "Being read", desk.reader.trouble or stored.title)


def _reason(desk: Desk, stored: StoredList) -> str:
    if not desk.event.details.locked_at:
        return ""
    label = "The lists are locked. To change the deck itself, give a reason first."
    hint = "No reason is needed for a misreading"
    return st.text_input(label, key=f"reason-{stored.number}", placeholder=hint).strip()


def _editor(desk: Desk, opened: OpenList, reason: str) -> Editor:
    lists, stored = desk.event.lists, opened.stored

    def save(deck: Deck) -> None:
        # Read the box again: a reason typed just before the tap is not yet in `reason`.
        if why := st.session_state.get(f"reason-{stored.number}", reason).strip():
            lists.amend(opened, deck, desk.judge, why)
        else:
            lists.correct(opened, deck, desk.judge)

    undo = partial(lists.undo, opened, desk.judge, reason) if lists.can_undo(stored.number) else None
    return Editor(desk.event.checker, opened.report, save, undo, f"{stored.number}-{stored.revision}")


def _standing(desk: Desk, stored: StoredList, reason: str) -> None:
    """If the list has no player or does not count, say so and offer to change that."""
    if stored.player is None and not stored.withdrawn:
        with st.container(border=True):
            written = f"The list says: {stored.written_player}." if str(stored.written_player) else "It names nobody."
            style.box("review", written, label="Whose list is this?")
            _choose_owner(desk, stored, reason)
    if not stored.counts:
        why = "was withdrawn" if stored.withdrawn else "came after the lock" if stored.late else "was replaced"
        style.box("review", f"This list {why}, and does not count.")
        make_count = partial(desk.event.lists.make_count, stored.number, desk.judge, reason)
        st.button("Make it the list that counts", on_click=feedback.attempt, args=(make_count,))


def _choose_owner(desk: Desk, stored: StoredList, reason: str) -> None:
    roster, key = desk.event.roster, f"owner-{stored.number}-{stored.player}"

    def attach(player: int) -> None:
        desk.event.lists.attach(stored, player, desk.judge, reason)

    suggested = roster.likely_for(stored) if stored.player is None else []
    with st.container(horizontal=True):
        for entry in suggested:
            label = style.plain(str(entry.player))
            st.button(label, f"{key}-{entry.number}", on_click=feedback.attempt, args=(attach, entry.number))
    if roster.count() and (chosen := session.choose_player(desk, "Give it to", key)):
        feedback.attempt_and_redraw(attach, chosen)
    with st.popover("A new player", key=f"{key}-new"), st.form(f"{key}-form", border=False):
        written = stored.written_player
        name, player_id = st.text_input("Name", written.name or ""), st.text_input("Player ID", written.id or "")
        if st.form_submit_button("Add the player"):
            player = Player(name.strip(), player_id.strip() or None, written.birth_year)
            feedback.attempt_and_redraw(lambda: attach(roster.add(player, desk.judge)))


def _rulings(desk: Desk, opened: OpenList) -> None:
    with st.container(horizontal=True):
        if opened.report.objections and st.button("Accept a finding…"):
            _accept(desk, opened)
        if remedy_may_help(desk.event.checker, opened.report) and st.button("Replace with basic Energy…"):
            _remedy(desk, opened)


@st.dialog("Accept a finding")
def _accept(desk: Desk, opened: OpenList) -> None:
    findings = [finding for finding in opened.report.findings if finding.level is not Level.NOTE]
    with st.form("accept", border=False):
        at = st.radio("Let this pass", range(len(findings)), format_func=lambda at: style.plain(findings[at].message))
        reason = st.text_input("Reason", placeholder="A new card, a language exception…")
        if st.form_submit_button("Accept", type="primary"):
            feedback.attempt_and_redraw(desk.event.lists.accept, opened, findings[at], desk.judge, reason)


@st.dialog("Replace with basic Energy")
def _remedy(desk: Desk, opened: OpenList) -> None:
    remedy, deck = desk.event.checker.support.remedy, opened.report.deck
    assert remedy  # the button is there only where the game has one
    any_choice = next(iter(remedy.choices.values()))
    try:
        example = replace_with_energy(desk.event.checker, deck, any_choice, opened.accepted)
    except DeckcheckError as error:
        style.box("review", str(error))
        return
    changes = describe_changes(deck, example).replace(f"{any_choice}.", f"{remedy.filler}.")
    style.box("note", changes, f"Section {remedy.section}")
    st.write("Which Energy does the player choose? It is recorded as an amendment.")
    with st.container(horizontal=True):
        chosen = [card for word, card in remedy.choices.items() if st.button(word)]
    if chosen:
        feedback.attempt_and_redraw(desk.event.lists.replace_with_energy, opened, chosen[0], desk.judge)


def _footer(desk: Desk, stored: StoredList, reason: str) -> None:
    lists = desk.event.lists
    with st.container(horizontal=True):
        if stored.revision:
            for kind in ("pdf", "html"):
                content, name = partial(write_report, desk.event, stored.number, kind), f"list-{stored.number}.{kind}"
                st.download_button(f"Report, {kind.upper()}", content, name, on_click="ignore")
        if not stored.withdrawn:
            st.button("Withdraw", on_click=feedback.attempt, args=(lists.withdraw, stored.number, desk.judge, reason))
    with st.expander("History"):
        style.box("note", f"{stored.added_at[:16].replace('T', ' ')}, {stored.added_by}: Added {stored.origin}.")
        for change in lists.history(stored.number):
            style.box("note", str(change))
    if stored.player is not None:
        with st.expander("It is another player’s list"):
            _choose_owner(desk, stored, reason)
    with st.expander("The original", expanded=not stored.revision):
        _original(desk, stored)


def _original(desk: Desk, stored: StoredList) -> None:
    for at, document in enumerate(desk.event.lists.originals(stored.number)):
        try:
            if not document.is_picture_or_pdf:
                st.code(document.text()[:TEXT_SHOWN], language=None, wrap_lines=True)
            elif not stored.revision:  # a list that was read shows its photo above
                pictures.show_marked(Picture(document.data, 1 if document.kind() == "pdf" else None), [])
        except DeckcheckError:
            st.caption("It cannot be shown here.")
        name = document.name.replace("\\", "/").rpartition("/")[2]
        st.download_button("Download it", partial(bytes, document.data), name, key=f"original-{at}", on_click="ignore")
