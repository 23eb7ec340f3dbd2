"""Start the app's server. What the pages need to know reaches them through the environment."""

import os
import re
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import segno
from streamlit import net_util
from streamlit.web import cli

from checker import UsageError, warm_up
from checker.event import HAND_IN_PATH
from checker.resources import bundled
from checker.ui import event_files, gate
from checker.ui.addresses import ADDRESSES, network_addresses

__all__ = ["start_app"]

_FIREWALL = (
    "If Windows asks whether Python may use the network, allow it on both private and public networks. If phones "
    'cannot connect, tick both for Python under "Allow an app through Windows Firewall".'
)
_OPTIONS = {
    "server.headless": "true",  # no e-mail prompt; we open the browser ourselves
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 100,  # megabytes, of a catalogue to import
    "server.maxMessageSize": 20,  # megabytes; a visitor's files come by a route with its own limit
    "server.disconnectedSessionTTL": 600,  # the browser holds the drafts, so little is lost with a session
    "runner.fastReruns": "false",  # or two runs of one page overlap, and a tap can be carried out twice
    "server.enableAgentApi": "false",
    "logger.hideWelcomeMessage": "true",
    "browser.gatherUsageStats": "false",
    "client.showErrorDetails": "none",
    "client.toolbarMode": "minimal",
    "global.developmentMode": "false",
    "theme.light.primaryColor": "#1d5fc4",  # red is kept for "illegal"
    "theme.dark.primaryColor": "#2f74dd",
}
_PUBLIC_URL = re.compile(r"(https://[a-z0-9.-]+(?::\d{1,5})?)/?")
_SECONDS_TO_START = 2
SHORTEST_PASSCODE = 6


def start_app(
    port: int | None,
    lan: bool,
    passcode: str | None,
    event: Path | None,
    cert: Path | None,
    key: Path | None,
    browser: bool,
    public_url: str | None = None,
) -> None:
    """Serve the app until it is stopped. The arguments are the options of `deckcheck ui`."""
    if bool(cert) != bool(key):
        raise UsageError("Give --cert and --key together.")
    if passcode and len(passcode.strip()) < SHORTEST_PASSCODE:
        raise UsageError(f"The passcode needs at least {SHORTEST_PASSCODE} characters.")
    public = [_public_address(public_url)] if public_url else []
    if event:
        event_files.offer_and_make_live(event)
    host = "0.0.0.0" if lan else "127.0.0.1"
    port, scheme = _free_port(host, port), "https" if cert else "http"
    local_address = f"{scheme}://127.0.0.1:{port}"
    print(f"deckcheck is at {local_address}. Press Ctrl+C to stop it.")
    nearby = [f"{scheme}://{address}:{port}" for address in network_addresses()] if lan else []
    os.environ[ADDRESSES] = " ".join([*nearby, *public])
    if lan or public:
        passcode = passcode or gate.made_up_passcode()
    if lan:
        _invite(nearby, scheme)
    for address in public:
        print(f"Have your proxy pass {address} on to {local_address}. Players hand in at {address}{HAND_IN_PATH}")
    if passcode:
        os.environ[gate.PASSCODE] = passcode.strip()
        print(f"Staff passcode: {passcode}")
    sys.stdout.flush()
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if browser and has_screen:
        opener = threading.Timer(_SECONDS_TO_START, webbrowser.open, [local_address])
        opener.daemon = True
        opener.start()
    options = _OPTIONS | {"server.address": host, "server.port": port}
    if cert:
        options |= {"server.sslCertFile": cert, "server.sslKeyFile": key}
    # With no passcode, any web page could use the app by pointing its own name at 127.0.0.1 (DNS rebinding).
    hosts = [] if passcode else [f"--server.allowedHosts={name}" for name in gate.LOCAL_NAMES]
    origins = [f"--server.corsAllowedOrigins={address}" for address in public]
    _run_streamlit([*(f"--{name}={value}" for name, value in options.items()), *hosts, *origins])


def _public_address(url: str) -> str:
    if not (found := _PUBLIC_URL.fullmatch(url.strip().lower())):
        raise UsageError(
            "Give --public-url as https:// and a host's name, with no path, such as https://lists.example.org. "
            "Over plain HTTP, the passcode and the lists would cross the internet unprotected."
        )
    return found[1]


def _run_streamlit(flags: list[str]) -> None:
    # No option stops Streamlit from asking the internet for this computer's address.
    for look_up in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, look_up, lambda: None)
    threading.Thread(target=warm_up, daemon=True).start()
    # Calling `cli.main` would turn Ctrl+C, the usual way to stop, into "Aborted!" and exit status 1.
    arguments = ["run", str(bundled("app.py")), *flags]
    with suppress(KeyboardInterrupt), cli.main.make_context("deckcheck ui", arguments) as context:
        cli.main.invoke(context)


def _invite(addresses: list[str], scheme: str) -> None:
    """Print the addresses for phones with a QR code."""
    if not addresses:
        print("This computer is on no network. Join one, or start a hotspot, and start deckcheck again.")
        return
    print(f"Phones on the same network: {' or '.join(addresses)}")
    segno.make(addresses[0], micro=False).terminal(compact=True)
    if sys.platform == "win32":
        print(_FIREWALL)
    if scheme == "http":
        print("Others on this network can read plain HTTP. Use a network of your own, or --cert and --key.")


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(8501, 8600):
        try:
            socket.create_server((host, port)).close()
        except OSError:
            continue
        return port
    raise UsageError(f"Port {wanted or '8501 to 8599'} cannot be used. Give another with --port.")
