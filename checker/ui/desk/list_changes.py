"""What a judge does to one list. A change is data, so that it can wait in a draft while its reason is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from checker import Conflict
from checker.event import OpenList, ReasonNeeded, StoredList
from checker.ui import edits
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import navigation
from checker.ui.desk.session import Desk
from checker.ui.edits import Edit


@dataclass(frozen=True)
class ListChanges:
    """The changes to the list that was `shown`."""

    desk: Desk
    shown: StoredList

    @property
    def scope(self) -> str:
        return self.desk.scope("list", self.shown.number)

    def edit(self, step: Sequence[Edit], reason: str) -> None:
        self.make({"do": "edit", "edits": edits.to_json(step)}, reason)

    def open(self, kind: str, **about: object) -> None:
        """Open a dialog, which notes how the list stood, so that it cannot overrule another judge unawares."""
        forms.open_dialog(self.scope, kind, {"as shown": self._as_shown, **about})

    def make(self, change: dict[str, Any], reason: str = "") -> None:
        """Carry out a change. If the lock needs a reason for it, open a dialog that asks for one."""
        try:
            self._carry_out(change := {"as shown": self._as_shown} | change, reason or None)
        except ReasonNeeded as need:
            forms.open_dialog(self.scope, "reason", {"change": change, "why": str(need)})

    def make_from_dialog(self, kind: str, change: dict[str, Any]) -> None:
        """As `make`, for the dialog that `open` opened."""
        try:
            self.make(change | {"as shown": (forms.opened(self.scope, kind) or {})["as shown"]})
        except Conflict as conflict:
            forms.change_dialog(self.scope, kind, {"as shown": self._as_shown})
            raise Conflict(f"{conflict} Tap again to overrule that.") from conflict

    @property
    def _as_shown(self) -> dict[str, object]:
        return {"revision": self.shown.revision, "player": self.shown.player, "protectors": self.shown.protectors}

    def show_dialog(self) -> None:
        """Draw the dialog that asks for a reason, if it is open."""
        if about := forms.opened(self.scope, "reason"):

            def carry_out(values: Values) -> None:
                self._carry_out(about["change"], values["reason"])

            field = Field("reason", "Reason")
            forms.dialog(self.scope, "The lists are locked", [field], {"Make the change": carry_out}, [about["why"]])

    def _carry_out(self, change: dict[str, Any], reason: str | None) -> None:
        lists, judge, number = self.desk.event.lists, self.desk.judge, self.shown.number
        as_shown = replace(self.shown, **change["as shown"])
        match change["do"]:
            case "edit":
                self._edit(edits.from_json(change["edits"]), reason)
            case "undo":
                lists.undo(self._opened_as(as_shown), judge, reason)
            case "protectors":
                lists.declare_protectors(self._opened_as(as_shown), change["protectors"], judge, reason)
            case "attach":
                lists.attach(as_shown, change["player"], judge, reason)
            case "count":
                lists.make_count(number, judge, reason)
            case "page":
                navigation.set_open_list(self.desk, self.desk.event.uploads.remove_last_page(number, judge, reason))
                self.desk.reader.wake()
            case "withdraw":
                lists.withdraw(number, judge, reason)

    def _opened_as(self, as_shown: StoredList) -> OpenList:
        return replace(self.desk.event.lists.open(as_shown.number), stored=as_shown)

    def _edit(self, step: list[Edit], reason: str | None) -> None:
        """The edits go to the list as it is now, so another judge's change to other lines does not undo them."""
        event, number = self.desk.event, self.shown.number
        opened = event.lists.open(number)
        revisions = [change for change in event.lists.history(number) if change.kind != "note"]
        deck = edits.applied(event.checker, opened.report.deck, step, revisions[-1].judge)
        if opened.stored.status == "reading":
            raise Conflict("This list has just got another page. Try again once it has been read.")
        if reason:
            event.lists.amend(opened, deck, self.desk.judge, reason)
        else:
            event.lists.correct(opened, deck, self.desk.judge)
