"""`deckcheck event`: taking lists in, reading them again, and locking them."""

import sys
from collections import Counter
from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import (
    PLAYER_HELP,
    EventFile,
    Judge,
    command_line,
    open_event,
    reading,
    tell_new_verdicts,
    who,
)
from checker.cli.files import source_of
from checker.cli.messages import exit_status, tally, tell_columns, with_hint
from checker.cli.options import Column, Jobs, OneList, chosen_columns
from checker.event import Added, Event, StoredList
from checker.output import plural

app = typer.Typer()


@app.command()
def add(
    file: EventFile,
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="The lists, as photos, PDFs, text, forms, folders or zips. Give - for standard input.",
        ),
    ],
    player: Annotated[str | None, typer.Option(help=f"Whose list it is. {PLAYER_HELP}")] = None,
    one_list: OneList = False,
    column: Column = None,
    jobs: Jobs = None,
    judge: Judge = None,
) -> None:
    """Add deck lists to the event, and check them.

    Run it again to go on after a stop, since no list is added twice. It exits as `check` does.
    """
    event = open_event(file)
    number = event.roster.one(player).number if player else None
    columns = chosen_columns(column)
    if columns and one_list:
        raise UsageError("--column is for a form, which holds a list in each row. Leave out --one-list.")
    tournament_files = [name for name in inputs if name.lower().endswith(".tdf")]
    added = [
        Added(name, problem=f"This is no list. Run: {command_line('roster', file, name)}") for name in tournament_files
    ]
    sources = [source_of(name) for name in inputs if name not in tournament_files]
    with reading(event, "Reading") as progress:
        if one_list and sources:
            added.append(event.uploads.store_as_one(sources, who(judge), number))
            event.uploads.read_waiting(jobs=jobs, progress=progress)
        elif sources:
            added += event.add(sources, who(judge), player=number, columns=columns, jobs=jobs, progress=progress)
    verdicts = _tell_what_became_of(added, event)
    _tell_what_is_next(added, event)
    raise typer.Exit(exit_status(verdicts))


def _tell_what_is_next(added: list[Added], event: Event) -> None:
    """Give a single list's number, and point to the queue: even a legal list may lack its player."""
    if len(added) == 1 and added[0].list:
        print(f"It is list {added[0].list}: {event.lists.get(added[0].list).title}.", file=sys.stderr)
    if queued := {upload.list for upload in added} & {stored.number for stored in event.lists.queue()}:
        command = command_line("queue", event.path)
        print(f"Waiting for a judge: {plural(len(queued), 'list')}. See: {command}", file=sys.stderr)


def _tell_what_became_of(added: list[Added], event: Event) -> Counter[str]:
    """Name what could not be read and what does not count, then sum up. Gives the verdicts."""
    lists: dict[int | None, StoredList] = {stored.number: stored for stored in event.lists}
    verdicts, fates = Counter[str](), Counter[str]()
    for upload in added:
        tell_columns(upload.preview)
        stored = lists.get(upload.list)
        if stored is None or stored.status in ("error", "reading"):
            result = event.lists.result(stored.number) if stored else None
            problem = upload.problem or (result or {}).get("message") or "It is stored, but not yet read."
            print(f"{upload.origin}: {with_hint(problem)}", file=sys.stderr)
            verdicts["error"] += 1
            continue
        verdicts[stored.status] += 1
        fates["new" if upload.new else "known"] += 1
        if not stored.counts and (stored.late or not upload.new):
            why = "is withdrawn" if stored.withdrawn else "is late" if stored.late else "was replaced by a later one"
            print(f"{upload.origin}: List {stored.number} {why}, and does not count.", file=sys.stderr)
    unread = f", {verdicts['error']} not read" if verdicts["error"] else ""
    print(f"{tally(verdicts)}. {fates['new']} new, {fates['known']} there already{unread}.")
    return verdicts


@app.command()
def recheck(file: EventFile, jobs: Jobs = None) -> None:
    """Read and judge every list again with today's catalogue.

    Corrections and accepted findings stay.
    """
    event = open_event(file)
    with reading(event, "Re-checking") as progress:
        changed = event.recheck(jobs, progress=progress)
    tell_new_verdicts(changed)


@app.command()
def lock(
    file: EventFile,
    undo: Annotated[bool, typer.Option("--undo", help="Unlock the lists again.")] = False,
    judge: Judge = None,
) -> None:
    """Lock the lists, so that a new one is late and changing a deck needs a reason."""
    open_event(file).lists.lock(who(judge), not undo)
    print("The lists are open." if undo else "The lists are locked.")
