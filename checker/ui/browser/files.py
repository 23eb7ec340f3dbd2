"""Files that belong to a draft. The browser keeps them, and the server asks for them whenever it lacks them."""

import streamlit as st

from checker import VISITOR_PICTURES, Document, InputError
from checker.event import PHOTO_BYTES, PHOTO_PIXELS
from checker.ui import access, browser, shelves
from checker.ui.browser import link

PHOTO_LIMITS = {"pixels": PHOTO_PIXELS, "bytes": PHOTO_BYTES}  # for js/shrink.js
STAFF_FILES = 60


def choose(name: str, label: str, hint: str, camera: bool = False, shrink: bool = False) -> None:
    """Draw the control that adds and removes the files of the draft `name`."""
    limits = PHOTO_LIMITS if shrink else None
    browser.mount("filePicker", name, label=label, hint=hint, camera=camera, limits=limits, most=_most())


def ids(name: str) -> list[str]:
    """The random ids of the draft's files."""
    return [file["id"] for file in _listed(name)]


def documents(name: str) -> dict[str, Document]:
    """The draft's files by their ids, once they have all arrived. Raises `InputError` if one was refused."""
    listed, shelf = _listed(name), shelves.of(access.is_staff())
    if len(listed) > _most():
        raise InputError(f"These are more than {_most()} files. Remove some.")
    for file in listed:
        if "problem" in file:
            raise InputError(f"{file['name']}: {file['problem']}")
    arrived = {file["id"]: shelf.get(("file", file["id"])) for file in listed}
    if missing := [own for own, content in arrived.items() if content is None]:
        with (sender := st.empty()):
            browser.mount("fileSender", name, missing=missing)
        while None in arrived.values():
            link.pause(0.1)
            arrived = {own: shelf.get(("file", own)) if data is None else data for own, data in arrived.items()}
        sender.empty()
    else:
        st.empty()  # so that what follows keeps its place on the page
    return {file["id"]: Document(file["name"], arrived[file["id"]]) for file in listed}


def _listed(name: str) -> list[dict[str, str]]:
    return list((link.draft(name) or {}).get("files", ()))


def _most() -> int:
    return STAFF_FILES if access.is_staff() else VISITOR_PICTURES
