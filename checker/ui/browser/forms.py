"""Forms and dialogs. What is entered is a draft from the first keystroke, and a button gets what is on the screen."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from checker import UsageError
from checker.ui import browser, shelves
from checker.ui.browser import link

# A field of the kind "shown" cannot be seen. It sends its value back, which tells what was on the screen at the tap.
Kind = Literal["text", "lines", "number", "date", "select", "choice", "several", "check", "pick", "card", "shown"]


@dataclass(frozen=True)
class Field:
    """One control of a form. js/fields.js draws each `kind`."""

    name: str
    label: str
    kind: Kind = "text"
    value: Any = None  # until it is touched
    options: Mapping[str, str] = field(default_factory=dict)  # the label of each, by its value
    placeholder: str = ""
    live: bool = False  # a change draws the page again
    narrow: bool = False  # it may share its row
    optional: bool = False  # a choice that can be cleared
    when: tuple[str, Sequence[str]] | None = None  # it is there only while that field has one of these values
    cards: str = ""  # from `checkers.token_of`, for the suggestions of a card field

    def read(self, entered: Any) -> Any:
        """What was entered, as text, a list of options, a bool, or None for no option."""
        if self.kind in ("select", "choice", "pick"):
            key = entered.get("key") if isinstance(entered, dict) else entered
            return key if key in self.options else self.value if self.kind == "select" else None
        if self.kind == "several":
            return [key for key in entered or () if key in self.options]
        return bool(entered) if self.kind == "check" else "" if entered is None else str(entered).strip()


class Values(dict[str, Any]):
    """What a form holds, by the names of its fields. `action` is the id of the tap that sent it, if one did."""

    def __init__(self, fields: Sequence[Field], entered: Mapping[str, Any], action: str | None = None) -> None:
        super().__init__({own.name: own.read(entered.get(own.name, own.value)) for own in fields})
        self.update({own.name: own.read(None) for own in fields if own.when and self[own.when[0]] not in own.when[1]})
        self.action = action
        self._labels = {own.name: own.label for own in fields}

    def number(self, name: str) -> int | None:
        """A number field's value; None if it is empty. Raises `UsageError` if it is no whole number."""
        if self[name] and not self[name].isdecimal():
            raise UsageError(f"“{self._labels[name]}” takes a whole number, not “{self[name]}”.")
        return int(self[name]) if self[name] else None


Buttons = Mapping[str, Callable[[Values], object]]  # by label; the first stands out


def show(name: str, fields: Sequence[Field], buttons: Buttons | None = None, clear: bool = True) -> Values:
    """Draw a form whose draft has this name, and give what it holds. With `clear`, a button that works empties it."""
    _mount(name, fields, buttons or {}, lambda: link.forget(name) if clear else None)
    return Values(fields, link.draft(name) or {})


def open_dialog(scope: str, kind: str, about: Mapping[str, Any] | None = None) -> None:
    """Open a dialog of a `kind`, in place of any other of its `scope`. It is a draft, so it outlasts a reload."""
    link.forget(f"{scope}/dialog")
    change_dialog(scope, kind, about or {})


def change_dialog(scope: str, kind: str, about: Mapping[str, Any]) -> None:
    """Change what the open dialog is `about`, and keep what was typed in it."""
    link.keep(f"{scope}/dialog", {"kind": kind, **about})


def opened(scope: str, kind: str) -> dict[str, Any] | None:
    """What the open dialog is about, if it is of this kind."""
    dialog: dict[str, Any] = link.draft(f"{scope}/dialog") or {}
    return dialog if dialog.get("kind") == kind else None


def dialog(
    scope: str,
    title: str,
    fields: Sequence[Field],
    buttons: Buttons,
    texts: Sequence[str] = (),
    picture: str | None = None,
    grave: bool = False,
) -> None:
    """Draw the dialog that is `opened`. A button that works closes it. With `grave`, the first cannot be undone."""
    name = f"{scope}/dialog"
    value = link.draft(name)

    def close() -> None:
        if link.draft(name) == value:  # or the button has opened the next one
            link.forget(name)

    about = {"name": name, "kind": value["kind"], "title": title, "texts": list(texts)}
    about |= {"picture": picture, "grave": grave}
    _mount(f"{name}/form", fields, buttons, close, about)


def save_file(name: str, content: bytes | str) -> None:
    """Have the browser save a file. It goes over the page's own socket, so it has no address that others could open."""
    link.write("save", name, base64.b64encode(content.encode() if isinstance(content, str) else content).decode())


def _mount(
    name: str, fields: Sequence[Field], buttons: Buttons, done: Callable[[], None], dialog: object = None
) -> None:
    def handle(action: link.Action) -> None:
        if action.verb not in buttons:
            raise UsageError("That can no longer be done here. Look at the page again.")
        # A page that is reloaded before the answer sends its action again. A change to an event has been made by then.
        is_lasting = name.startswith("event-")
        if not (is_lasting and shelves.STAFF.get(action.id)):
            buttons[action.verb](Values(fields, action.values, action.id))
        if is_lasting:
            shelves.STAFF.put(action.id, True)
        done()

    link.on(name, handle)
    described = [vars(own) | {"options": list(own.options.items())} for own in fields]
    browser.mount("form", name, fields=described, buttons=list(buttons), dialog=dialog)
