"""Before a roster or a form is imported: which column is taken for what, for the organiser to confirm or change."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from checker import COLUMN_ROLES, ColumnChoice, Document, InputError, Player, Preview
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import files, link
from checker.ui.desk.session import Desk
from checker.ui.memory import memory

_NAME_ROLES = ("name", "first", "last")


@dataclass
class Held:
    """An uploaded file that waits for the organiser's word."""

    document: Document
    preview: Preview
    chosen: dict[str, list[str]] = field(default_factory=dict)  # only the roles that the organiser changed
    key: str = field(default_factory=lambda: uuid4().hex)


def waiting(desk: Desk, noun: str) -> list[Held]:
    """The files of this event whose rows are each a `noun`, and which are not imported yet."""
    held: list[Held] = memory().setdefault(desk.scope("held", noun), [])
    return held


def take_batches(desk: Desk, noun: str, take: Callable[[list[Document], dict[str, str]], None]) -> None:
    """Give `take` each new batch of files, and the problems of those that did not arrive. It may add to `waiting`.

    A batch stays in the browser while any file waits, so that a reload loses none. Importing it again changes nothing.
    """
    taken: set[str] = memory().setdefault("batches", set())
    for batch in files.batches(desk.scope("import", noun)):
        if batch not in taken:
            feedback.attempt(take, list(files.arrived(batch).values()), files.refused(batch))
            taken.add(batch)
            st.rerun()
        if not waiting(desk, noun):
            link.forget(batch)


def show(
    desk: Desk,
    noun: str,
    preview_of: Callable[[Document, ColumnChoice], Preview | None],
    take: Callable[[Desk, Document, ColumnChoice], None],
) -> None:
    """Draw the first file that is `waiting`. `take` imports it."""
    queue = waiting(desk, noun)
    held = queue[0]
    # The choice is a draft too, or a reload would put our guess back unnoticed.
    draft = desk.scope("columns", noun, zlib.crc32(held.document.data))
    if not held.chosen and (kept := link.draft(draft)) and (restored := preview_of(held.document, kept)):
        held.preview, held.chosen = restored, kept
    preview = held.preview

    def choose(role: str, headings: list[str]) -> None:
        if held not in queue:  # Streamlit may still report a menu of a file that was cancelled or imported
            return
        chosen = held.chosen | {role: headings}
        if role in _NAME_ROLES:  # or a change to one would move the others unasked
            chosen = {own: list(preview.taken[own]) for own in _NAME_ROLES} | chosen
        # A column has one role.
        chosen |= {own: [one for one in old if one not in headings] for own, old in chosen.items() if own != role}
        held.key = uuid4().hex
        if (changed := preview_of(held.document, chosen)) is None:
            raise InputError("With those columns, no row gives a player or a list.")
        held.preview, held.chosen = changed, chosen
        link.keep(draft, chosen)

    def confirm() -> None:
        if held in queue:  # a second tap finds it gone
            take(desk, held.document, held.chosen)
            close()

    def close() -> None:
        queue[:] = [other for other in queue if other is not held]
        link.forget(draft)

    st.subheader("Check the columns", anchor=False)
    st.caption(style.plain(f"{held.document.name}: nothing is imported yet."))
    with st.container():  # or the buttons below would show twice for a moment when a doubt goes
        for role in preview.taken:
            _role(held, role, choose)
        if preview.first_players:
            first = map(_described, preview.first_players)
            style.box("note", f"{plural(preview.rows, noun)}, beginning with:", *first)
        for note in preview.notes:
            style.box("review", note)
    with st.container(horizontal=True):
        label, blocked = f"Import {plural(preview.rows, noun)}", bool(preview.doubts)
        st.button(label, type="primary", disabled=blocked, on_click=feedback.attempt, args=(confirm,))
        st.button("Cancel", on_click=close)
    if preview.doubts:
        st.caption(f"First settle: {', '.join(COLUMN_ROLES[role] for role in preview.doubts)}.")


def _role(held: Held, role: str, choose: Callable[[str, list[str]], None]) -> None:
    """The columns of one role. One that is in doubt starts empty, so that the organiser has to pick."""
    preview, key = held.preview, f"column-{role}-{held.key}"
    doubt = preview.doubts.get(role)
    st.multiselect(
        COLUMN_ROLES[role],
        preview.headings,
        () if doubt and role not in held.chosen else preview.taken[role],
        key=key,
        placeholder="Choose a column" if doubt else "None",
        on_change=lambda: feedback.attempt(choose, role, st.session_state[key]),
    )
    if doubt:
        style.box("review", doubt)
        if role != "list":
            label = "Let the lowest row count" if role == "time" else "Take no column for this"
            st.button(label, f"none-{key}", on_click=feedback.attempt, args=(choose, role, []))


def _described(player: Player) -> str:
    facts = [
        player.name or "No name",
        player.id and f"ID {player.id}",
        player.birth_year and f"born {player.birth_year}",
    ]
    return ", ".join(str(fact) for fact in facts if fact)
