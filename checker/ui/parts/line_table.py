"""A list's lines as a table, and the dialog that corrects one."""

from dataclasses import replace
from typing import Any

import streamlit as st

import checker as deckcheck
from checker import Checker, Conflict, Entry, Identity, UsageError
from checker.output import plural
from checker.ui import checkers, edits, feedback
from checker.ui.browser import forms, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.edits import Edit, Mark
from checker.ui.parts import pictures
from checker.ui.parts.editor import Editor


def show(editor: Editor, folded: bool = False) -> None:
    """Draw the lines, each of which opens its correction. With `folded`, they are inside an expander."""
    deck = editor.deck

    def correct(mark: Any) -> None:
        forms.open_dialog(editor.scope, "line", {"mark": mark})

    title = f"All {plural(len(deck.entries), 'line')}"
    with st.expander(title, key=f"lines-{editor.scope}") if folded else st.container():
        columns = ["", "Count", "Card (tap to correct)"]
        tables.show(f"{editor.scope}/lines", "Lines", columns, _rows(editor), correct, main=2)
    if aside := deck.set_aside:
        with st.expander(f"Set aside: {plural(len(aside), 'line')}"):
            st.text("\n".join(aside))
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Add a line", key=editor.key("add"), on_click=correct, args=(None,))
        if editor.undo:
            st.button("Undo", key=editor.key("undo"), on_click=feedback.attempt, args=(editor.undo,))


def _rows(editor: Editor) -> list[tables.Row]:
    rows, zone = [], None
    for index, entry in enumerate(editor.deck.entries):
        if entry.zone and entry.zone != zone:
            rows.append(tables.heading(editor.checker.format.game.zone_name(entry.zone), index))
        zone, level = entry.zone, editor.report.level_of(index)
        marks = [tables.badge(level, level)] if level else []
        marks += [tables.badge("note", "corrected")] if entry.corrected else []
        key = edits.to_json(editor.lines.mark("entries", index))
        rows.append(tables.row(key, f"{index + 1}.", f"{entry.count} ×", [entry.title, *marks]))
    for index, line in enumerate(editor.deck.struck):
        words: tables.Cell = [line.written.strip() or "A line", tables.badge("note", "not counted")]
        rows.append(tables.row(edits.to_json(editor.lines.mark("struck", index)), "", "", words, struck=True))
    return rows


def show_dialog(editor: Editor) -> None:
    """Draw the dialog that corrects, brings back or adds a line, if it is open."""
    if (about := forms.opened(editor.scope, "line")) is None:
        return
    checker, deck = editor.checker, editor.deck
    mark = Mark(**about["mark"]) if about["mark"] else None
    place = editor.lines.find(mark) if mark else None
    line = editor.lines.line(*place) if place else None
    entry = deck.entries[place[1]] if place and place[0] == "entries" else None
    start = entry or (deckcheck.as_written(checker, line) if line else None)
    fields = _fields(editor, start)

    def save(edit: Edit | None, values: Values) -> None:
        try:
            if edit:
                editor.save([edit], values.get("reason", ""))
            else:
                feedback.tell("note", "Nothing was changed.")
        except Conflict as conflict:
            now = edits.to_json(editor.lines.mark(*place)) if place else None
            forms.change_dialog(editor.scope, "line", {"mark": now})
            raise Conflict(f"{conflict} Save again to overrule that.") from conflict

    def correct(values: Values) -> None:
        if entry:
            save(_edit(checker, mark, entry, values, Values(fields, {})), values)
        else:
            card = card_in(checker, values, start.card if start else None)
            save(Edit("set" if mark else "add", mark, _count_in(values), card, values.get("zone") or None), values)

    buttons = {"Save": correct} | ({"Strike out": lambda values: save(Edit("strike", mark), values)} if entry else {})
    texts = [f"{'Read as' if line.box else 'Written'}: {line.written}"] if line else []
    picture = pictures.crop_address(deck.pictures[line.picture], line.box) if line and line.box else None
    forms.dialog(editor.scope, "Correct the line" if mark else "Add a line", fields, buttons, texts, picture)


def _fields(editor: Editor, start: Entry | None) -> list[Field]:
    game = editor.checker.format.game
    fields = card_fields(editor.checker, start.card if start else None)
    if start and not (start.name and start.card.recognised):  # show what is written, not the nearest name
        fields[0] = replace(fields[0], value=start.title.strip("“”"))
    fields.insert(0, Field("count", "Count", "number", max(start.count, 1) if start else 1))
    if game.zones and game.headings_decide:
        zones = {"": "By the card’s type"} | {key: game.zone_name(key) for key in game.zones}
        fields.append(Field("zone", "Part of the deck", "select", (start and start.zone) or "", zones))
    if editor.is_locked:
        fields.append(Field("reason", "Reason, if the deck itself changes", placeholder="None for a misreading"))
    return fields


def _count_in(values: Values) -> int:
    if not (count := values.number("count")):
        raise UsageError("Give a count of 1 or more.")
    return count


def _edit(checker: Checker, mark: Mark | None, entry: Entry, values: Values, before: Values) -> Edit | None:
    """The change that the dialog's `values` ask for. `before` is what it showed when it opened."""
    if values.number("count") == 0:
        return Edit("strike", mark)
    count, zone, card = _count_in(values), values.get("zone") or None, card_in(checker, values, entry.card)
    if all(values.get(name) == before.get(name) for name in ("card", "rarity")):
        if entry.name and entry.card.recognised:
            is_same = entry.sure and entry.card.firm and (count, zone or entry.zone) == (entry.count, entry.zone)
            return None if is_same and not entry.other_counts else Edit("set", mark, count, None, zone)
        if zone in (None, entry.zone):
            return Edit("count", mark, count)
    return Edit("set", mark, count, card, zone)


def card_fields(checker: Checker, current: Identity | None) -> list[Field]:
    """The fields that name a card, starting from `current`."""
    game, name = checker.format.game, current.print_label if current and current.name else ""
    fields = [Field("card", "Card", "card", name, cards=checkers.token_of(checker), placeholder="Type its name")]
    if game.rarities:
        rarity = (current and current.rarity) or game.default_rarity or next(iter(game.rarities))
        fields.append(Field("rarity", "Rarity", "select", rarity, {own: own for own in game.rarities}))
    return fields


def card_in(checker: Checker, values: Values, current: Identity | None) -> str:
    """The card that `card_fields` hold, as a list would have it, with no count."""
    card: str = values["card"]
    if not card:
        raise UsageError("Give the card.")
    typed = checker.names.identify(card)
    if "rarity" in values and not typed.rarity_written:
        card += f" - {values['rarity']}"
    return f"{card} [{current.language}]" if current and current.language and not typed.language else card
