"""Corrections as the app keeps them, and the reading that it does beside a page."""

import threading
from dataclasses import replace

import pytest

from checker import Cancelled, Conflict, Document, Picture
from checker.ui import background, edits, jobs
from checker.ui.edits import Edit, Lines
from tests.helpers import cards, deck_of, shared_checker

RULES = shared_checker("pokemon-standard")


def read(text):
    return RULES.check_text(text).deck


def photographed(text, top=0, picture=b"photo"):
    """As if each line stood in a picture, 50 pixels below the last."""
    deck = read(text)
    boxes = [((0, y), (400, y), (400, y + 40), (0, y + 40)) for y in range(top, top + 50 * len(deck.entries), 50)]
    entries = (replace(own, line=replace(own.line, box=box)) for own, box in zip(deck.entries, boxes, strict=True))
    return replace(deck, entries=tuple(entries), pictures=(Picture(picture),))


def kept(deck, kind, index, *values):
    return edits.from_json(edits.to_json([Edit(kind, Lines(deck).mark("entries", index), *values)]))


def test_of_two_equal_lines_the_one_that_was_tapped_changes():
    deck = read("2 Iono\n4 Arven\n2 Iono")
    assert cards(edits.replayed(RULES, deck, kept(deck, "set", 2, 3))) == [(2, "Iono"), (4, "Arven"), (3, "Iono")]


def test_a_photographed_line_is_found_again_by_its_place_whatever_it_now_reads_as():
    step = kept(photographed("2 Iono\n4 Arven"), "set", 1, 5, "Crispin")
    assert cards(edits.replayed(RULES, photographed("2 Iono\n4 Judge", top=6), step)) == [(2, "Iono"), (5, "Crispin")]
    other = edits.replayed(RULES, photographed("2 Iono\n4 Arven", picture=b"other"), step)
    assert (cards(other), len(other.questions)) == ([(2, "Iono"), (4, "Arven")], 1)


def test_a_correction_that_no_longer_fits_is_a_question_and_never_leaves_the_list_legal():
    step = kept(read(deck_of(60)), "set", 1, 5)
    deck = edits.replayed(RULES, read(deck_of(60).replace("Iono", "Crispin")), step)
    assert (RULES.judge(deck).verdict, deck.questions[0].written) == ("review", "4 Iono → 5")
    settled = [*step, Edit("dismiss", Lines(deck).mark("questions", 0))]
    assert RULES.judge(edits.replayed(RULES, replace(deck, questions=()), settled)).verdict == "legal"
    assert RULES.judge(edits.replayed(RULES, read(deck_of(60)), settled)).verdict == "illegal"


def test_that_a_picture_shows_the_whole_list_is_not_said_of_the_next_photo():
    whole = [Edit("whole", pictures=Lines(photographed("2 Iono")).pictures)]
    cut_off = replace(photographed("2 Iono"), incomplete=True)
    assert not edits.replayed(RULES, cut_off, whole).incomplete
    assert edits.replayed(RULES, replace(cut_off, pictures=(*cut_off.pictures, Picture(b"next"))), whole).incomplete


def test_an_edit_is_refused_if_another_judge_has_changed_its_line():
    deck = read("2 Iono\n4 Arven")
    theirs = edits.applied(RULES, deck, kept(deck, "strike", 0))
    assert cards(edits.applied(RULES, theirs, kept(deck, "set", 1, 3))) == [(3, "Arven")]
    with pytest.raises(Conflict, match=r"Max changed this list first.*not counted"):
        edits.applied(RULES, theirs, kept(deck, "set", 0, 3), "Max")


def test_a_visitors_read_is_cancelled_once_no_page_waits_for_it(monkeypatch):
    class PageClosed(BaseException):
        pass

    def close_the_page(_):
        raise PageClosed

    def read_for_ever(visitors):
        try:
            for _ in range(2000):
                visitors.read(Document.from_text(deck_of(60)))
                ended.wait(0.01)
        except Cancelled:
            ended.set()
            raise

    ended = threading.Event()
    monkeypatch.setattr(jobs, "FORGOTTEN_AFTER_SECONDS", 0.2)
    monkeypatch.setattr(background.access, "is_staff", lambda: False)
    monkeypatch.setattr(background.link, "pause", close_the_page)
    with pytest.raises(PageClosed):
        background.result("list", {"id": Document("a", b"")}, RULES, read_for_ever)
    assert ended.wait(30)
