"""Pictures that carry their text, and two stand-ins for the OCR worker that read it."""

import sys
import threading
import time

from checker import Document, InputError
from checker.model import Line, Reading

_HEAD = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
# It notes each request in the file that is its argument, with its process id and its priority. A picture's first
# line may tell it to hang, to die, or to die unless it has been seen before.
_PROGRAM = """
import os, pickle, sys, time
from tests.fake_ocr import reading_of, text_of
while sys.stdin.buffer.peek(1):
    picture = pickle.load(sys.stdin.buffer)[1][0]
    first = text_of(picture).split("\\n")[0]
    with open(sys.argv[1], "a+") as log:
        print(os.getpid(), os.nice(0) if hasattr(os, "nice") else 0, first, file=log)
        log.seek(0)
        is_new = log.read().count(first) == 1
    if first == "Name: Dies" or (first == "Name: Stumbles" and is_new):
        os._exit(9)
    time.sleep(60 if first == "Name: Hangs" else 0)
    pickle.dump(reading_of(picture), sys.stdout.buffer)
    sys.stdout.flush()
"""


def picture(text, name="photo.png"):
    return Document(name, _HEAD + text.encode())


def text_of(picture):
    return picture.data.removeprefix(_HEAD).decode()


def reading_of(picture):
    if text_of(picture) == "damaged":
        raise InputError("The picture is damaged or cut off.")
    rows = enumerate(text_of(picture).splitlines())
    return Reading(tuple(Line(text, box=((0, at), (9, at), (9, at + 1), (0, at + 1))) for at, text in rows))


def command(log):
    """For `worker.COMMAND`."""
    return [sys.executable, "-c", _PROGRAM, str(log)]


class FakeOcr:
    """Its `run` stands in for `worker.run`. `read` has each picture's first line, and `hook` is called with it."""

    def __init__(self):
        self.read = []
        self.hook = lambda first_line: None
        self.released = threading.Event()

    def run(self, job, picture, arguments, seconds):
        self.read.append(first := text_of(picture).split("\n")[0])
        self.hook(first)
        return reading_of(picture)


def until(holds, seconds=30):
    """Wait for another thread to make something true."""
    end = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < end, "It never came true."
        time.sleep(0.005)
