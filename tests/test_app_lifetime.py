"""What the running app keeps from one redraw to the next, and how it stops."""

import os
import signal
import subprocess
import sys
import time

import httpx
import pytest

from checker.event import details_of
from checker.ui import event_files
from tests.apps import live_event
from tests.browser import free_port


def test_an_event_at_rest_is_read_once_until_it_changes(home, monkeypatch):
    event, opened = live_event(home, name="Cup"), []
    monkeypatch.setattr(event_files, "details_of", lambda path: opened.append(path) or details_of(path))

    def names():
        return [file.details.name for file in event_files.listed()]

    os.utime(event.path, (0, 0))
    assert names() == names() == ["Cup"] and opened == [event.path]
    event.rename("League", "")
    assert names() == ["League"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="only a console can send Ctrl+C there")
def test_ctrl_c_is_an_ordinary_end():
    command = [sys.executable, "-m", "checker", "ui", "--no-browser", "--port", str(port := free_port())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as app:
        while app.poll() is None:
            try:
                httpx.get(f"http://127.0.0.1:{port}/deckcheck/status", trust_env=False)
                break
            except httpx.TransportError:
                time.sleep(0.1)
        app.send_signal(signal.SIGINT)
        output = app.communicate()[0]
    assert (app.returncode, output) == (0, f"deckcheck is at http://127.0.0.1:{port}. Press Ctrl+C to stop it.\n")
