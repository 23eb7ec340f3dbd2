"""`deckcheck event`: reviewing and changing single lists."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import checker as deckcheck
from checker import UsageError
from checker.cli import display
from checker.cli.event import rulings
from checker.cli.event.common import (
    EventFile,
    Judge,
    OnePlayer,
    Reason,
    open_event,
    who,
)
from checker.cli.files import save
from checker.event import Event, OpenList, write_report

app = typer.Typer()


def _list_number(text: str) -> int:
    if not text.isdecimal():
        raise typer.BadParameter(f"Give the list's number, as `queue` or `roster` shows it, and not {text!r}.")
    return int(text)


_list_number.__name__ = "int"  # --help shows it as the type
ListNumber = Annotated[
    int, typer.Argument(metavar="LIST", parser=_list_number, help="The list's number, as `queue` or `roster` shows it.")
]
EveryList = Annotated[
    bool, typer.Option("--every-list", help="Make the decision a ruling for every list, later ones too.")
]


@app.command()
def show(
    file: EventFile,
    number: ListNumber,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a report to this .pdf or .html file instead.")
    ] = None,
) -> None:
    """Show a list with its findings and history."""
    event = open_event(file)
    if output:
        save(output, write_report(event, number, output.suffix[1:].lower()))
        return
    _show(event, number)
    for change in event.lists.history(number):
        print(change)


@app.command()
def correct(
    file: EventFile,
    number: ListNumber,
    line: Annotated[
        int | None, typer.Option(help="The number of the line to change. Without it, --card becomes a new line.")
    ] = None,
    card: Annotated[str | None, typer.Option(help="The right card, written as on a list but with no count.")] = None,
    count: Annotated[int | None, typer.Option(help="The right number of copies.")] = None,
    zone: Annotated[
        str | None, typer.Option(help="The part of the deck that the line belongs to, such as market.")
    ] = None,
    strike: Annotated[bool, typer.Option("--strike", help="Strike out the line that --line gives.")] = False,
    guesses: Annotated[bool, typer.Option("--guesses", help="Accept the best guess for every doubt.")] = False,
    whole: Annotated[bool, typer.Option("--whole", help="Confirm that the picture shows the whole list.")] = False,
    alike: Annotated[
        bool,
        typer.Option("--alike", help="Give --count to all the lines whose count is in doubt together with --line."),
    ] = False,
    sheet: Annotated[
        list[int] | None, typer.Option(help="Choose which sheet in the photo is the list. Repeat it for several.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the latest change.")] = False,
    reason: Annotated[
        str | None, typer.Option(help="Record the change as an amendment of the deck, with this reason.")
    ] = None,
    every_list: EveryList = False,
    judge: Judge = None,
) -> None:
    """Correct how a list was read, or change its deck."""
    if strike and line is None:
        raise UsageError("--strike takes --line: the number of the line to strike out.")
    if (count is not None or zone) and line is None and not card:
        raise UsageError("--count and --zone take --line, or --card for a new line.")
    if undo and (line is not None or card or guesses or whole or sheet):
        raise UsageError("--undo takes no other change.")
    if every_list and (reason or line is None or not card):
        raise UsageError("--every-list takes --line and --card, which say what a short name means, and no --reason.")
    event = open_event(file)
    opened, checker = event.lists.open(number), event.checker
    deck = deckcheck.accept_guesses(checker, opened.report) if guesses else opened.report.deck
    deck = deckcheck.confirm_whole(deck) if whole else deck
    if sheet:
        if line is not None:
            raise UsageError("Choose the sheets first, since that numbers the lines anew.")
        deck = deckcheck.choose_sheets(deck, [chosen - 1 for chosen in sheet])
    if alike:
        if line is None or count is None or card or strike:
            raise UsageError("--alike takes --line and --count, and no other change.")
        index = _index(line, deck.entries, "line")
        groups = [doubt.entries for doubt in deckcheck.count_doubts_in(opened.report) if index in doubt.entries]
        deck = deckcheck.correct_counts(deck, groups[0] if groups else [index], count)
    elif line is not None and strike:
        deck = deckcheck.remove_entry(deck, _index(line, deck.entries, "line"))
    elif line is not None:
        deck = deckcheck.correct_entry(checker, deck, _index(line, deck.entries, "line"), card, count, zone)
    elif card:
        deck = deckcheck.add_entry(checker, deck, card, 1 if count is None else count, zone)
    elif not (guesses or whole or sheet or undo):
        raise UsageError("Give --line, --card, --guesses, --whole, --sheet or --undo.")
    if undo:
        event.lists.undo(opened, who(judge), reason)
    elif reason:
        event.lists.amend(opened, deck, who(judge), reason)
    else:
        event.lists.correct(opened, deck, who(judge))
    _show_decided(event, opened, every_list, judge)


@app.command()
def accept(
    file: EventFile,
    number: ListNumber,
    finding: Annotated[int, typer.Argument(metavar="FINDING", help="The finding's number, as `show` gives it.")],
    reason: Annotated[str, typer.Option(help="Why the finding may pass.")],
    every_list: EveryList = False,
    judge: Judge = None,
) -> None:
    """Let one finding on a list pass, with your reason."""
    event = open_event(file)
    opened = event.lists.open(number)
    findings = opened.report.findings
    event.lists.accept(opened, findings[_index(finding, findings, "finding")], who(judge), reason)
    _show_decided(event, opened, every_list, judge)


@app.command()
def illegal(
    file: EventFile,
    number: ListNumber,
    finding: Annotated[int, typer.Argument(metavar="FINDING", help="The finding's number, as `show` gives it.")],
    reason: Annotated[str, typer.Option(help="Why the finding is a fault.")],
    line: Annotated[int | None, typer.Option(help="The line to rule on, if the finding names several cards.")] = None,
    every_list: EveryList = False,
    judge: Judge = None,
) -> None:
    """Rule that a finding which is in review makes the list illegal.

    In Pokémon, `remedy` can then replace its cards.
    """
    event = open_event(file)
    opened = event.lists.open(number)
    doubt = opened.report.findings[_index(finding, opened.report.findings, "finding")]
    if line is not None:
        if line - 1 not in doubt.entries:
            raise UsageError(f"Finding {finding} is not about line {line}.")
        parts = (own for own in deckcheck.legality_doubts_in(opened.report) if own.entries == (line - 1,))
        doubt = next((own for own in parts if (own.rule, own.level) == (doubt.rule, doubt.level)), doubt)
    event.lists.rule_illegal(opened, doubt, who(judge), reason)
    _show_decided(event, opened, every_list, judge)


@app.command()
def protectors(
    file: EventFile,
    number: ListNumber,
    text: Annotated[
        str,
        typer.Argument(
            metavar="PROTECTORS",
            help='What the cards are kept in, such as sleeves or slabs:PSA=19,slabs:CGC=1. "" clears that.',
        ),
    ],
    reason: Reason = None,
    judge: Judge = None,
) -> None:
    """Declare what a player's cards are kept in, such as sleeves.

    It holds for the player's later lists too.
    """
    event = open_event(file)
    event.lists.declare_protectors(event.lists.open(number), text, who(judge), reason)
    _show(event, number)


@app.command()
def seen(file: EventFile, number: ListNumber, judge: Judge = None) -> None:
    """Take an illegal list out of the queue, and leave it illegal."""
    event = open_event(file)
    event.lists.mark_seen(event.lists.open(number), who(judge))
    print(f"List {number} stays illegal, and was seen by {event.lists.get(number).seen_by}.")


@app.command()
def remedy(
    file: EventFile,
    number: ListNumber,
    energy: Annotated[
        str, typer.Argument(metavar="ENERGY", help="The player's choice of basic Energy, such as Water.")
    ],
    keep: Annotated[
        list[int] | None,
        typer.Option(metavar="LINE", help="Keep this line where the remedy has a choice. Repeat it for each choice."),
    ] = None,
    judge: Judge = None,
) -> None:
    """Replace a Pokémon list's faulty cards with basic Energy, as an amendment."""
    event = open_event(file)
    opened, kept = event.lists.open(number), [line - 1 for line in keep or ()]
    checker, deck = event.lists.checker_of(opened.stored), opened.report.deck
    deckcheck.replace_with_energy(checker, deck, energy, opened.accepted, kept)  # any refusal comes before a question
    while (choices := deckcheck.remedy_choices(checker, deck, opened.accepted, kept)) and sys.stdin.isatty():
        kept.append(_ask_which_stays(choices[0], deck))
    event.lists.replace_with_energy(opened, energy, who(judge), kept)
    _show(event, number)
    for choice in choices:
        options = " or ".join(f"--keep {at + 1} for {deck.entries[at].title}" for at in choice.entries)
        advice = f"The remedy chose for you. To choose, undo this with `correct --undo`, and give {options}."
        print(f"{choice.fault} {advice}", file=sys.stderr)


def _ask_which_stays(choice: deckcheck.RemedyChoice, deck: deckcheck.Deck) -> int:
    lines = (f"  Line {at + 1}: {deck.entries[at].count} {deck.entries[at].title}" for at in choice.entries)
    print(choice.fault, *lines, sep="\n")
    while (at := int(typer.prompt("Which line stays?", type=int)) - 1) not in choice.entries:
        print("Give the number of one of those lines.")
    return at


@app.command()
def attach(
    file: EventFile,
    number: ListNumber,
    player: OnePlayer,
    reason: Reason = None,
    judge: Judge = None,
) -> None:
    """Give a list to a player, or confirm the player of one that names somebody else."""
    event = open_event(file)
    entry = event.roster.one(player)
    event.lists.attach(event.lists.get(number), entry.number, who(judge), reason)
    print(f"List {number} belongs to {entry.player}.")


@app.command()
def use(file: EventFile, number: ListNumber, reason: Reason = None, judge: Judge = None) -> None:
    """Make an earlier, late, held or withdrawn list the one that counts."""
    open_event(file).lists.make_count(number, who(judge), reason)
    print(f"List {number} counts.")


@app.command()
def withdraw(file: EventFile, number: ListNumber, reason: Reason = None, judge: Judge = None) -> None:
    """Stop a list from counting, and keep it in the file."""
    open_event(file).lists.withdraw(number, who(judge), reason)
    print(f"List {number} is withdrawn.")


def _index(number: int, among: tuple[object, ...], what: str) -> int:
    """The index for a line's or a finding's number, which users count from 1."""
    if not 1 <= number <= len(among):
        raise UsageError(f"The list has no {what} {number}.")
    return number - 1


def _show_decided(event: Event, before: OpenList, every_list: bool, judge: str | None) -> None:
    """Show a list after a judge's change to it. With `every_list`, that change becomes a ruling first."""
    number = before.stored.number
    offers = event.rulings.offers(number) if every_list else []
    offers = [offer for offer in offers if offer.revision == before.stored.revision + 1]
    if offers:
        rulings.make(event, offers, who(judge))
    _show(event, number)
    if every_list and not offers:
        raise UsageError(
            f"The change is saved for list {number} alone. A ruling is about a typed short name, a new card or a "
            "print in doubt, and one that has a ruling already gets no second."
        )


def _show(event: Event, number: int) -> None:
    opened = event.lists.open(number)
    stored = opened.stored
    display.show(opened.report, event.checker)
    if stored.protectors:
        print(f"Protectors: {stored.protectors}")
    if stored.names_another:
        print(f"It was given to {stored.title}, but names {stored.written_player}. Say whose it is with `attach`.")
    if stored.player and stored.counts and (entry := event.roster.get(stored.player)).status != entry.list_status:
        print(f"That is the list alone. After the latest deck check, the player's status is {entry.status}.")
    rulings.tell_offers(event, number)
