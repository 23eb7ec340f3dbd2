"""One player's deck check, and its record. All of it is a draft on the judge's device until it is recorded."""

import zlib
from dataclasses import replace

import streamlit as st

from checker import EventError, Finding, Level, RuleId, UsageError, Verdict
from checker.event import DeckCheck, OpenList, RosterEntry
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import navigation, penalties, recheck, standing
from checker.ui.desk.session import Desk
from checker.ui.parts import frame, inspection, protectors
from checker.ui.parts.inspection import Outcome

_RESULTS = {str(verdict): verdict.title() for verdict in Verdict}
_LIST_IS = {"review": "in review", "reading": "being read"}
_BY_HAND = Field("by hand", "I compared every card with the list myself", "check", when=("result", [Verdict.LEGAL]))


def show(desk: Desk, entry: RosterEntry) -> None:
    event, scope, verdict = desk.event, desk.scope("check", entry.number), frame.verdict_place()
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Back", on_click=navigation.set_open_player, args=(None,), icon=":material/arrow_back:")
        if entry.number in event.deck_checks.picked() or link.drafts_under(f"{scope}/"):
            st.button("Skip this player…", on_click=forms.open_dialog, args=(desk.scope("skip"), str(entry.number)))
    with st.container(key="dialogs"):
        if forms.opened(desk.scope("skip"), str(entry.number)):
            _skip(desk, entry, scope)
    stored = event.lists.get(entry.list) if entry.list else None
    opened = event.lists.open(stored.number) if stored and stored.revision else None
    status = stored.status if stored else entry.list_status  # a re-check may have ended since the entry was read
    words = _LIST_IS.get(status, style.status_name(status))
    about = f"The list is {words}, with {plural(opened.report.total, 'card')}." if opened else None
    style.box(status, about or "There is no list to go by.", label=str(entry.player))
    with st.container():
        if stored and status != "legal" and st.button("Open the list"):
            navigation.go_to_list(desk, stored.number)
        standing.show_seat(desk, entry)
        if stored:
            recheck.follow(desk, stored)
        for check in event.deck_checks.done(entry.number):
            style.box(check.verdict, str(check), label="Already recorded")
    entered = forms.show(f"{scope}/protectors", protectors.fields(stored.protectors if stored else ""))
    declared, doubts = None, []
    try:
        declared = protectors.declared(entered)
    except UsageError as error:
        doubts.append(Finding(RuleId.PROTECTORS, Level.REVIEW, str(error)))
    deck, accepted = (opened.report.deck, opened.accepted) if opened else (None, None)
    checker = event.lists.checker_of(stored) if stored else event.checker
    checker = checker if declared is None else checker.with_protectors(declared)
    outcome = inspection.show(checker, deck, scope, verdict, accepted, str(entry.player), tuple(doubts))
    _record(desk, entry, opened, outcome, declared)


def _skip(desk: Desk, entry: RosterEntry, scope: str) -> None:
    def skip(_: Values) -> None:
        if entry.number in desk.event.deck_checks.picked():
            desk.event.deck_checks.drop_pick(entry.number, desk.judge)
        link.forget(scope)
        navigation.set_open_player(None)

    text = "Nothing is recorded, and what you have entered for this check is thrown away."
    forms.dialog(desk.scope("skip"), f"Skip {entry.player}?", [], {"Skip": skip}, [text], grave=True)


def _record(desk: Desk, entry: RosterEntry, opened: OpenList | None, outcome: Outcome, declared: str | None) -> None:
    scope, suggested = desk.scope("check", entry.number), outcome.verdict
    faults = outcome.report.objections if outcome.report else ()
    failed = [check for check in desk.event.deck_checks.done(entry.number)[-1:] if check.verdict != Verdict.LEGAL]
    # The tick box gets a new name whenever the faults change, so that an earlier tick does not cover a new fault.
    despite = f"despite {zlib.crc32(repr((faults, failed)).encode())}"
    overruled = {"the findings above": faults, "the check that is already recorded": failed}
    against = " and ".join(what for what, own in overruled.items() if own)

    def record(values: Values) -> None:
        if declared is None:
            raise EventError("First say how many cards are in each kind of protector.")
        if opened and opened.stored.to_recheck:
            raise EventError("The list is being re-checked. Look at the result, and tap again.")
        # The last taps of a tally, or another judge's correction, may not have reached the screen yet.
        if values["shown"] != (suggested or ""):
            raise EventError(f"The suggested result is now “{suggested or 'none'}”. Look at it, and tap again.")
        if values["result"] == Verdict.LEGAL and not values.get("by hand", True):
            raise EventError("No card has been seen. Tally or photograph them, or confirm that you compared them.")
        if values["result"] == Verdict.LEGAL and against and not (values[despite] and values["notes"]):
            raise EventError(f"To record Legal despite {against}, tick that box and say why in the notes.")
        check = _as_entered(DeckCheck(entry.number, desk.judge, "", findings=faults), values)
        if opened:
            desk.event.lists.declare_protectors(opened, declared, desk.judge, "As found at the deck check.")
        number = desk.event.deck_checks.record(check, action=values.action)
        if check.verdict == Verdict.ILLEGAL:
            penalties.offer(desk, replace(check, number=number), outcome.report.findings if outcome.report else ())
        link.forget(scope)
        link.keep(desk.scope("round"), check.round)
        feedback.tell("legal", f"Recorded for {entry.player}.")
        navigation.set_open_player(None)

    st.subheader("Record it", anchor=False)
    with st.container():
        if moved := desk.event.deck_checks.moved(entry.number):
            style.box("review", moved, "The record starts with the round and table of the draw.")
    seat = desk.event.deck_checks.seat(entry.number)
    place = (seat.round, seat.table) if seat else (link.draft(desk.scope("round")), None)
    result, *others = _fields(DeckCheck(entry.number, desk.judge, suggested or "", *place))
    ticks = [] if outcome.has_cards else [_BY_HAND]
    ticks += [replace(_BY_HAND, name=despite, label=f"It is legal despite {against}")] if against else []
    fields = [result, *ticks, *others, Field("shown", "", "shown", suggested or "")]
    forms.show(f"{scope}/record", fields, {"Record the deck check": record})


def show_correction(desk: Desk, scope: str, check: DeckCheck, player: str) -> None:
    """Draw the dialog that corrects or removes a recorded check."""

    def save(values: Values) -> None:
        corrected = _as_entered(replace(check, judge=desk.judge), values)
        number = desk.event.deck_checks.record(corrected, action=values.action, replaces=check.number)
        if corrected.verdict == Verdict.ILLEGAL != check.verdict:
            penalties.offer(desk, replace(corrected, number=number), ())

    buttons = {"Save": save, "Remove this check": lambda _: desk.event.deck_checks.remove(check.number, desk.judge)}
    forms.dialog(scope, f"The deck check of {player}", _fields(check), buttons, [str(check)])


def _fields(check: DeckCheck) -> list[Field]:
    return [
        Field("result", "Result", "choice", check.verdict or None, _RESULTS),
        Field("round", "Round", "number", check.round, narrow=True),
        Field("table", "Table", "number", check.table_number, narrow=True),
        Field("minutes", "Extra minutes", "number", check.extension_minutes or None, narrow=True),
        Field("proxy", "Proxy issued for", value=check.proxy, placeholder="No card"),
        Field("notes", "Notes", "lines", check.notes),
    ]


def _as_entered(check: DeckCheck, values: Values) -> DeckCheck:
    if not values["result"]:
        raise EventError("Choose the result.")
    check = replace(check, verdict=values["result"], round=values.number("round"), table_number=values.number("table"))
    return replace(check, extension_minutes=values.number("minutes") or 0, proxy=values["proxy"], notes=values["notes"])
