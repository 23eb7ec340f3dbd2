"""House rules: a form that makes a format file, and the ones that are saved."""

import streamlit as st

from checker import UsageError
from checker.ui import feedback, house_files
from checker.ui.browser import forms, link, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.house_files import HouseRules
from checker.ui.memory import memory
from checker.ui.pages import check_page, house_form
from checker.ui.parts import format_choice

_SCOPE = "house"
_FORM = f"{_SCOPE}/form"
_EDITED = Field("edited", "", "shown")  # the key of the saved rules that the form was filled from
_GOES_ON = "house rules go on to a check"


def show() -> None:
    if memory().pop(_GOES_ON, False):
        st.switch_page(st.Page(check_page.show, url_path="check", default=True))
    st.title("House rules")
    st.write("Fill in only what differs from the format. Saved rules are among the formats on every device.")
    saved = house_files.listed()
    with st.container():
        if saved:
            rows = [tables.row(key, [own.name]) for key, own in saved.items()]
            tables.show(f"{_SCOPE}/list", "House rules", ["Saved house rules (tap to choose)"], rows, _ask)
    buttons: forms.Buttons = {
        "Save and check a deck": lambda values: _check_by(_saved(values)),
        "Save and download": lambda values: _download(_saved(values)),
    }
    forms.show(_FORM, [*house_form.fields(link.draft(_FORM) or {}), _EDITED], buttons)
    with st.container(key="dialogs-house"):
        if (about := forms.opened(_SCOPE, "saved")) and about["key"] in saved:
            _offer(saved[about["key"]])


def _saved(values: Values) -> HouseRules:
    rules = house_form.house_rules(values)
    earlier = house_files.listed().get(rules.key)
    if earlier and earlier.toml != rules.toml and values[_EDITED.name] != rules.key:
        raise UsageError(f"There are house rules called {earlier.name}. Choose another name, or edit those.")
    house_files.keep(rules)
    format_choice.choose_format(rules.key)
    feedback.tell("legal", f"{rules.name} is saved, and chosen for checking a deck and for a new event.")
    return rules


def _check_by(rules: HouseRules) -> None:
    format_choice.choose_format(rules.key)
    memory()[_GOES_ON] = True


def _download(rules: HouseRules) -> None:
    forms.save_file(rules.file_name, rules.toml)


def _ask(key: str) -> None:
    forms.open_dialog(_SCOPE, "saved", {"key": key})


def _offer(rules: HouseRules) -> None:
    buttons: forms.Buttons = {
        "Check a deck": lambda _: _check_by(rules),
        "Edit": lambda _: link.keep(_FORM, rules.entered | {_EDITED.name: rules.key}),
        "Download": lambda _: _download(rules),
        "Delete": lambda _: house_files.delete(rules.key),
    }
    forms.dialog(_SCOPE, rules.name, [], buttons, ["An event keeps its own copy, which no later change reaches."])
