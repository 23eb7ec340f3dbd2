"""How phones reach the app."""

import segno
import streamlit as st

from checker.ui import access, addresses, style

UNREACHABLE = (
    "Phones cannot reach deckcheck at the moment. Join a network, and start it again for phones, as the manual's "
    "page “Running an event” says."
)


def show() -> None:
    """Draw the app's address with its QR code."""
    served = addresses.served()
    with st.expander("Phones", expanded=bool(served) and access.is_laptop()):
        if not served:
            st.write(UNREACHABLE)
            return
        address = st.radio("Address", served, format_func=style.plain) if len(served) > 1 else served[0]
        st.image(segno.make(address, micro=False).png_data_uri(scale=6))
        style.box("note", address, "Players can check a deck there. Staff sign in with the passcode.")
