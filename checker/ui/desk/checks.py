"""Deck checks at an event: who is drawn, who waits, and what has been recorded."""

import streamlit as st

from checker import EventError
from checker.event import Coverage
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import forms, link, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import controls, navigation, one_check, penalties, top_cut
from checker.ui.desk.session import Desk
from checker.ui.desk.standing import division_field

DONE_SHOWN = 100


def show(desk: Desk) -> None:
    if entry := navigation.open_player(desk):
        one_check.show(desk, entry)
        return
    penalties.open_if_just_failed(desk)
    if not desk.event.roster.count():
        style.box("note", "Deck checks are recorded against players, and the roster is empty.")
        navigation.link_to("roster", "Import the roster")
        return
    by_division = desk.event.deck_checks.coverage_by_division()
    with st.container():
        field = division_field(list(by_division))
        division = forms.show(desk.scope("division"), [field])["division"] or None if field else None
    coverage = desk.event.deck_checks.coverage(division)
    st.progress(min(coverage.checked / (coverage.expected or coverage.players), 1.0), style.plain(str(coverage)))
    with st.container():
        if field and not division:
            st.caption(
                style.plain(" · ".join(f"{name} {own.checked} of {own.players}" for name, own in by_division.items()))
            )
        if standing := desk.event.tournament.summary():
            st.caption(style.plain(standing))
    with st.container():
        top_cut.show(desk, division)
    with st.container():
        waiting = _waiting(desk, division)
    _choose(desk, division, coverage, waiting)
    _past(desk)


def _choose(desk: Desk, division: str | None, coverage: Coverage, waiting: int) -> None:
    """Draw the forms that draw players or a table, and that pick a player."""
    checks = desk.event.deck_checks

    def draw(values: Values) -> None:
        options = {"action": values.action, "division": values["division"]}
        drawn = checks.draw(values.number("size") or 0, desk.judge, values["seed"], **options)
        feedback.tell("legal", f"Drawn: {plural(len(drawn.players), 'player')}.")

    def draw_table(values: Values) -> None:
        drawn = checks.draw_tables(1, desk.judge, values["seed"], action=values.action, division=values["division"])
        feedback.tell("legal", f"Drawn: {str(drawn.tables[0]).lower()}.")

    def pick(values: Values) -> None:
        if not values["player"]:
            raise EventError("Choose one player.")
        checks.pick(int(values["player"]), desk.judge)

    size = Field("size", "How many", "number", max(coverage.expected - coverage.checked - waiting, 1), narrow=True)
    seed = Field("seed", "Seed, to repeat a draw", placeholder="A random one", narrow=True)
    buttons = {"Draw at random": draw} | ({"Draw a table": draw_table} if desk.event.tournament.tables() else {})
    forms.show(desk.scope("draw"), [size, seed, Field("division", "", "shown", division or "")], buttons)
    forms.show(desk.scope("pick"), [controls.player_field(desk, "Or pick a player")], {"Pick": pick})


def _waiting(desk: Desk, division: str | None) -> int:
    """Draw the players who wait, after those whose check has begun on this device. Gives how many there are."""
    event = desk.event
    begun = dict.fromkeys(int(name.partition("/")[0]) for name in link.drafts_under(desk.scope("check", "")))
    everyone = event.roster.several(dict.fromkeys([*begun, *event.deck_checks.picked()]))
    seats = {entry.number: event.deck_checks.seat(entry.number) for entry in everyone}
    own = {entry.number for entry in everyone if division in (None, entry.player.division)}
    # Divisions may share a pod, and a table's two players belong together.
    own |= {seat.opponent for number, seat in seats.items() if number in own and seat and seat.opponent}
    rows = []
    for entry in (entry for entry in everyone if entry.number in own):
        marks = [tables.badge("note", str(seats[entry.number]))] if seats[entry.number] else []
        if event.deck_checks.moved(entry.number):
            now = event.tournament.seat(entry.number)
            marks += [tables.badge("review", f"now {str(now).lower()}" if now else "now not paired")]
        marks += [tables.badge("reading", "begun")] if entry.number in begun else []
        marks += [tables.badge("note", "dropped")] if entry.dropped else []
        rows.append(tables.row(entry.number, controls.status_badge(entry.status), [str(entry.player), *marks]))
    st.subheader("Waiting", anchor=False)
    tables.show(
        desk.scope("waiting"), "Waiting", ["Status", "Player (tap to begin)"], rows, navigation.set_open_player, 1
    )
    if others := len(everyone) - len(rows):
        st.caption(f"Waiting in other divisions: {others}.")
    elif not rows:
        st.caption("Nobody. Draw some players, or pick one.")
    return len(rows)


def _past(desk: Desk) -> None:
    checks, scope = desk.event.deck_checks, desk.scope("recorded")
    labels = desk.event.roster.labels() | {number: str(own) for number, own in desk.event.roster.removed().items()}
    done = {check.number: check for check in checks.done()[::-1]}

    def correct(number: int) -> None:
        forms.open_dialog(scope, "check", {"number": number})

    with st.container(key="dialogs"):
        if (about := forms.opened(scope, "check")) and (check := done.get(about["number"])):
            one_check.show_correction(desk, scope, check, labels[check.player])
    with st.container():
        if done:
            st.subheader("Done", anchor=False)
        rows = [
            tables.row(own.number, controls.status_badge(own.verdict), labels[own.player], own.round, own.at[11:16])
            for own in list(done.values())[:DONE_SHOWN]
        ]
        tables.show(f"{scope}/rows", "Done", ["Result", "Player (tap to correct)", "Round", "At"], rows, correct, 1)
    if draws := checks.draws():
        with st.expander("Draws"):
            for draw in draws:
                drawn = "; ".join(labels.get(player, "a removed player") for player in draw.players)
                held_to = "; ".join(filter(None, [draw.division, *map(str, draw.tables)]))
                style.box("note", drawn, held_to, f"By {draw.judge}", label=f"Seed {draw.seed}")
    if history := checks.history():
        with st.expander("Corrected and removed checks"):
            for change in history:
                style.box("note", str(change))
