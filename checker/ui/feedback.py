"""Messages about what a tap did. They float over the page, so that nothing on it moves."""

from collections.abc import Callable

from checker.ui import access
from checker.ui.browser import link
from checker.ui.memory import memory


def tell(kind: str, text: str) -> None:
    """Show a message once. `kind` is a status, as in style.py: "legal" for a success."""
    link.write("tell", kind, text)


def attempt(action: Callable[..., object], *arguments: object) -> None:
    """Call `action` with the arguments, and `tell` why if it is refused.

    Every callback that changes anything must go through this. Streamlit runs a callback before the page, and so before
    the page has looked whether its user is still signed in.
    """
    if memory().get("drawn for staff") and not access.is_staff():
        tell("error", "You are signed out, so nothing was changed.")
        return
    try:
        action(*arguments)
    except link.REFUSALS as error:
        tell("error", str(error))
