"""Re-checks: starting one, and keeping the pages in step with it."""

from checker.event import StoredList
from checker.output import plural
from checker.ui import style
from checker.ui.desk import controls
from checker.ui.desk.session import Desk
from checker.ui.memory import memory

CHANGES_SHOWN = 20


def start(desk: Desk) -> None:
    if memory().get(desk.scope("verdicts")) is None:
        compare_with(desk, desk.event.lists.statuses())
    desk.reader.recheck()


def compare_with(desk: Desk, statuses: dict[int, str] | None) -> None:
    """Have `show` name the lists whose status is no longer this one. With None it names none."""
    memory()[desk.scope("verdicts")] = statuses


def show(desk: Desk) -> None:
    if desk.reader.trouble:
        style.box("error", desk.reader.trouble)
    if left := desk.event.to_recheck():
        style.box("reading", f"Re-checking: {plural(left, 'list')} to go. You can leave this page.")
    elif (before := memory().get(desk.scope("verdicts"))) is not None:
        changed = desk.event.lists.changed_since(before)
        style.box("note", f"Re-checked, with every correction kept. {plural(len(changed), 'verdict')} changed.")
        controls.show_lists(desk, "changed", changed[:CHANGES_SHOWN])


def follow(desk: Desk, stored: StoredList) -> None:
    """Keep the page in step with the list's re-checks. While it waits for one, say so, and put it first."""
    if not stored.to_recheck:
        desk.redraw_on_recheck()
        return
    desk.redraw_on_change()
    desk.reader.hurry(stored.number)
    text = desk.reader.trouble or "Its verdict may change. This page will show the result."
    style.box("reading", text, label="This list is being re-checked")
