"""Files that belong to a draft. The browser keeps them, and the server asks for them whenever it lacks them."""

import time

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


def offer_import(scope: str, label: str, hint: str, several: bool) -> None:
    """Draw the control that takes files to import. Those chosen together become one of the `batches`."""
    browser.mount("importer", scope, label=label, hint=hint, several=several)


def batches(scope: str) -> list[str]:
    """The names of the drafts that `offer_import` has made, the oldest first."""
    return [f"{scope}/{name}" for name in sorted(link.drafts_under(f"{scope}/"))]


def ids(name: str) -> list[str]:
    """The random ids of the draft's files."""
    return [file["id"] for file in _listed(name)]


def refused(name: str) -> dict[str, str]:
    """Why each of the draft's files that cannot be sent cannot, by its name."""
    return {file["name"]: file["problem"] for file in _listed(name) if "problem" in file}


def documents(name: str) -> dict[str, Document]:
    """All the files of a draft that `choose` made. Raises `InputError` if one was refused."""
    if len(_listed(name)) > _most():
        raise InputError(f"These are more than {_most()} files. Remove some.")
    for file, problem in refused(name).items():
        raise InputError(f"{file}: {problem}")
    return arrived(name)


def arrived(name: str) -> dict[str, Document]:
    """The draft's files by their ids, without the `refused`. This waits until the browser has sent them."""
    listed, shelf = [file for file in _listed(name) if "problem" not in file], shelves.of(access.is_staff())
    content = {file["id"]: shelf.get(("file", file["id"])) for file in listed}
    sender = st.empty()
    if missing := [own for own, data in content.items() if data is None]:
        with sender:
            # A file that was sent before may have left the shelf again, and the browser acts only on a change.
            browser.mount("fileSender", name, missing=missing, asked=time.time())
        while None in content.values():
            link.pause(0.1)
            content = {own: shelf.get(("file", own)) if data is None else data for own, data in content.items()}
        sender.empty()
    return {file["id"]: Document(file["name"], content[file["id"]]) for file in listed}


def _listed(name: str) -> list[dict[str, str]]:
    return list((link.draft(name) or {}).get("files", ()))


def _most() -> int:
    return STAFF_FILES if access.is_staff() else VISITOR_PICTURES
