"""`deckcheck ui`."""

from pathlib import Path
from typing import Annotated

import typer


def ui(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default the first free one from 8501.")] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on the same network in. Staff need a passcode.")
    ] = False,
    passcode: Annotated[
        str | None, typer.Option(envvar="DECKCHECK_PASSCODE", help="The staff passcode. With --lan, one is made up.")
    ] = None,
    event: Annotated[Path | None, typer.Option(help="Also offer this event file, and open it first.")] = None,
    cert: Annotated[Path | None, typer.Option(exists=True, help="A TLS certificate, for HTTPS.")] = None,
    key: Annotated[Path | None, typer.Option(exists=True, help="The certificate's key.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in the browser.")] = True,
    public_url: Annotated[
        str | None, typer.Option(help="The https address at which your proxy serves the app. Staff need a passcode.")
    ] = None,
) -> None:
    """Open the app. Without --lan it can be reached from this computer only."""
    from checker.ui.startup import start_app

    start_app(port, lan, passcode, event, cert, key, browser, public_url)
