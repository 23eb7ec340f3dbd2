"""Changing the live event's format or date, and repeating it."""

import datetime
from dataclasses import replace

import streamlit as st

from checker import Checker
from checker.event import Details
from checker.rules import FromSet
from checker.ui import access, event_files, feedback, style
from checker.ui.browser import forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.checkers import checker_for
from checker.ui.desk import controls, recheck
from checker.ui.desk.session import Desk
from checker.ui.parts import format_choice

_PRESENT = "present"  # the event's own format, in the menu of formats
_PLACE = ("zone", "tier", "country")


def show_change(desk: Desk) -> None:
    """Draw the form that changes the format, the date and what goes with them."""
    event, details, scope = desk.event, desk.event.details, desk.scope("rules")
    present, offered = event.checker, format_choice.format_field()
    others = {key: name for key, name in offered.options.items() if key != present.format_source}
    menu = replace(offered, value=_PRESENT, options={_PRESENT: f"{present.format.name} (as now)"} | others)
    chosen = forms.show(f"{scope}/format", [menu])["format"]
    try:
        source = None if chosen == _PRESENT else format_choice.format_source(scope, chosen)
        checker = checker_for(source, details.date) if source else present
    except link.REFUSALS as error:
        style.box("error", str(error))
        return
    fields = [Field("date", "Date", "date", str(details.date)), *_set_field(checker, present, details)]
    fields += [_holding(field, getattr(details, field.name)) for field in format_choice.place_fields(checker)]

    def change(values: Values) -> None:
        if details.zone and values.get("zone") == "":
            values.update(dict.fromkeys(_PLACE, ""))
        # What was left as it stood is not sent, so it cannot undo another judge's change.
        given = {own.name: values[own.name] for own in fields if values[own.name] != own.value}
        given |= {"date": format_choice.date_in(given["date"])} if "date" in given else {}
        before = event.lists.statuses()
        done = event.change(desk.judge, format=source, reason=values.get("reason"), recheck=False, **given)
        if done.summary:
            is_same_game = checker.format.game.id == present.format.game.id
            recheck.compare_with(desk, before if is_same_game else None)  # another game changes nearly every verdict
            desk.reader.wake()
        link.forget(scope)
        feedback.tell("legal", done.summary or "The event is like that already.")

    st.caption("Every list is checked again. Corrections stay, and so does an acceptance whose finding is the same.")
    forms.show(f"{scope}/details", fields + controls.reason_field(desk), {"Change and re-check": change})


def _set_field(checker: Checker, present: Checker, details: Details) -> list[Field]:
    rule, is_same_game = checker.format.rule(FromSet), checker.format.game.id == present.format.game.id
    card_set = details.card_set if is_same_game else None
    if not rule or (rule.sets and not card_set):
        return []
    return [Field("set", "Set", value=card_set or "", placeholder="Its code or name")]


def _holding(field: Field, value: str | None) -> Field:
    """The menu with this value chosen. The command line takes values that the menu does not offer."""
    return replace(field, value=value, options={value: value.title()} | dict(field.options)) if value else field


def show_repeat_dialog(desk: Desk) -> None:
    """Draw the dialog that makes the next event from this one, if it is open."""
    if not forms.opened(desk.scope(), "repeat"):
        return
    details, is_laptop = desk.event.details, access.is_laptop()

    def repeat(values: Values) -> None:
        day, name = format_choice.date_in(values["date"]), values["name"] or details.name
        new = event_files.repeat(desk.event, day, name, desk.judge)
        label = event_files.label_of(new.details)
        if values.get("live"):
            event_files.make_live(new.path)
            feedback.tell("legal", f"{label} is now live on every device.")
        else:
            feedback.tell("legal", f"Made {label}. On the day, choose it on the laptop under “Events and backups”.")

    next_week = details.date + min(datetime.timedelta(weeks=1), datetime.date.max - details.date)
    fields = [Field("name", "Name", value=details.name), Field("date", "Date", "date", str(next_week))]
    fields += [Field("live", "Make it the live event now", "check")] if is_laptop else []
    text = "The new event gets this one’s format and roster, with no lists, checks or penalties. This one stays."
    forms.dialog(desk.scope(), "Repeat this event", fields, {"Make the new event": repeat}, [text])
