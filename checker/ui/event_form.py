"""The controls that say what a list is checked against."""

import tempfile
from datetime import date
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

import card_db
from checker import Checker, Document, UsageError, formats
from checker.games.languages import NAMES, language_name
from checker.rules.languages import Language
from checker.rules.pool import InPool
from checker.rules.protectors import KINDS

_FIRST = ("pokemon-standard", "veefriends", "eve-classic")
_OWN = "own"
_OTHER_PROTECTORS = "other"


def choose_format() -> str | None:
    """A format's id, or the path of an uploaded format file; None until that is uploaded."""
    names = formats() | {_OWN: "Your own format file"}
    chosen = st.selectbox("Format", list(dict.fromkeys([*_FIRST, *names])), format_func=names.__getitem__, key="format")
    if chosen != _OWN:
        return chosen
    files = st.file_uploader("The TOML file, and its card list if it has one", accept_multiple_files=True)
    return _saved_format(files)


def _saved_format(files: list[UploadedFile]) -> str | None:
    if "format_folder" not in st.session_state:
        st.session_state.format_folder = tempfile.TemporaryDirectory(prefix="deckcheck-")
    paths = {Path(st.session_state.format_folder.name, file.file_id[:8], Path(file.name).name): file for file in files}
    chosen = next((path for path in paths if path.suffix.lower() == ".toml"), None)
    if chosen is None:
        return None
    chosen.parent.mkdir(exist_ok=True)
    for path, file in paths.items():
        (chosen.parent / path.name).write_bytes(file.getvalue())
    return str(chosen)


def choose_checker() -> Checker | None:
    """Raises UsageError for a mistake in the controls."""
    left, right = st.columns(2)
    with left:
        format_name = choose_format()
    st.session_state.setdefault("date", date.today())
    day = right.date_input(
        "Event date", key="date", min_value=date(1999, 1, 1), max_value=date(2100, 1, 1), format="YYYY-MM-DD"
    )
    if format_name is None:
        return None
    plain = _checker(format_name, day)
    with st.expander("Sleeves and event details"):
        options = _protectors() | _pool(plain) | _languages(plain)
    return _checker(format_name, day, **options) if any(options.values()) else plain


def _checker(format_name: str, day: date, **options: Any) -> Checker:
    state = tuple(card_db.store.stamp(game) for game in card_db.games())
    try:
        return _cached_checker(format_name, day, state, **options)
    except UsageError as error:
        raise UsageError(
            str(error).replace(f"{Path(format_name).parent}/", "", Path(format_name).is_absolute())
        ) from error


@st.cache_resource(max_entries=16, show_spinner=False)
def _cached_checker(format_name: str, day: date, catalogues: object, **options: Any) -> Checker:
    """`catalogues` is here so that an update makes a new checker."""
    return Checker(format_name, day, **options)


def _protectors() -> dict[str, Any]:
    labels = {"": "Not declared"} | {kind: label[0].upper() + label[1:] for kind, label in KINDS.items()}
    labels[_OTHER_PROTECTORS] = "A mix, or slabs by grading service"
    chosen = st.selectbox("What the cards are in", list(labels), format_func=labels.__getitem__)
    if chosen == _OTHER_PROTECTORS:
        chosen = st.text_input("Each kind, with its grading service and count", placeholder="slabs:PSA=19,slabs:CGC=1")
    return {"protectors": chosen}


def _pool(checker: Checker) -> dict[str, Any]:
    file = st.file_uploader("The player's pool, as a list") if checker.format.rule(InPool) else None
    return {"pool": Document(file.name, file.getvalue())} if file else {}


def _languages(checker: Checker) -> dict[str, Any]:
    rule = checker.format.rule(Language)
    zone = _optional("Rating zone, at Championship Series events", list(rule.zones)) if rule else None
    if not rule or not zone:
        return {}
    tier = _optional("Kind of event", rule.all_tiers)
    options = {
        "zone": zone,
        "tier": tier,
        "country": _optional("Country, if it is one of these", list(rule.countries)),
        "languages": tuple(st.multiselect("Languages of the cards", list(NAMES), format_func=language_name)),
    }
    if tier in rule.home_country_tiers:
        options["home_zone"] = _optional("The player's rating zone", list(rule.zones))
        options["home_country"] = _optional("The player's country, if it is one of these", list(rule.countries))
    return options


def _optional(label: str, choices: list[str]) -> str | None:
    return st.selectbox(label, choices, index=None, format_func=lambda choice: choice.replace("-", " ").title())
