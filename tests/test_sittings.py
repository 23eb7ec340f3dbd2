"""Several requests about one picture: one worker, one copy of the picture, and one time limit."""

import os
import time

import pytest

import checker
from checker import Checker, Document, EngineError, UsageError
from checker.model import Picture
from checker.vision import worker
from checker.vision.worker import process
from tests.drawn_cards import five_dreepy
from tests.helpers import DAY, SAMPLES

pytestmark = pytest.mark.slow


@pytest.fixture
def sent(monkeypatch):
    """Each request so far: the worker's process id, and the picture, if that was sent."""
    requests, ask = [], process.Worker.ask

    def noting(self, request, *rest):
        requests.append((self.process.pid, request[1][0]))
        return ask(self, request, *rest)

    monkeypatch.setattr(process.Worker, "ask", noting)
    return requests


def look(picture, seconds=60):
    return worker.run(worker.Job.LOOK_AT, picture, ([((200, 110), (400, 110), (400, 170), (200, 170))],), seconds)


def test_a_photo_of_cards_goes_to_one_worker_once(sent):
    scan = Checker("pokemon-standard", DAY).scan(Document("cards.jpg", five_dreepy()))
    assert [item.card.number for item in scan.cards] == ["128"] * 5
    assert len(sent) > 1 and len({pid for pid, _ in sent}) == 1
    assert [bool(picture) for _, picture in sent] == [True] + [False] * (len(sent) - 1)


def test_the_requests_share_the_limit_and_the_next_picture_has_its_own(monkeypatch):
    picture, now, later = Picture(five_dreepy()), time.monotonic, []
    monkeypatch.setattr(process.time, "monotonic", lambda: now() + sum(later))
    with worker.one_sitting():
        for _ in range(2):
            look(picture)
            later.append(31)
        with pytest.raises(EngineError, match="limit of 60 s"):
            look(picture)
    assert look(picture)


def test_a_worker_that_dies_between_requests_is_replaced_and_sent_the_picture(sent):
    picture = Picture(five_dreepy())
    with worker.one_sitting():
        first = look(picture)
        os.kill(sent[0][0], 9)
        assert look(picture) == first
    assert [bool(picture) for _, picture in sent] == [True, False, True]


def test_the_first_photo_goes_to_the_worker_that_was_warmed_up(sent):
    worker.stop_workers()
    checker.warm_up()
    assert Checker("veefriends").check(SAMPLES / "veefriends-legal.jpg").verdict == "legal"
    assert len(sent) == 2 and sent[0][0] == sent[1][0]
    with pytest.raises(UsageError, match="no engine"):
        checker.warm_up("other")
