"""Print a sheet."""

from datetime import date

import streamlit as st

from checker import Picture, Player
from checker.sheets import PAPERS, make_named_sheets
from checker.ui import event_form, pictures, style
from checker.ui.browser import forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.checkers import checker_for
from checker.vision.drawing import ShownPicture

PAPER_FIELD = Field("paper", "Paper", "choice", next(iter(PAPERS)), {own: own.title() for own in PAPERS}, live=True)
_FIELDS = [
    PAPER_FIELD,
    Field("name", "Player name", placeholder="Leave these empty for a blank sheet", live=True),
    Field("id", "Player ID", live=True, narrow=True),
    Field("birth_year", "Year of birth", "number", live=True, narrow=True),
    Field("notice", "Your notice for the foot of the sheet", "lines", placeholder="A disclaimer, say", live=True),
]


def show() -> None:
    st.title("Print a sheet")
    st.write("Its corner marks and boxes help a photo to read well. For a filled one, check the list first.")
    controls, preview = st.columns(2, gap="medium")

    def sheet(values: Values) -> bytes:
        player = Player(values["name"], values["id"], values.number("birth_year"))
        return make_named_sheets(rules, [player], values["paper"], values["notice"])

    with controls:
        try:
            chosen = forms.show("sheet/format", [event_form.format_field()])["format"]
            rules = checker_for(event_form.format_source("sheet", chosen), date.today()).format
            save = {"Download the PDF": lambda values: forms.save_file(f"{rules.id}-sheet.pdf", sheet(values))}
            shown = Picture(sheet(forms.show("sheet/details", _FIELDS, save, clear=False)), page=1)
        except link.REFUSALS as error:
            style.box("error", str(error))
            return
    preview.container(border=True).image(pictures.address(ShownPicture(shown).image), width="stretch")
