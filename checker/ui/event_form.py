"""The controls that say what a list is checked against. A `scope` is the start of their drafts' names."""

from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from checker import BUILT_IN_GAMES, Checker, InputError, OwnFormat, UsageError, formats
from checker.rules import LANGUAGES, InPool, Language
from checker.ui import background, protectors
from checker.ui.browser import files, forms
from checker.ui.browser.forms import Field, Values
from checker.ui.checkers import checker_for

_FIRST_DAY, _LAST_DAY = date(1999, 1, 1), date(2100, 1, 1)
_OWN = "own"


def format_field() -> Field:
    names = formats() | {_OWN: "Your own format file"}
    choices = {key: names[key] for key in [*(game.main_format for game in BUILT_IN_GAMES), *names]}
    return Field("format", "Format", "select", next(iter(choices)), choices, live=True, narrow=True)


def format_source(scope: str, chosen: str) -> str | OwnFormat:
    """The `chosen` format. An organiser's own is asked for here, and raises `UsageError` until it is given."""
    with st.container():
        if chosen != _OWN:
            return chosen
        files.choose(f"{scope}/format-files", "Format file", "The TOML file, and its card list if it has one.")
        documents = list(files.documents(f"{scope}/format-files").values())
    if not documents:
        raise UsageError("Add the format file.")
    return OwnFormat.from_uploads(documents[::-1])  # of two format files, the newer is meant


def format_and_date(scope: str, sample_day: date | None = None) -> Checker:
    """Draw the choice of format and date, and give their checker. A sample's day is kept apart from the user's own."""
    day = Field("date", "Event date", "date", str(date.today()), live=True, narrow=True)
    day = replace(day, name="sample date", value=str(sample_day)) if sample_day else day
    values = forms.show(f"{scope}/format", [format_field(), day])
    source = format_source(scope, values["format"])
    if not str(_FIRST_DAY) <= values[day.name] <= str(_LAST_DAY) or len(values[day.name]) != len(str(_LAST_DAY)):
        raise UsageError(f"Give the event’s date, from {_FIRST_DAY.year} to {_LAST_DAY.year}.")
    return checker_for(source, date.fromisoformat(values[day.name]))


def with_details(scope: str, basic: Checker) -> Checker:
    """Draw the protectors, the pool and the languages, and give `basic` with them. The `scope` is the player's."""
    place = place_fields(basic)
    fields = [*protectors.fields(), *place, *_language_fields(basic)]
    values = forms.show(f"{scope}/details", fields)
    options = place_in(values)
    if options:
        options |= {"languages": tuple(values["languages"])}
        options |= {name: values[name] or None for name in ("home_zone", "home_country")}
    checker = checker_for(basic.format_source, basic.date, **options) if options else basic
    return _with_pool(scope, checker).with_protectors(protectors.declared(values))


def place_fields(checker: Checker) -> list[Field]:
    """The rating zone, the kind of event and the country, if the rules need them."""
    if not (rule := checker.format.rule(Language)):
        return []
    in_a_zone = ("zone", list(rule.zones))
    return [
        _optional("zone", "Rating zone, at Championship Series events", list(rule.zones)),
        _optional("tier", "Kind of event", rule.all_tiers, in_a_zone),
        _optional("country", "Country, if it is one of these", list(rule.countries), in_a_zone),
    ]


def place_in(values: Values) -> dict[str, Any]:
    """What `place_fields` hold, as keywords for `Checker`."""
    return {name: values[name] or None for name in ("zone", "tier", "country")} if values.get("zone") else {}


def _language_fields(checker: Checker) -> list[Field]:
    if not (rule := checker.format.rule(Language)):
        return []
    at_home = ("tier", list(rule.home_country_tiers))
    return [
        Field("languages", "Languages of the cards", "several", [], LANGUAGES, live=True, when=("zone", [*rule.zones])),
        _optional("home_zone", "The player’s rating zone", list(rule.zones), at_home),
        _optional("home_country", "The player’s country, if it is one of these", list(rule.countries), at_home),
    ]


def _with_pool(scope: str, checker: Checker) -> Checker:
    if not checker.format.rule(InPool):
        return checker
    files.choose(f"{scope}/pool", "Pool", "The player’s pool, as a list.", shrink=True)
    documents = files.documents(f"{scope}/pool")
    if len(documents) > 1:
        raise InputError("Give the pool as one file.")
    if not documents:
        return checker
    pool = background.result("pool", documents, checker, lambda own: own.with_pool(*documents.values()).conditions.pool)
    return checker.with_pool(pool) if pool else checker


def _optional(name: str, label: str, choices: list[str], when: tuple[str, list[str]] | None = None) -> Field:
    options = {"": "None"} | {choice: choice.replace("-", " ").title() for choice in choices}
    return Field(name, label, "select", "", options, live=True, when=when)
