"""The controls that say what a list is checked against."""

from datetime import date
from functools import lru_cache
from typing import Any

import streamlit as st

import card_db
from checker import BUILT_IN_GAMES, Checker, DeckcheckError, Document, OwnFormat, formats
from checker.rules import LANGUAGES, PROTECTOR_KINDS, InPool, Language
from checker.ui import style

_FIRST_DAY, _LAST_DAY = date(1999, 1, 1), date(2100, 1, 1)
_OWN = "own"
_OTHER_PROTECTORS = "other"


def choose_format() -> str | OwnFormat | None:
    """Draw the choice of format, and give it. None while an organiser's own file is still to be uploaded."""
    names = formats() | {_OWN: "Your own format file"}
    choices = list(dict.fromkeys([*(game.main_format for game in BUILT_IN_GAMES), *names]))
    chosen = st.selectbox("Format", choices, format_func=names.__getitem__, key="format", persist_state="session")
    if chosen != _OWN:
        return chosen
    files = st.file_uploader("The TOML file, and its card list if it has one", accept_multiple_files=True)
    if not any(file.name.lower().endswith(".toml") for file in files):
        return None
    return OwnFormat.from_uploads([Document(file.name, file.getvalue()) for file in files])


def format_and_date() -> tuple[str | OwnFormat | None, date]:
    """Draw the choice of format and date side by side, and give both."""
    left, right = st.columns(2)
    st.session_state.setdefault("date", date.today())
    day = right.date_input(
        "Event date",
        min_value=_FIRST_DAY,
        max_value=_LAST_DAY,
        key="date",
        format="YYYY-MM-DD",
        persist_state="session",
    )
    with left:
        return choose_format(), day


def choose_checker() -> Checker | None:
    """Draw all the controls, and give their checker. None while a format file is awaited, or after showing an error."""
    try:
        source, day = format_and_date()
        if source is None:
            return None
        basic = checker_for(source, day)
        with st.expander("Sleeves and event details"):
            options = {"protectors": protectors()} | _pool(basic) | _languages(basic)
        return checker_for(source, day, **options) if any(options.values()) else basic
    except DeckcheckError as error:
        style.box("error", str(error))
        return None


def checker_for(source: str | OwnFormat, day: date, **options: Any) -> Checker:
    """A `Checker` with these arguments, shared by all sessions until a catalogue changes."""
    return _cached_checker(source, day, tuple(card_db.stamp(game) for game in card_db.games()), **options)


@lru_cache(maxsize=16)
def _cached_checker(source: str | OwnFormat, day: date, catalogues: object, **options: Any) -> Checker:
    """`catalogues` is only part of the cache's key, so that an update makes a new checker."""
    return Checker(source, day, **options)


def protectors(key: str = "") -> str:
    """Draw the choice of sleeves or slabs, and give it as `Checker` takes it. A new `key` resets the choice."""
    labels = {"": "Not declared"} | {kind: label[0].upper() + label[1:] for kind, label in PROTECTOR_KINDS.items()}
    labels[_OTHER_PROTECTORS] = "A mix, or slabs by grading service"
    chosen = st.selectbox("What the cards are in", list(labels), format_func=labels.__getitem__, key=f"held-{key}")
    if chosen != _OTHER_PROTECTORS:
        return chosen
    return st.text_input("Each kind, with its grading service and count", placeholder="slabs:PSA=19,slabs:CGC=1")


def place(checker: Checker) -> dict[str, Any]:
    """Ask for the rating zone, kind of event and country, if the rules need them. Gives keywords for `Checker`."""
    rule = checker.format.rule(Language)
    zone = _optional("Rating zone, at Championship Series events", list(rule.zones)) if rule else None
    if not rule or not zone:
        return {}
    tier = _optional("Kind of event", rule.all_tiers)
    return {"zone": zone, "tier": tier, "country": _optional("Country, if it is one of these", list(rule.countries))}


def _pool(checker: Checker) -> dict[str, Any]:
    file = st.file_uploader("The player's pool, as a list") if checker.format.rule(InPool) else None
    return {"pool": Document(file.name, file.getvalue())} if file else {}


def _languages(checker: Checker) -> dict[str, Any]:
    rule, options = checker.format.rule(Language), place(checker)
    if not rule or not options:
        return {}
    options["languages"] = tuple(st.multiselect("Languages of the cards", LANGUAGES, None, LANGUAGES.__getitem__))
    if options["tier"] in rule.home_country_tiers:
        options["home_zone"] = _optional("The player's rating zone", list(rule.zones))
        options["home_country"] = _optional("The player's country, if it is one of these", list(rule.countries))
    return options


def _optional(label: str, choices: list[str]) -> str | None:
    return st.selectbox(label, choices, index=None, format_func=lambda choice: choice.replace("-", " ").title())
