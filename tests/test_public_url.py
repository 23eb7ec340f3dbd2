"""`deckcheck ui --public-url`."""

import os

import pytest

from checker.ui import gate, startup
from tests.helpers import deckcheck


@pytest.fixture
def flags(monkeypatch):
    """What Streamlit would be started with."""
    monkeypatch.setattr(startup, "_run_streamlit", (given := []).extend)
    for name in (startup.ADDRESSES, gate.PASSCODE):
        monkeypatch.setenv(name, "")  # so that it is put back
    return given


def test_it_always_has_a_passcode_and_listens_only_for_the_proxy(flags):
    done = deckcheck("ui", "--no-browser", "--public-url", "https://Lists.Example.org/")
    assert "https://lists.example.org/hand-in" in done.stdout and not gate.admits("")
    assert "--server.address=127.0.0.1" in flags and os.environ[startup.ADDRESSES] == "https://lists.example.org"


@pytest.mark.parametrize("url", ["lists.example.org", "http://lists.example.org", "https://example.org/lists"])
def test_an_address_that_cannot_work_is_refused(flags, url):
    done = deckcheck("ui", "--no-browser", "--public-url", url)
    assert (done.returncode, flags) == (2, []) and "https://" in done.stderr
