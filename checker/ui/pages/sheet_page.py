"""Print a sheet."""

from datetime import date

import streamlit as st

from checker import Picture, Player
from checker.sheets import make_named_sheets
from checker.ui import style
from checker.ui.browser import forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.checkers import checker_for
from checker.ui.parts import format_choice, pictures
from checker.ui.parts.fields import PAPER
from checker.vision.drawing import ShownPicture

_FIELDS = [
    PAPER,
    Field("name", "Player name", placeholder="Leave these empty for a blank sheet", live=True),
    Field("id", "Player ID", live=True, narrow=True),
    Field("birth_year", "Year of birth", "number", live=True, narrow=True),
    Field("notice", "Your notice for the foot of the sheet", "lines", placeholder="A disclaimer, say", live=True),
]


def show() -> None:
    st.title("Print a sheet")
    st.write("A photo of this sheet reads best, thanks to its corner marks and boxes. “Check a deck” can fill one in.")
    controls, preview = st.columns(2, gap="medium")

    def sheet(values: Values) -> bytes:
        player = Player(values["name"], values["id"], values.number("birth_year"))
        return make_named_sheets(rules, [player], values["paper"], values["notice"])

    with controls:
        try:
            chosen = forms.show("sheet/format", [format_choice.format_field()])["format"]
            rules = checker_for(format_choice.format_source("sheet", chosen), date.today()).format
            save = {"Download the PDF": lambda values: forms.save_file(f"{rules.id}-sheet.pdf", sheet(values))}
            shown = Picture(sheet(forms.show("sheet/details", _FIELDS, save, clear=False)), page=1)
        except link.REFUSALS as error:
            style.box("error", str(error))
            return
    preview.container(border=True).image(pictures.address(ShownPicture(shown).image), width="stretch")
