"""The players who have handed in no list, for a reminder."""

from checker.event.event import Event
from checker.event.exports.print_order import Participant, in_print_order
from checker.event.exports.unclaimed import UnclaimedLists
from checker.output.table_files import table_file


def missing_players(event: Event, division: str | None = None) -> list[Participant]:
    """The players who have no list that counts and have not dropped, by division and surname."""
    return [own for own in in_print_order(event, division) if own.entry and not own.stored and not own.entry.dropped]


def write_missing(event: Event, kind: str = "csv", division: str | None = None) -> bytes:
    """The players who have no list, with their addresses, as the content of a csv or xlsx file."""
    unclaimed = UnclaimedLists(event)

    def note(own: Participant) -> str:
        notes = [f"List {stored.number} waits for a judge." for stored in own.waiting]
        for other in unclaimed.likely_of(own) + unclaimed.near(own):
            gives = f" It gives {other.stored.written_player}." if str(other.stored.written_player) else ""
            notes.append(f"List {other.stored.number} has no player yet, and may be theirs.{gives}")
        return " ".join(notes)

    rows = [
        [own.player.name, own.player.id, own.player.division, ", ".join(own.contact.addresses), note(own)]
        for own in missing_players(event, division)
    ]
    return table_file("Missing", [["Name", "Player ID", "Division", "Address", "Note"], *rows], kind)
