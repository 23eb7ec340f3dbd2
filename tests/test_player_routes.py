"""The routes of the players' page, as a player and a nosy second visitor would call them."""

import secrets
from itertools import count

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from checker import Document
from checker.event import Event
from checker.ui import event_files, gate, server
from tests.apps import PASSCODE, live_event
from tests.helpers import deck_of, sample_text

ASH = {"name": "Ash Example", "id": "1234567", "year": "2012"}
SECRET_LIST = "4 Dreepy TWM 128\n3 Crispin\n53 Psychic Energy"
_phones = count(1)


class Phone(TestClient):
    def __init__(self, event):
        app, address = Starlette(routes=server.ROUTES, middleware=server.MIDDLEWARE), f"phone-{next(_phones)}"
        super().__init__(app, "http://desk.test", headers={"X-Deckcheck": "1"}, client=(address, 1))
        self.event = event.details.first_id

    def ask(self, path, **sent):
        while (answer := self.post(f"/deckcheck/players/{self.event}/{path}", json=sent)).json().get("reading"):
            pass
        return answer

    def hand_in(self, text, **sent):
        return self.ask("hand-in", **ASH | {"text": text, "action": secrets.token_hex(16)} | sent)


@pytest.fixture
def event(home, monkeypatch):
    monkeypatch.setenv(gate.PASSCODE, PASSCODE)
    (event := live_event(home)).submissions.open("Jo")
    yield event
    for file in event_files.listed():
        event_files.close(file.path)


def test_a_second_visitor_can_neither_read_nor_replace_a_list_by_any_route(event):
    action = secrets.token_hex(16)
    code = Phone(event).hand_in(SECRET_LIST, action=action).json()["receipt"]["code"]
    nosy, answers = Phone(event), []
    for key in (event.details.first_id, event_files.live().key):
        values = {"event": key, "kind": "json", "number": 1, "index": 0, "game": "pokemon", "player": 1}
        for route in server.ROUTES:
            address = route.path_format.format(**dict.fromkeys(route.param_convertors, "1") | values)
            sent = ASH | {"text": deck_of(58), "action": secrets.token_hex(16), "list": 1, "player": 1}
            answers.append(nosy.request(min(route.methods), address, params={"lists": "1", "text": "Ash"}, json=sent))
    seen = " ".join(answer.text for answer in answers)
    assert "Waiting for a judge" in seen and [own for own in ("Crispin", code, "7654321", "Odd") if own in seen] == []
    assert event.roster.one("Ash").list == 1 and [stored.held for stored in event.lists] == [False, True]
    # The phone that lost the answer asks again, even with the files gone from the laptop's memory.
    assert Phone(event).hand_in("", action=action).json()["receipt"]["code"] == code


def test_wrong_codes_are_slowed_and_right_ones_are_not(event):
    own, nosy = Phone(event), Phone(event)
    code = own.hand_in(SECRET_LIST).json()["receipt"]["code"]
    assert {own.ask("receipt", code=code).status_code for _ in range(8)} == {200}
    tries = [nosy.ask("receipt", code="AAAA"), *(nosy.hand_in(deck_of(60), code="AAAA") for _ in range(4))]
    assert [answer.status_code for answer in tries] == [422] * 5
    assert nosy.ask("receipt", code=code).status_code == nosy.hand_in(deck_of(60), code=code).status_code == 429


def test_one_address_hands_in_only_so_many_a_minute(event, monkeypatch):
    monkeypatch.setattr(server.players, "HAND_INS", server.rates.Rate(2, "Slow down."))
    phone = Phone(event)
    assert [phone.hand_in(deck_of(60), name=name).status_code for name in "ABC"] == [200, 200, 429]
    assert Phone(event).hand_in(deck_of(60)).status_code == 200 and len(list(event.lists)) == 3


def test_with_submissions_closed_nothing_is_stored_or_told(event):
    event.submissions.close("Jo")
    phone, before = Phone(event), event.path.read_bytes()
    assert (phone.ask("check", text=deck_of(60)).status_code, phone.hand_in(deck_of(60)).status_code) == (410, 410)
    assert phone.get("/deckcheck/players").json() == {"event": phone.event, "open": False, "purged": False}
    assert event.path.read_bytes() == before


def test_checking_stores_nothing_and_an_answer_settles_a_doubt(event):
    phone, before, text = Phone(event), event.path.read_bytes(), "4 Dreepy TWM 128\n2 Bos\n54 Psychic Energy"
    [question] = phone.ask("check", text=text).json()["list"]["questions"]
    edits = next(own["edits"] for own in question["answers"] if own["label"] == "2 × Boss's Orders")
    assert phone.ask("check", text=text, edits=edits).json()["list"]["headline"] == "Your list is OK"
    retyped = phone.ask("check", text=text.replace("Bos", "Iono"), edits=edits).json()["list"]
    assert (retyped["verdict"], retyped["lines"][1]["title"]) == ("legal", "Iono")
    assert event.path.read_bytes() == before


@pytest.mark.parametrize(
    "sent",
    [
        {"text": "Hello"},
        {"text": "4 Iono\n" * 501},
        {"text": "x" * 2**20},
        {"year": "12"},
        {"year": "²⁰¹²"},
        {"action": "1"},
        {"files": [{"id": "a", "name": "a.jpg"}] * 9},
        {"edits": [{"kind": "explode"}]},
        {"edits": [{"kind": "add", "card": "Iono", "count": 1}] * 201},
    ],
    ids=lambda sent: str(sent)[:30],
)
def test_bad_input_is_refused_for_good_with_a_message(event, sent):
    answer = Phone(event).hand_in(**{"text": deck_of(60)} | sent)
    assert (answer.status_code, list(event.lists)) == (422, []) and answer.json()["message"]


def test_a_file_is_asked_for_and_then_stored_as_it_came(event):
    phone, files = Phone(event), [{"id": (own := secrets.token_hex(16)), "name": "deck.txt"}]
    assert phone.hand_in("", files=files).json() == {"missing": [own]}
    phone.put(f"/deckcheck/drafts/{own}", content=sample_text("pokemon-legal").encode())
    assert phone.hand_in("", files=files).json()["receipt"]["latest"]["verdict"] == "legal"
    assert event.lists.originals(1) == (Document("deck.txt", sample_text("pokemon-legal").encode()),)


def test_a_poster_keeps_to_its_event_and_follows_it_into_a_restored_copy(event, home):
    phone = Phone(event)
    league = live_event(home, "League")
    assert phone.get("/deckcheck/players").json()["name"] == "Secret Cup"
    code = phone.hand_in(deck_of(59)).json()["receipt"]["code"]
    copy = Event.restore(home / "events" / "copy.sqlite", event.path)
    event_files.make_live(copy.path)
    assert phone.hand_in(deck_of(60), code=code).json()["receipt"]["standing"]["title"] == "Handed in"
    assert [len(list(own.lists)) for own in (event, league, copy)] == [1, 0, 2]


def test_a_player_is_told_of_a_missing_number_while_they_can_still_add_it(event):
    view = Phone(event).ask("check", text="4 Dreepy\n56 Psychic Energy").json()["list"]
    assert (view["verdict"], [point["level"] for point in view["points"]]) == ("legal", ["note"])
    assert "nothing wrong" not in view["advice"] and "set and number" in view["points"][0]["text"]
