"""`deckcheck db`."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

import card_db
from checker import catalogue_status
from checker.cli.common import progress_bar

app = typer.Typer(no_args_is_help=True, help="Update, inspect and carry card catalogues.")
Force = Annotated[bool, typer.Option("--force", help="Replace the catalogue even with one that has fewer cards.")]


@app.command()
def update(
    source: Annotated[str | None, typer.Option(help="A TCGdex server's base address.", show_default=False)] = None,
    full: Annotated[bool, typer.Option("--full", help="Download every card again, changed or not.")] = False,
    force: Force = False,
) -> None:
    """Download new Pokémon cards from TCGdex. This is the only command that uses the internet."""
    from card_db.pokemon.update import update as download

    with progress_bar("Downloading") as progress:
        catalogue = download(source, full, force, lambda done, total, _: progress(done, total))
    print(catalogue_status(catalogue.game, date.today()))


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a game.")] = False) -> None:
    """Show each catalogue's size, age and newest set."""
    for game in card_db.games():
        state = catalogue_status(game, date.today())
        print(json.dumps(vars(state), default=str) if as_json else state)
    if not as_json:
        print(f"Data folder: {card_db.home()}")


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="By default GAME-catalogue.json.gz.", show_default=False)] = None,
    game: Annotated[str, typer.Option(help="The game whose catalogue to write.")] = "pokemon",
) -> None:
    """Write a catalogue to one file, to import on a laptop with no internet."""
    path = file or Path(f"{game}-catalogue.json.gz")
    print(f"Wrote {len(card_db.export_catalogue(game, path)):,} {game} cards to {path}.")


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="An exported catalogue, or CSV, LackeyCCG or OCTGN card lists.")],
    game: Annotated[str | None, typer.Option(help="The game that card lists belong to, such as eve.")] = None,
    force: Force = False,
) -> None:
    """Make these files the game's catalogue. Give all of a game's card lists at once."""
    print(catalogue_status(card_db.import_catalogue(files, game, force).game, date.today()))
