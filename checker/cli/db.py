"""`deckcheck db`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

import card_db
from checker import add_cards, catalogue_status
from checker.cli.messages import progress_bar
from checker.output import plural

app = typer.Typer(no_args_is_help=True, help="Update, add to, inspect and carry card catalogues.")
USUAL_GAME = "pokemon"
Force = Annotated[bool, typer.Option("--force", help="Replace the catalogue even if the new one looks wrong.")]


@contextmanager
def _with_hints() -> Iterator[None]:
    """Add to a refusal the option that settles it."""
    try:
        yield
    except card_db.Refused as error:
        raise card_db.Refused(f"{error} Use --force to replace it all the same.") from error
    except card_db.GameNeeded as error:
        raise card_db.GameNeeded(f"{error} For example: --game eve.") from error


@app.command()
def update(
    source: Annotated[
        str | None,
        typer.Option(
            help="Download from the TCGdex server at this base address, and from no other.", show_default=False
        ),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Download every card again, changed or not.")] = False,
    force: Force = False,
) -> None:
    """Download the new Pokémon cards from TCGdex.

    This is the only command that uses the internet.
    """
    from card_db.pokemon.update import update as download

    with _with_hints(), progress_bar("Downloading") as progress:
        catalogue = download(source, full, force, lambda done, total, _: progress(done, total))
    print(state := catalogue_status(catalogue.game, date.today()))
    if state.behind:
        print("The server has no more yet. `deckcheck db add FILE` takes new cards from a CSV.", file=sys.stderr)


@app.command()
def add(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="The CSV files with the new cards.", show_default=False),
    ] = None,
    game: Annotated[str, typer.Option(help="The game that the cards belong to.")] = USUAL_GAME,
    clear: Annotated[bool, typer.Option("--clear", help="Take off all the cards that were added.")] = False,
) -> None:
    """Add new cards from a CSV file to a catalogue, until an update brings them."""
    if clear == bool(files):
        raise card_db.CatalogueError("Give the files of the cards to add, or else --clear.")
    if files:
        print(f"Added {plural(add_cards(files, game), 'card')}.")
    else:
        card_db.remove_added_cards(game)
    print(catalogue_status(game, date.today()))


@app.command()
def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each game.")] = False,
) -> None:
    """Show each catalogue's size, age and newest set."""
    for game in card_db.games():
        state = catalogue_status(game, date.today())
        print(json.dumps(vars(state), default=str) if as_json else state)
    if not as_json:
        print(f"Data folder: {card_db.home()}")


@app.command()
def export(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="The file to write. By default it is GAME-catalogue.json.gz.", show_default=False
        ),
    ] = None,
    game: Annotated[str, typer.Option(help="The game whose catalogue to write.")] = USUAL_GAME,
) -> None:
    """Write a catalogue to one file, to import on a laptop with no internet."""
    path = file or Path(f"{game}-catalogue.json.gz")
    print(f"Wrote {len(card_db.export_catalogue(game, path)):,} {game} cards to {path}.")


@app.command("import")
def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="An exported catalogue, or CSV, LackeyCCG or OCTGN card lists."),
    ],
    game: Annotated[str | None, typer.Option(help="The game that card lists belong to, such as eve.")] = None,
    force: Force = False,
) -> None:
    """Replace a game's catalogue with an exported one, or with card lists.

    Give all of a game's card lists at once.
    """
    with _with_hints():
        catalogue = card_db.import_catalogue(files, game, force)
    print(catalogue_status(catalogue.game, date.today()))
    if card_db.can_undo(catalogue.game):
        print(f"To take this back: deckcheck db undo --game {catalogue.game}", file=sys.stderr)


@app.command()
def undo(game: Annotated[str, typer.Option(help="The game whose catalogue to put back.")]) -> None:
    """Go back to the catalogue before the game's last import or update."""
    card_db.undo(game)
    print(catalogue_status(game, date.today()))
