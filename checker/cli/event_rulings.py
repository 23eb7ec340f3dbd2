"""`deckcheck event`: rulings for every list."""

import typer

app = typer.Typer()
