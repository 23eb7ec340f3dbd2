"""The controls that say what a list is checked against. A `scope` is the start of their drafts' names."""

from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

import card_db
from checker import Checker, InputError, OwnFormat, UsageError, formats, support_for
from checker.rules import LANGUAGES, FromSet, InPool, Language
from checker.ui import background, house_files
from checker.ui.browser import files, forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.checkers import checker_for
from checker.ui.parts import protectors
from checker.ui.samples import Sample

_FIRST_DAY, _LAST_DAY = date(1999, 1, 1), date(2100, 1, 1)
CHECK, NEW_EVENT = "check", "event-files/new"  # the scopes of the pages that ask for a format
_OWN = "own"
_OF_SAMPLE = "sample "


def format_field() -> Field:
    house = {key: f"{own.name} (house rules)" for key, own in house_files.listed().items()}
    return choice_of_format("format", "Format", house | formats() | {_OWN: "Your own format file"})


def choice_of_format(name: str, label: str, names: dict[str, str]) -> Field:
    """A field that offers these formats, with each game's main one first."""
    main_formats = filter(None, (support_for(game).main_format for game in card_db.games()))
    choices = {key: names[key] for key in [*main_formats, *names]}
    return Field(name, label, "select", next(iter(choices)), choices, live=True, narrow=True)


def choose_format(key: str) -> None:
    """Make it this browser's format for checking a deck and for a new event."""
    for name in (f"{CHECK}/format", f"{NEW_EVENT}/format"):
        kept = {field: value for field, value in (link.draft(name) or {}).items() if field == "date"}
        link.keep(name, kept | {"format": key})
    link.forget(f"{CHECK}/sample")  # a sample would be shown by its own format


def format_source(scope: str, chosen: str) -> str | OwnFormat:
    """The `chosen` format. An organiser's own is asked for here, and raises `UsageError` until it is given."""
    with st.container():
        if chosen != _OWN:
            return house.source if (house := house_files.listed().get(chosen)) else chosen
        files.choose(
            f"{scope}/format-files", "Format file", "Your format file (.toml), and its card list if it has one."
        )
        documents = list(files.documents(f"{scope}/format-files").values())
    if not documents:
        raise UsageError("Add the format file.")
    return OwnFormat.from_uploads(documents[::-1])  # of two format files, the newer is meant


def format_and_date(scope: str, sample: Sample | None = None) -> Checker:
    """Draw the choice of format and date, and give their checker. A sample's are kept apart from the user's own."""
    name = f"{scope}/format"
    entered = link.draft(name) or {}
    chosen, day = format_field(), Field("date", "Event date", "date", str(date.today()), live=True, narrow=True)
    if sample:
        chosen = replace(chosen, name=f"{_OF_SAMPLE}format", value=sample.format)
        day = replace(day, name=f"{_OF_SAMPLE}date", value=str(sample.date))
    elif any(key.startswith(_OF_SAMPLE) for key in entered):
        # What the user chose while the sample was shown is their own choice.
        link.keep(name, {key.removeprefix(_OF_SAMPLE): entered[key] for key in sorted(entered)})
    values = forms.show(name, [chosen, day])
    source = format_source(scope, values[chosen.name])
    return _with_set(scope, checker_for(source, date_in(values[day.name])))


def date_in(entered: str) -> date:
    """The date that a date field holds. Raises `UsageError` if it is empty or cannot be an event's."""
    if not str(_FIRST_DAY) <= entered <= str(_LAST_DAY) or len(entered) != len(str(_LAST_DAY)):
        raise UsageError(f"Give the event’s date, from {_FIRST_DAY.year} to {_LAST_DAY.year}.")
    return date.fromisoformat(entered)


def _with_set(scope: str, checker: Checker) -> Checker:
    """Draw the field for the set, if the format takes one, and give the checker with it."""
    with st.container():
        if not (rule := checker.format.rule(FromSet)) or rule.sets:
            return checker
        label = "The event’s set" if rule.needed else "The event’s set, if cards must be from it"
        written = forms.show(f"{scope}/set", [Field("set", label, placeholder="Its code or name", live=True)])["set"]
    return checker_for(checker.format_source, checker.date, set=written) if written else checker


def begin_sample(scope: str, sample: Sample) -> None:
    """Forget the last sample's format and date. This one's format will stay if the user has never chosen one."""
    own = {key: value for key, value in (link.draft(f"{scope}/format") or {}).items() if not key.startswith(_OF_SAMPLE)}
    link.keep(f"{scope}/format", own if "format" in own else own | {f"{_OF_SAMPLE}format": sample.format})


def with_details(event_scope: str, player_scope: str, basic: Checker) -> Checker:
    """Draw the pool, the protectors, the event's place and the languages, and give `basic` with them."""
    pool = st.container()
    with st.expander("Sleeves and event details", key="details"):
        held = forms.show(f"{player_scope}/protectors", protectors.fields())
        options = place_in(forms.show(f"{event_scope}/place", place_fields(basic)))
        if options:
            values = forms.show(f"{player_scope}/languages", _language_fields(basic, options["tier"]))
            options |= {name: value or None for name, value in values.items()}
            options["languages"] = tuple(values["languages"])
    checker = checker_for(basic.format_source, basic.date, set=basic.set, **options) if options else basic
    with pool:
        return _with_pool(player_scope, checker).with_protectors(protectors.declared(held))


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


def _language_fields(checker: Checker, tier: str | None) -> list[Field]:
    rule = checker.format.rule(Language)
    assert rule  # only such a format asks for a place
    home = [
        _optional("home_zone", "The player’s rating zone", list(rule.zones)),
        _optional("home_country", "The player’s country, if it is one of these", list(rule.countries)),
    ]
    languages = Field("languages", "Languages of the cards", "several", [], LANGUAGES, live=True)
    return [languages, *(home if tier in rule.home_country_tiers else [])]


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
