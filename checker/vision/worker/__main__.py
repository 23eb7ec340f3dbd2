"""The OCR worker's side: reads requests from standard input until that closes."""

import os
import pickle
import signal
import sys
from importlib import import_module

from checker.errors import EngineError, InputError

JOBS = {
    "list": ("list_photo", "read_page"),
    "stages": ("list_photo", "read_stages"),
    "words": ("cards.words", "find_words"),
    "look": ("cards.words", "look_at"),
    "backs": ("cards.backs", "find_backs"),
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when we end
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not land among the answers
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        job, picture, arguments = pickle.load(sys.stdin.buffer)
        try:
            module, function = JOBS[job]
            answer = getattr(import_module(f"checker.vision.{module}"), function)(picture, *arguments)
        except InputError as error:
            answer = error
        except Exception as error:
            answer = EngineError(f"The OCR engine failed on this picture ({error!r}). Try another photo.")
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
