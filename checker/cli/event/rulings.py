"""`deckcheck event`: rulings for every list, and the minor notes of all lists."""

import json
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from checker import EventRuling, UsageError
from checker.cli.event.common import (
    EventFile,
    Judge,
    open_event,
    who,
)
from checker.cli.options import JsonLines
from checker.event import Event, RulingOffer

app = typer.Typer()


@app.command()
def rulings(
    file: EventFile,
    from_list: Annotated[
        int | None, typer.Option(metavar="LIST", help="Make rulings of what judges decided on this list.")
    ] = None,
    offer: Annotated[
        list[int] | None, typer.Option(help="Take only this offer of --from-list, as `show` numbers them.")
    ] = None,
    take_back: Annotated[int | None, typer.Option(metavar="RULING", help="End the ruling with this number.")] = None,
    reason: Annotated[
        str | None, typer.Option(help="Why you make or end the ruling. After the lock, --take-back needs a reason.")
    ] = None,
    as_json: JsonLines = False,
    judge: Judge = None,
) -> None:
    """List the rulings that hold for every list, make one, or take one back."""
    if from_list is not None and take_back is not None:
        raise UsageError("Give --from-list or --take-back, not both.")
    if offer and from_list is None:
        raise UsageError("--offer takes --from-list: the number of the list that has the offer.")
    event = open_event(file)
    if from_list is not None:
        make(event, _chosen(event.rulings.offers(from_list), offer, from_list), who(judge), reason)
    if take_back is not None:
        before = event.lists.statuses()
        event.rulings.take_back(take_back, who(judge), reason)
        _tell_changes(event, before)
    every = sorted([*event.rulings, *event.rulings.taken_back()], key=lambda ruling: ruling.number)
    for ruling in every:
        print(json.dumps(vars(ruling), ensure_ascii=False) if as_json else _in_words(ruling))
    if not every:
        print("The event has no rulings.", file=sys.stderr)


@app.command()
def minor(file: EventFile, as_json: JsonLines = False) -> None:
    """List, by player, the notes that name a Minor infraction, such as a missing number."""
    found = open_event(file).lists.minor_notes()
    for own in found:
        stored = own.stored
        if as_json:
            about = {"list": stored.number, "player": stored.player, "name": stored.title}
            print(json.dumps(about | {"notes": own.notes, "penalty": own.penalty}, ensure_ascii=False))
        else:
            print(f"{stored.number:<6}{stored.title}", *own.notes, sep="\n        ")
    if not found:
        print("No list has a minor note.", file=sys.stderr)


def make(event: Event, offers: Sequence[RulingOffer], judge: str, reason: str | None = None) -> None:
    """Make a ruling of each offer, and say which verdicts that changed."""
    before = event.lists.statuses()
    for offer in offers:
        ruling = event.rulings.make(offer, judge, reason)
        print(f"Made ruling {ruling.number}: {ruling} It applies to {offer.reach}.", file=sys.stderr)
    _tell_changes(event, before)


def tell_offers(event: Event, number: int) -> None:
    """Say what on this list could be a ruling for every list, and how to make it one."""
    offers = event.rulings.offers(number)
    for place, offer in enumerate(offers, 1):
        print(f"Offer {place}: {offer.ruling} As a ruling it would apply to {offer.reach}.", file=sys.stderr)
    if offers:
        which = ", with --offer to choose" if len(offers) > 1 else ""
        print(f"To rule so for every list, use `event rulings EVENT --from-list {number}`{which}.", file=sys.stderr)


def _chosen(offers: list[RulingOffer], places: list[int] | None, number: int) -> list[RulingOffer]:
    if not offers:
        raise UsageError(f"Nothing that was decided on list {number} can become a new ruling.")
    for place in places or ():
        if not 1 <= place <= len(offers):
            raise UsageError(f"List {number} has no offer {place}.")
    return [offer for place, offer in enumerate(offers, 1) if not places or place in places]


def _tell_changes(event: Event, before: dict[int, str]) -> None:
    for stored in event.lists.changed_since(before):
        print(f"List {stored.number} is now {stored.status}: {stored.title}", file=sys.stderr)


def _in_words(ruling: EventRuling) -> str:
    text = f"{ruling.number:<6}{ruling} {ruling.origin}"
    return f"{text}\n      {ruling.ending}" if ruling.taken_back_at else text
