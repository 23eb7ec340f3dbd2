"""`deckcheck ui`."""

import os
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from checker.intake import limits
from checker.resources import bundled

_OPTIONS = {
    "server.address": "127.0.0.1",
    "server.headless": "true",  # no e-mail prompt; we open the browser ourselves
    "server.fileWatcherType": "none",
    "server.maxUploadSize": limits.PICTURE_BYTES // limits.MEGABYTE,
    "browser.gatherUsageStats": "false",
    "client.showErrorDetails": "none",
    "client.toolbarMode": "minimal",
    "global.developmentMode": "false",
    "theme.primaryColor": "#1d5fc4",  # red is kept for "illegal"
}
_SECONDS_TO_START = 2


def ui(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default the first free one from 8501.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in the browser.")] = True,
) -> None:
    """Open the app. It can be reached from this computer only."""
    from streamlit.web import cli

    port = port or _free_port()
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if browser and has_screen:
        opener = threading.Timer(_SECONDS_TO_START, webbrowser.open, [f"http://127.0.0.1:{port}"])
        opener.daemon = True
        opener.start()
    flags = [f"--{name}={value}" for name, value in (_OPTIONS | {"server.port": port}).items()]
    cli.main(["run", str(bundled("app.py")), *flags], prog_name="deckcheck ui")


def _free_port() -> int:
    import socket

    for port in range(8501, 8600):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
    raise typer.BadParameter("no port from 8501 to 8599 is free", param_hint="--port")
