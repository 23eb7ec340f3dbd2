"""Purging the live event, and its copies, of personal data."""

from checker import EventError
from checker.ui import event_files, feedback, style
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk.session import Desk
from checker.ui.event_files import EventFile


def show_dialog(desk: Desk) -> None:
    """Draw the dialog that purges, if it is open."""
    if not forms.opened(desk.scope(), "purge"):
        return
    event, copies, waiting = desk.event, _other_copies(desk), desk.event.penalties.unexported()
    label = event_files.label_of(event.details)

    def purge(values: Values) -> None:
        chosen = [file.path for file in copies if values[str(file.path)]]
        events = [event, *(event_files.opened(path).event for path in chosen)]
        if not values.get("despite") and (left := max(own.penalties.unexported() for own in events)):
            raise EventError(f"Penalties not yet exported: {left}. Nothing was purged.")
        for own in events:
            own.purge(values.get("despite", False))
        feedback.tell("legal", f"Purged {label}.")

    texts = ["This removes every photo, text, name, ID, birth year and penalty for good. Verdicts and cards stay."]
    texts.append("Backups and exports that you downloaded are not touched.")
    texts += [f"Penalties not yet exported: {waiting}. Download them on the Penalties page first."] if waiting else []
    fields = [Field(str(file.path), f"Also purge {file.label}", "check") for file in copies]
    fields += [Field("despite", "Purge penalties that were not exported, too", "check")] if waiting or copies else []
    forms.dialog(desk.scope(), f"Purge {label}?", fields, {"Purge for good": purge}, texts, grave=True)


def show_aftermath(desk: Desk) -> None:
    """Say that the event is purged, and which copies are not."""
    style.box("note", "This event was purged. Only its results are left.")
    for file in _other_copies(desk):
        style.box("review", f"{file.label} still holds personal data.", "Delete it under “Events and backups”.")


def _other_copies(desk: Desk) -> list[EventFile]:
    """The other files that seem to be of this event, and are not purged."""
    own = desk.event.details
    return [
        file
        for file in event_files.listed()
        if (other := file.details) and file.path != desk.event.path and not other.purged_at
        if other.first_id == own.first_id or (other.name, other.date, other.format) == (own.name, own.date, own.format)
    ]
