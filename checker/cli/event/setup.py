"""`deckcheck event`: making an event, and changing its details."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import (
    EventFile,
    Judge,
    Reason,
    command_line,
    open_event,
    reading,
    tell_import,
    tell_new_verdicts,
    who,
)
from checker.cli.files import named
from checker.cli.messages import tell_catalogue
from checker.cli.options import CardSet, Date, Jobs
from checker.event import Event, create_from_tdf
from checker.output import plural

app = typer.Typer()


@app.command()
def new(
    file: EventFile,
    tdf: Annotated[
        Path | None,
        typer.Argument(metavar="[TDF]", help="A .tdf file, which gives the name, date, ID, tier and players."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            help="The format to judge by: an id from `deckcheck formats`, or your own TOML file. "
            "A .tdf file suggests one.",
        ),
    ] = None,
    date: Date = None,
    name: Annotated[str | None, typer.Option(help="The event's name. By default it is the file's.")] = None,
    tournament_id: Annotated[
        str | None, typer.Option(help="The tournament's ID, for Pokémon's Penalty Summary.")
    ] = None,
    tier: Annotated[str | None, typer.Option(help="The kind of event, such as cup or regional.")] = None,
    zone: Annotated[
        str | None,
        typer.Option(help="The event's rating zone, such as europe. Card languages are checked only with one."),
    ] = None,
    country: Annotated[str | None, typer.Option(help="The event's country, as a name or an ISO code.")] = None,
    set: CardSet = None,
    judge: Judge = None,
) -> None:
    """Make a new event file, from a format or from a tournament's .tdf file.

    Any option that you give wins over what the .tdf file says.
    """
    details = {"name": name, "tournament_id": tournament_id, "tier": tier, "zone": zone, "country": country, "set": set}
    imported = None
    if file.suffix.lower() == ".tdf":
        raise UsageError(f"Name the new event's file first, as in: {command_line('new', 'cup.sqlite', file)}")
    if tdf:
        with named(tdf):
            event, imported = create_from_tdf(file, tdf, format, date, judge=who(judge), **details)
    elif format:
        event = Event.create(file, format, date, **details)
    else:
        raise UsageError("Give --format, with an id from `deckcheck formats`, or a .tdf file after the event's.")
    print(f"Made {file}: {event.checker.format.name} on {event.details.date}.")
    if imported:
        if not format:
            print("A .tdf file names no format, so this is the usual one. For another, give --format.")
        tell_import(imported, sys.stdout)
    tell_catalogue(event.checker)


@app.command()
def repeat(
    file: EventFile,
    new_file: Annotated[Path, typer.Argument(metavar="NEW", help="The new event's file.")],
    date: Annotated[
        str | None, typer.Option(help="The new event's date, as YYYY-MM-DD. By default it is a week later.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The new event's name. By default it is the same.")] = None,
    judge: Judge = None,
) -> None:
    """Make a new event with this one's format and roster, and none of its lists."""
    event = open_event(file).repeat(new_file, date, name=name, judge=who(judge))
    players = plural(event.roster.count(), "player")
    print(f"Made {new_file}: {event.checker.format.name} on {event.details.date}, with {players}.")
    tell_catalogue(event.checker)


@app.command()
def change(
    file: EventFile,
    format: Annotated[
        str | None,
        typer.Option(
            "--format", "-f", help="The format to judge by: an id from `deckcheck formats`, or your own TOML file."
        ),
    ] = None,
    date: Annotated[str | None, typer.Option(help="The event's new date, as YYYY-MM-DD.")] = None,
    set: Annotated[str | None, typer.Option(help='The set that a Limited event opens. "" clears it.')] = None,
    tier: Annotated[str | None, typer.Option(help='The kind of event, such as cup. "" clears it.')] = None,
    zone: Annotated[str | None, typer.Option(help='The rating zone, such as europe. "" clears it.')] = None,
    country: Annotated[str | None, typer.Option(help='The event\'s country. "" clears it.')] = None,
    name: Annotated[str | None, typer.Option(help="The event's new name.")] = None,
    tournament_id: Annotated[str | None, typer.Option(help='The tournament\'s ID. "" clears it.')] = None,
    reason: Reason = None,
    jobs: Jobs = None,
    judge: Judge = None,
) -> None:
    """Change the event's format, date, set, place, name or tournament ID.

    Every list is then re-checked, unless only the name or the ID changed. Corrections stay.
    """
    renames = name is not None or tournament_id is not None
    changes_rules = any(value is not None for value in (format, date, set, tier, zone, country))
    if not (renames or changes_rules):
        raise UsageError(
            "Say what to change: --format, --date, --set, --tier, --zone, --country, --name or --tournament-id."
        )
    event = open_event(file)
    if changes_rules:
        with reading(event, "Re-checking") as progress:
            done = event.change(
                who(judge),
                format=format,
                date=date,
                set=set,
                tier=tier,
                zone=zone,
                country=country,
                reason=reason,
                jobs=jobs,
                progress=progress,
            )
        print(done.summary or "The event is like that already.", *done.warnings, sep="\n")
        tell_new_verdicts(done.changed)
        tell_catalogue(event.checker)
    if renames:
        old = event.details
        event.rename((name or "").strip() or old.name, old.tournament_id if tournament_id is None else tournament_id)
        print(f"The event is “{event.details.name}”. Tournament ID: {event.details.tournament_id or 'none'}.")
