"""The worker's side: answers requests from standard input until that closes."""

import os
import pickle
import signal
import sys
from pkgutil import resolve_name

from checker.errors import EngineError, InputError, dll_remedy, where_raised


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when we end
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not land among the answers
    picture = None
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        job, (sent, *arguments), is_alone = pickle.load(sys.stdin.buffer)
        picture = sent or picture  # a further request about a picture leaves it out
        try:
            _share_the_cores(is_alone)
            answer = resolve_name(job)(picture, *arguments)
        except InputError as error:
            answer = error
        except Exception as error:
            print(where_raised(error), file=sys.stderr, flush=True)
            answer = _explained(error)
        pickle.dump(answer, answers)
        answers.flush()


def _share_the_cores(is_alone: bool) -> None:
    """OpenCV's threads spin while they wait, which pays only while no other worker needs the cores."""
    import cv2  # here, so that a failure to load it is answered like any other

    cv2.setNumThreads(-1 if is_alone else 1)


def _explained(error: Exception) -> EngineError:
    if isinstance(error, ImportError | OSError):
        cause = " ".join(str(error.__cause__ or error).split())
        remedy = dll_remedy(cause) or "Install what is missing, or install deckcheck again."
        return EngineError(
            f"The OCR engine cannot run on this computer: {cause.rstrip('.')}. {remedy} Until then, type the list."
        )
    return EngineError(f"The OCR engine failed on this picture ({error!r}). Try another photo.")
