"""The app's own routes, as a phone, a visitor and another web site would call them."""

import time

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from checker import EventError
from checker.event import Event
from checker.ui import event_files, gate, server
from checker.ui.server import public
from tests.apps import PASSCODE, live_event, signed_in
from tests.helpers import DAY, deck_of

OURS = {"X-Deckcheck": "1"}


def client(host="desk.test", cookies=None):
    streamlits = Route("/{rest:path}", lambda _: PlainTextResponse("Streamlit"), methods=["GET", "PUT"])
    app = Starlette(routes=[*server.ROUTES, streamlits], middleware=server.MIDDLEWARE)
    cookies = {f"deckcheck_{name}": value.encode().hex() for name, value in (cookies or {}).items()}
    return TestClient(app, f"http://{host}", headers=OURS, cookies=cookies, client=("127.0.0.1", 1))


@pytest.fixture
def event(home, monkeypatch):
    monkeypatch.setenv(gate.PASSCODE, PASSCODE)
    yield live_event(home, p1234567=deck_of(60))
    for file in event_files.listed():
        event_files.close(file.path)


@pytest.fixture
def judge(event, home):
    return client(cookies=signed_in(home))


def hand_in(phone, action, text, key=None, **fields):
    address = f"/deckcheck/events/{key or event_files.live().key}/lists/{action}"
    return phone.post(address, data={"judge": "Jo"} | fields, files={"files": ("list.txt", text.encode())})


def test_every_route_but_those_for_players_needs_the_passcode_and_stops_at_sign_out(event, home):
    cookies = signed_in(home)
    values = {"event": event_files.live().key, "kind": "csv", "number": 1, "index": 0, "game": "eve"}
    assert client(cookies=cookies).get(f"/deckcheck/events/{values['event']}/results.csv").status_code == 200
    gate.leave(cookies["staff"])
    for phone in (client(), client(cookies=cookies), client("127.0.0.1")):
        open_to_all = [
            route.path.removeprefix("/deckcheck").split("/")[1]
            for route in server.ROUTES
            if phone.request(
                min(route.methods), route.path_format.format(**dict.fromkeys(route.param_convertors, "x") | values)
            ).status_code
            != 401
        ]
        assert open_to_all == ["files", "status", "cards", "drafts", "hand-in", *["players"] * 4]
        assert phone.get("/deckcheck/status?lists=1").json() == {"staff": False, "event": ""}
        assert [phone.get("/media/a.jpg").status_code, phone.put("/_stcore/upload_file/a/b").status_code] == [401, 401]


def test_another_site_cannot_use_the_app_of_a_laptop_with_no_passcode(event, monkeypatch):
    monkeypatch.delenv(gate.PASSCODE)
    address, laptop = f"/deckcheck/events/{event_files.live().key}/results.csv", client("127.0.0.1")
    assert b"Ash Example" in laptop.get(address).content
    assert client("rebound.test").get(address).status_code == 401
    assert laptop.get(address, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    del laptop.headers["X-Deckcheck"]
    assert hand_in(laptop, "a", deck_of(61)).status_code == 403


def test_a_hand_in_that_is_sent_again_changes_nothing(event, judge):
    sent = [("a", deck_of(61)), ("b", deck_of(62)), ("a", deck_of(61))]
    assert [hand_in(judge, action, text, player="2").json()["list"] for action, text in sent] == [2, 3, 2]
    assert event.roster.get(2).list == 3


def test_a_file_that_is_away_holds_lists_back_and_one_that_is_deleted_says_so(event, judge, home):
    key, last_week = event_files.live().key, Event.create(home / "events" / "old.sqlite", "pokemon-standard", DAY)
    away = event.path.rename(home / "away")
    assert hand_in(judge, "a", deck_of(61), key).status_code == 503
    with pytest.raises(EventError, match="Nothing goes to another event"):
        event_files.live()
    away.rename(event.path)
    assert hand_in(judge, "a", deck_of(61), key).status_code == 200
    event_files.delete(event.path)
    Event.create(event.path, "pokemon-standard", DAY)  # another event, under the same name
    assert (hand_in(judge, "b", deck_of(62), key).status_code, event_files.live()) == (410, None)
    assert list(last_week.lists) == list(Event(event.path).lists) == []


def test_an_only_event_is_live_but_of_several_none_is_until_it_is_chosen(home):
    first = Event.create(home / "events" / "a.sqlite", "veefriends", DAY, name="Cup")
    assert event_files.live_path() == first.path
    (home / "events" / "b.sqlite").write_bytes(first.path.read_bytes())
    assert event_files.live_path() == first.path
    assert [file.label for file in event_files.listed()] == [f"Cup · {DAY} · in {name}.sqlite" for name in "ab"]
    (home / "live-event.json").unlink()
    assert event_files.live_path() is None
    event_files.close(first.path)


def test_a_backup_is_opened_on_the_laptop_only_and_junk_is_refused(event, judge, home):
    backup = judge.get(f"/deckcheck/events/{event_files.live().key}/backup").content
    laptop = client("127.0.0.1", signed_in(home))
    assert judge.put("/deckcheck/backups?name=a.sqlite", content=backup).status_code == 403
    assert (
        "is no deckcheck event" in laptop.put("/deckcheck/backups?name=a.sqlite", content=b"x" * 999).json()["message"]
    )
    assert "Copy of Secret Cup" in laptop.put("/deckcheck/backups?name=../a.sqlite", content=backup).json()["message"]
    assert (len(event_files.listed()), event_files.live_path()) == (2, event.path)


def test_a_visitors_file_has_a_limit(event, monkeypatch):
    monkeypatch.setattr(public, "VISITOR_BYTES", 2**20)
    assert "over the limit of 1 MB" in client().put("/deckcheck/drafts/a", content=bytes(2**20 + 1)).json()["message"]


def test_wrong_passcodes_are_slowed(event):
    assert [gate.enter("a", "no", now)[1] for now in (0, 1, 3, 7)] == [1, 2, 4, 8]
    assert gate.enter("a", PASSCODE, 10) == (None, 5)
    assert gate.admits(gate.enter("b", PASSCODE, 10)[0])
    assert gate.admits(gate.enter("a", f"{PASSCODE.upper()} ", 15)[0])


def test_a_sign_in_ends_with_a_new_passcode_or_after_a_day(event, home, monkeypatch):
    token, made_up, now = signed_in(home)["staff"], gate.made_up_passcode(), time.time()
    assert (gate.admits(token), gate.made_up_passcode()) == (True, made_up)
    assert token not in (home / "sign-ins.json").read_text()
    with monkeypatch.context() as patch:
        patch.setenv(gate.PASSCODE, "another")
        assert not gate.admits(token)
    monkeypatch.setattr(time, "time", lambda: now + gate.SIGN_IN_SECONDS + 1)
    assert not gate.admits(token) and gate.made_up_passcode() != made_up
