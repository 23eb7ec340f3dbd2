"""The OCR worker's side: reads requests from standard input until that closes."""

import os
import pickle
import signal
import sys

from checker.errors import EngineError, InputError
from checker.model import Reading


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when we end
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not land among the answers
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        picture, engine, details = pickle.load(sys.stdin.buffer)
        answer: Reading | InputError
        try:
            from checker.vision.engines import engine_named
            from checker.vision.page import read_page

            answer = read_page(picture, engine_named(engine), details)
        except InputError as error:
            answer = error
        except Exception as error:
            answer = EngineError(f"The OCR engine failed on this picture ({error!r}). Try another photo.")
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
