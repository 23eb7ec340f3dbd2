"""`deckcheck check`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from checker import (
    Checker,
    Failure,
    Identity,
    InputError,
    Inspection,
    Item,
    Report,
    Scan,
    Source,
    UsageError,
    correct_card,
    to_dict,
    write_debug,
)
from checker.cli.files import source_of, write_file
from checker.cli.messages import exit_status, progress_bar, tally, tell_catalogue, tell_columns, with_hint
from checker.cli.options import (
    NO_OVERLAP_HELP,
    CardSet,
    Column,
    Date,
    Format,
    Jobs,
    OneList,
    chosen_columns,
)
from checker.output import Style, list_file

_STYLES: dict[str, Style] = {".txt": "text", ".csv": "csv", ".json": "json"}
_DECK = "The physical deck"
_PHOTO_OPTIONS = ("--cards", "--deck", "--backs")
_LANGUAGES = "Card languages (Pokémon)"


def _help(help_text: str, panel: str | None = None) -> object:
    """An option with this help text, listed under the heading `panel`."""
    return typer.Option(help=help_text, rich_help_panel=panel, show_default=False)


def check(
    format: Format,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...",
            help="The lists, as photos, PDFs, text, forms, folders or zips. Give - for standard input.",
        ),
    ] = None,
    date: Date = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each list.")] = False,
    protectors: Annotated[
        str | None, _help("What the cards are kept in, such as sleeves or slabs:PSA=19,slabs:CGC=1.")
    ] = None,
    pool: Annotated[str | None, _help("A file that lists the player's pool, in a Limited format.")] = None,
    set: CardSet = None,
    one_list: OneList = False,
    engine: Annotated[str, typer.Option(help="The engine that reads pictures: ppocr or tesseract.")] = "ppocr",
    jobs: Jobs = None,
    write: Annotated[Path | None, _help("Write the list back clean, to a .txt, .csv or .json file.")] = None,
    debug: Annotated[
        Path | None, _help("Write to this folder a picture of each stage of reading, and why each line is unsure.")
    ] = None,
    cards: Annotated[
        list[str] | None, _help("Judge the cards in these photos as the deck, with no list.", _DECK)
    ] = None,
    deck: Annotated[list[str] | None, _help("Compare the cards in these photos with the list.", _DECK)] = None,
    backs: Annotated[
        list[str] | None, _help("Look for odd backs in these photos of the deck face down.", _DECK)
    ] = None,
    whole: Annotated[
        bool,
        typer.Option(
            "--whole", help="Confirm that every card of the deck was found in the photos.", rich_help_panel=_DECK
        ),
    ] = False,
    no_overlap: Annotated[bool, typer.Option("--no-overlap", help=NO_OVERLAP_HELP, rich_help_panel=_DECK)] = False,
    answer: Annotated[
        list[str] | None, _help("Answer an item of `deckcheck checklist`, as ID=yes or ID=no.", _DECK)
    ] = None,
    marked: Annotated[
        list[str] | None, _help("Name a card that you found marked. Repeat it for each copy.", _DECK)
    ] = None,
    zone: Annotated[
        str | None,
        _help("The event's rating zone, such as europe. Card languages are checked only with one.", _LANGUAGES),
    ] = None,
    country: Annotated[str | None, _help("The event's country, as a name or an ISO code.", _LANGUAGES)] = None,
    tier: Annotated[str | None, _help("The kind of event, such as cup or regional.", _LANGUAGES)] = None,
    home_zone: Annotated[str | None, _help("The player's rating zone.", _LANGUAGES)] = None,
    home_country: Annotated[str | None, _help("The player's country, as a name or an ISO code.", _LANGUAGES)] = None,
    languages: Annotated[str | None, _help("The languages of the deck's cards, such as en,fr.", _LANGUAGES)] = None,
    column: Column = None,
) -> None:
    """Check whether deck lists are legal.

    It exits with 0 for legal, 1 for illegal, 2 for an error and 3 for review. Of several lists, the gravest decides.
    """
    checker = Checker(
        format,
        date,
        protectors=protectors,
        pool=pool,
        set=set,
        zone=zone,
        country=country,
        tier=tier,
        home_zone=home_zone,
        home_country=home_country,
        languages=languages or (),
        engine=engine,
    )
    if not (inputs or cards or deck):
        raise UsageError("Give a list to check: a photo, a file, a folder, or - for standard input.")
    if bool(inputs) == bool(cards) or (cards and deck):
        raise UsageError("Give a list, with or without --deck PHOTO...; or give --cards PHOTO... alone.")
    sources, name = [source_of(name) for name in inputs or ()], (inputs or cards or [""])[0]
    columns = chosen_columns(column)
    answers = dict(map(_answer, answer or ()))
    marked_cards = tuple(_marked(checker, card) for card in marked or ())
    is_deck_check = cards or deck or backs or answer or marked
    if is_deck_check and len(sources) > 1 and not one_list:
        raise UsageError("A deck is checked against one list. Give one, or join several with --one-list.")

    def as_one_list() -> Iterator[Report | Failure]:
        try:
            listed = checker.read(*sources, columns=columns) if sources else None
            photos = cards or deck
            scan = replace(checker.scan(*photos), whole=whole, no_overlap=no_overlap) if photos else None
            scanned_backs = checker.scan_backs(*backs) if backs else None
            inspection = Inspection(backs=scanned_backs, answers=answers, marked=marked_cards)
            if listed is not None:
                yield checker.judge(listed, name, replace(inspection, scan=scan))
            elif scan:
                yield checker.judge(checker.deck_from(scan), name, replace(inspection, labels=scan.labels))
        except InputError as error:
            yield checker.failure(name, error)

    def each_list() -> Iterator[Item]:
        for item in checker.items(sources, columns=columns):
            tell_columns(item.preview)
            yield item

    results = as_one_list() if one_list or is_deck_check else checker.check_items(each_list(), jobs)
    if debug:
        each = (item.documents for item in checker.items(sources, columns=columns))
        files = [sources] if one_list or is_deck_check else each
        results = _debugged(checker, results, files, debug)
    if write:
        results = _written(checker, results, write)
    verdicts: Counter[str] = Counter()
    not_legal: list[str] = []
    # On a terminal the reports themselves show progress.
    with progress_bar("Checking", shown=not sys.stdout.isatty()) as progress:
        for result in results:
            verdicts[result.verdict] += 1
            progress(verdicts.total(), None)
            if isinstance(result, Failure):
                result = replace(result, message=with_hint(result.message))
            if as_json:
                print(json.dumps(to_dict(result)), flush=True)
            else:
                from checker.cli import display

                display.show(result, checker)
                not_legal += [] if result.verdict == "legal" else [display.in_one_line(result)]
    if not checker.catalogue and not as_json:
        print(f"To check names, run: deckcheck db import FILE --game {checker.format.game.id}", file=sys.stderr)
    if not as_json:
        tell_catalogue(checker)
    if verdicts.total() > 1 and not as_json:
        print(*not_legal, tally(verdicts), sep="\n")
    raise typer.Exit(exit_status(verdicts))


def repeat_photo_options(arguments: list[str]) -> list[str]:
    """Rewrite `--deck a b` as `--deck a --deck b`, since an option takes only one value."""
    rewritten: list[str] = []
    for argument in arguments:
        continues = len(rewritten) > 1 and rewritten[-2] in _PHOTO_OPTIONS and not argument.startswith("-")
        rewritten += [rewritten[-2], argument] if continues else [argument]
    return rewritten


def _answer(text: str) -> tuple[str, bool]:
    key, _, value = text.lower().partition("=")
    if value not in ("yes", "no"):
        raise UsageError(f"Write an answer as ID=yes or ID=no, not {text!r}.")
    return key, value == "yes"


def _marked(checker: Checker, card: str) -> Identity:
    """The card that --marked names. Raises `UsageError` unless it is sure."""
    return correct_card(checker, Scan(()), None, card or "?").cards[0].card


def _debugged(
    checker: Checker, results: Iterator[Report | Failure], files: Iterable[Sequence[Source]], folder: Path
) -> Iterator[Report | Failure]:
    """Pass the results on, writing each one's --debug output. `files` gives the sources of each."""
    for result, sources in zip(results, files, strict=True):
        write_debug(checker, sources, result, folder)
        yield result


def _written(checker: Checker, results: Iterator[Report | Failure], path: Path) -> Iterator[Report | Failure]:
    """Pass the one result on, after writing its list for --write."""
    style = _STYLES.get(path.suffix.lower())
    if style is None:
        raise UsageError("--write needs a file name that ends in .txt, .csv or .json.")
    if path.exists():
        raise UsageError(f"{path} exists. Give --write a new file name.")
    result = next(results)
    if next(results, None) is not None:
        raise UsageError("--write takes one list. Give one input, or join them with --one-list.")
    if isinstance(result, Report):
        write_file(path, list_file(result, checker.format.game, style))
    yield result
