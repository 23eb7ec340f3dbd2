"""A ready reply for each player. deckcheck sends nothing itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from checker.event.event import Event
from checker.event.exports.print_order import Participant, in_print_order
from checker.event.exports.unclaimed import Unclaimed, UnclaimedLists
from checker.event.records import Details, StoredList
from checker.model import Verdict
from checker.output.table_files import table_file
from checker.review.plain_words import plain_verdict


@dataclass(frozen=True)
class Reply:
    """A message for one player. `address` is empty if none is known, and `status` is as in `RosterEntry`."""

    address: str
    name: str
    subject: str
    body: str
    status: str
    player: int | None  # the roster number; None for a list that has no player


@dataclass(frozen=True)
class _Message:
    status: str
    headline: str
    paragraphs: tuple[str, ...]
    task: str = ""  # what the player can do while the lists are open


def player_replies(event: Event, division: str | None = None) -> list[Reply]:
    """A reply for each player who has not dropped, about their list that counts. Those with no address come last.

    A player with two addresses has two replies. A list with no player is spoken of in the reply of those whose it may
    be. If it came from another address, the latest such list of that sender has a reply of its own.
    """
    details, found, unclaimed = event.details, [], UnclaimedLists(event)
    for participant in in_print_order(event, division):
        if participant.entry and participant.entry.dropped:
            continue
        name, number = participant.player.name or "", participant.entry.number if participant.entry else None
        for address, message in _messages_by_address(event, participant, unclaimed):
            # A parent may get several, so the subject says whose it is.
            subject = " ".join(f"{message.headline}: {', '.join(filter(None, [name, details.name]))}".split())
            body = "\n\n".join(_paragraphs(details, participant, message))
            found.append(Reply(address, name, subject, body, message.status, number))
    return sorted(found, key=lambda reply: not reply.address)


def write_replies(event: Event, kind: str = "csv", division: str | None = None) -> bytes:
    """A reply for each player, as the content of a csv or xlsx file for a mail merge."""
    rows = [[own.address, own.name, own.subject, own.body, own.status] for own in player_replies(event, division)]
    return table_file("Replies", [["Address", "Name", "Subject", "Body", "Status"], *rows], kind)


def _messages_by_address(
    event: Event, participant: Participant, unclaimed: UnclaimedLists
) -> Iterator[tuple[str, _Message]]:
    stored, addresses = participant.stored, participant.contact.addresses
    if stored and not participant.entry:
        for address in addresses:
            if count := unclaimed.answered_by(stored, address):
                several = f"{count} lists came from this address, and this message is about the latest."
                yield address, _with(_about(event, stored), several if count > 1 else "")
        return
    message, likely = _about(event, stored), unclaimed.likely_of(participant)
    for address in addresses or [""]:
        if likely and not stored:
            yield address, _about_likely(event, likely, address)
        elif likely:
            another = "A later list came that may be yours. It counts only once a judge has given it to you"
            yield address, _with(message, f"{another}, and this message is not about it.")
        elif not stored and any(own.came_from(address) for own in unclaimed.near(participant)):
            yield (
                address,
                _with(message, "A list came from this address in another name. If it is yours, please tell us."),
            )
        else:
            yield address, message


def _about_likely(event: Event, likely: list[Unclaimed], address: str) -> _Message:
    """For a player with no list, whose these `likely` ones may be. Only a list's sender is told what is in it."""
    latest, headline = likely[-1], "We have a list that may be yours"
    ask = "It counts for you once a judge has confirmed that it is yours. Please tell us your name and Player ID."
    is_one_players = len(likely) == 1 or all(len(own.players) == 1 for own in likely)
    if not is_one_players:
        several = f"{len(likely)} lists came that may be yours, and we cannot tell whose each is."
        return _Message("review", headline, (f"{several} Please tell us, or ask a judge.",))
    if not (latest.came_from(address) and latest.stored.counts):
        return _Message("review", headline, (ask,))
    written, message = latest.stored.written_player, _about(event, latest.stored)
    gives = f"It gives “{written}”, which does not match our roster." if str(written) else "It gives no name."
    paragraphs = (f"{gives} {ask}", f"If it is yours: {message.headline}.", *message.paragraphs)
    return _Message("review" if message.status == "legal" else message.status, headline, paragraphs, message.task)


def _with(message: _Message, paragraph: str) -> _Message:
    return replace(message, paragraphs=(*message.paragraphs, paragraph)) if paragraph else message


def _about(event: Event, stored: StoredList | None) -> _Message:
    if stored is None:
        return _Message(
            "missing", "We need your list", ("We have no list that counts for you yet.",), "hand in your list"
        )
    if stored.status == "error":
        advice = "We can read a typed list with one card a line, or a clear photo. We cannot open a link."
        return _Message("error", "We could not read your list", (advice,), "hand it in again")
    if stored.status == "reading":
        return _Message("reading", "We have your list", ("We have not checked it yet.",))
    if stored.names_another:  # its cards may be somebody else's secret
        advice = "The list that we have for you bears another name or ID. Please ask a judge to look at it."
        return _Message("review", "We are not sure which list is yours", (advice,))
    plain = plain_verdict(event.lists.open(stored.number).report)
    points = dict.fromkeys(f"- {point.text} {point.detail}".strip() for point in plain.points)
    task = {Verdict.ILLEGAL: "hand in a corrected list", Verdict.REVIEW: "check these points and hand in any change"}
    paragraphs = tuple(filter(None, ["\n".join(points), plain.advice]))
    return _Message(plain.verdict.value, plain.headline, paragraphs, task.get(plain.verdict, ""))


def _paragraphs(details: Details, participant: Participant, message: _Message) -> Iterator[str]:
    yield f"Hello {participant.player.name}," if participant.player.name else "Hello,"
    yield f"This is about your deck list for {details.name} on {details.date}."
    yield f"{message.headline}."
    yield from message.paragraphs
    if not participant.entry:
        yield "We do not know yet which player this list belongs to. Please tell us your name and Player ID."
    yield from _on_waiting_lists(participant.waiting)
    if next_step := _next_step(details, message.task):
        yield next_step


def _on_waiting_lists(waiting: Iterable[StoredList]) -> Iterator[str]:
    for why in dict.fromkeys("after the lists were locked" if own.late else "without your code" for own in waiting):
        yield f"A list came in your name {why}. It counts only if a judge accepts it, and this message is not about it."


def _next_step(details: Details, task: str) -> str:
    if details.locked_at:
        return "The lists are locked now, so please talk to a judge before you play." if task else ""
    if not details.deadline:
        return f"Please {task} before the event starts." if task else ""
    time = datetime.fromisoformat(details.deadline)
    deadline = f"{time:%A %Y-%m-%d at %H:%M} ({time.tzname()})"
    return f"Please {task} by {deadline}." if task else f"You can change your list until {deadline}."
