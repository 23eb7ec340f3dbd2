"""Print a sheet."""

import streamlit as st

from checker import Checker, DeckcheckError, Picture
from checker.sheets import PAPERS, make_sheet
from checker.ui import event_form, style
from checker.vision.drawing import ShownPicture


def show() -> None:
    st.title("Print a sheet")
    st.write("Its corner marks and boxes help a photo to read well. For a filled one, check the list first.")
    controls, preview = st.columns(2, gap="medium")
    with controls:
        try:
            source = event_form.choose_format()
            paper = st.radio("Paper", list(PAPERS), format_func=str.title, horizontal=True)
            notice = st.text_area("Your notice for the foot of the sheet", placeholder="The event's disclaimer, say")
            if source is None:
                return
            rules = Checker(source).format
            sheet = make_sheet(rules, paper, notice=notice)
        except DeckcheckError as error:
            style.box("error", str(error))
            return
        st.download_button("Download the PDF", sheet, f"{rules.id}-sheet.pdf", type="primary")
    preview.container(border=True).image(ShownPicture(Picture(sheet, page=1)).image, width="stretch")
