"""Set up a private environment in .venv, then start the app or the tests. Needs only Python 3.11 to 3.14.

python run.py app [--port N]     open the app
python run.py test [ARGS]        run the quick tests; with --all, the slow ones too
python run.py deckcheck [ARGS]   run the command line
"""

# Whatever Python the user has starts this file, so even Python 2 must be able to parse it.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 6):  # noqa: UP036
        sys.exit(
            "deckcheck needs Python 3.11 to 3.14, and this is Python " + sys.version.split()[0] + ".\n"
            "Use python3 in place of python (on Windows, py -3), or install Python 3.14 from "
            "https://www.python.org/downloads/."
        )

    from launcher.support import refusal

    reason = refusal(sys.argv)
    if reason:
        sys.exit(reason)

    from launcher.tasks import start

    sys.exit(start(sys.argv[1:], usage=__doc__))
