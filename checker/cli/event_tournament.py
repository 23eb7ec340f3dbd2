"""`deckcheck event`: drops, tables and the top cut."""

import typer

app = typer.Typer()
