"""`deckcheck ui`."""

from pathlib import Path
from typing import Annotated

import typer


def ui(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="The port to serve on. By default it is the first free one from 8501."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on the same network reach the app. Staff need a passcode.")
    ] = False,
    passcode: Annotated[
        str | None,
        typer.Option(
            envvar="DECKCHECK_PASSCODE",
            help="The passcode that staff sign in with. With --lan, one is made up if you give none.",
        ),
    ] = None,
    event: Annotated[Path | None, typer.Option(help="Make the event in this file the live one.")] = None,
    cert: Annotated[
        Path | None, typer.Option(exists=True, help="Serve over HTTPS, with the TLS certificate in this file.")
    ] = None,
    key: Annotated[Path | None, typer.Option(exists=True, help="The file with the private key for --cert.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in the browser.")] = True,
    public_url: Annotated[
        str | None, typer.Option(help="The https address at which your proxy serves the app. Staff need a passcode.")
    ] = None,
) -> None:
    """Open the app in the browser.

    Without --lan or --public-url, only this computer can reach it.
    """
    from checker.ui.startup import start_app

    start_app(port, lan, passcode, event, cert, key, browser, public_url)
