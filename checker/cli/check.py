"""`deckcheck check`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from checker import Checker, Document, Failure, InputError, Report, UsageError, to_dict, write_list
from checker.api import Source
from checker.export import Style
from checker.intake import limits

# In the order in which they decide the status of a batch.
EXIT_STATUS = {"error": 2, "illegal": 1, "review": 3, "legal": 0}
_STYLES: dict[str, Style] = {".txt": "text", ".csv": "csv", ".json": "json"}
_LANGUAGES = "Card languages (Pokémon)"


def _text(help_text: str, panel: str | None = None) -> object:
    return typer.Option(help=help_text, rich_help_panel=panel, show_default=False)


def check(
    inputs: Annotated[list[str], typer.Argument(help="Photos, PDFs, typed lists or folders; - for standard input.")],
    format: Annotated[str, typer.Option("--format", "-f", help="An id from `deckcheck formats`, or a TOML file.")],
    date: Annotated[str | None, _text("The event's date, YYYY-MM-DD. Today if not given.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each list.")] = False,
    protectors: Annotated[str | None, _text("For example sleeves, or slabs:PSA=19,slabs:CGC=1.")] = None,
    pool: Annotated[str | None, _text("The player's pool in a Limited format, as a list.")] = None,
    one_list: Annotated[bool, typer.Option("--one-list", help="All inputs together are one list.")] = False,
    engine: Annotated[str, typer.Option(help="The OCR engine: ppocr or tesseract.")] = "ppocr",
    jobs: Annotated[int, typer.Option(min=1, help="How many pictures to read at once.")] = 1,
    write: Annotated[Path | None, _text("Write the list back clean, to a .txt, .csv or .json file.")] = None,
    zone: Annotated[str | None, _text("The event's rating zone, such as europe.", _LANGUAGES)] = None,
    country: Annotated[str | None, _text("The event's country.", _LANGUAGES)] = None,
    tier: Annotated[str | None, _text("The kind of event, such as cup or regional.", _LANGUAGES)] = None,
    home_zone: Annotated[str | None, _text("The player's rating zone.", _LANGUAGES)] = None,
    home_country: Annotated[str | None, _text("The player's country.", _LANGUAGES)] = None,
    languages: Annotated[str | None, _text("The languages of the deck's cards, such as en,fr.", _LANGUAGES)] = None,
) -> None:
    """Check deck lists. Exits with 0 for legal, 1 for illegal, 2 for an error and 3 for review."""
    checker = Checker(
        format,
        date,
        protectors=protectors,
        pool=pool,
        zone=zone,
        country=country,
        tier=tier,
        home_zone=home_zone,
        home_country=home_country,
        languages=languages or (),
        engine=engine,
    )
    sources = [_source(name) for name in inputs]
    results = _as_one_list(checker, sources, inputs[0]) if one_list else checker.check_each(sources, jobs)
    if write:
        results = _written(checker, results, write)
    verdicts: Counter[str] = Counter()
    for result in results:
        verdicts["error" if isinstance(result, Failure) else result.verdict.value] += 1
        if as_json:
            print(json.dumps(to_dict(result)), flush=True)
        else:
            from checker.cli import display

            display.show(result, checker)
    if verdicts.total() > 1 and not as_json:
        print(f"{verdicts.total()} lists: " + ", ".join(f"{verdicts[v]} {v}" for v in EXIT_STATUS if verdicts[v]))
    raise typer.Exit(next((status for verdict, status in EXIT_STATUS.items() if verdicts[verdict]), 2))


def _source(name: str) -> Source:
    return Document("-", sys.stdin.buffer.read(limits.PICTURE_BYTES + 1)) if name == "-" else name


def _as_one_list(checker: Checker, sources: list[Source], name: str) -> Iterator[Report | Failure]:
    try:
        yield checker.judge(checker.read(*sources), name)
    except InputError as error:
        yield checker.failure(name, error)


def _written(checker: Checker, results: Iterator[Report | Failure], path: Path) -> Iterator[Report | Failure]:
    style = _STYLES.get(path.suffix.lower())
    if style is None:
        raise UsageError("--write needs a file name that ends in .txt, .csv or .json.")
    if path.exists():
        raise UsageError(f"{path} exists. Give --write a new file name.")
    result = next(results)
    if next(results, None) is not None:
        raise UsageError("--write takes one list. Give one input, or join them with --one-list.")
    if isinstance(result, Report):
        # Excel reads a CSV file as UTF-8 only if it begins with the mark.
        content = write_list(result, checker.format.game, style).encode("utf-8-sig" if style == "csv" else "utf-8")
        try:
            path.write_bytes(content)
        except OSError as error:
            raise UsageError(f"Could not write {path}: {error.strerror}.") from error
    yield result
