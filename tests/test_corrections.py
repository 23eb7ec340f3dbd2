import pytest

from checker import Checker, UsageError, add_entry, correct_entry, dismiss, remove_entry
from tests.helpers import DAY


@pytest.fixture
def rules():
    return Checker("pokemon-standard", DAY)


def test_the_verdict_follows_each_correction(rules):
    deck = rules.check_text("4 Dreepy TWM 128\n2 Boss\n53 Psychic Energy\nZzqqx").deck
    deck = correct_entry(rules, deck, 1, "Boss's Orders")
    assert rules.judge(deck).verdict == "review"
    assert rules.judge(dismiss(deck, deck.questions[0])).verdict == "illegal"
    deck = add_entry(rules, deck, "Iono", line=deck.questions[0])
    assert rules.judge(deck).verdict == "legal"
    assert rules.judge(correct_entry(rules, deck, 0, count=5)).verdict == "illegal"
    struck = remove_entry(deck, 1)
    assert (struck.total, [line.text for line in struck.struck]) == (58, ["2 Boss"])
    restored = add_entry(rules, struck, "Boss's Orders", 2, line=struck.struck[0])
    assert (rules.judge(restored).verdict, restored.struck) == ("legal", ())


def test_a_correction_is_held_to_the_catalogue(rules):
    deck = rules.check_text("4 Dreepy TWM 128\n56 Psychic Energy").deck
    assert rules.judge(correct_entry(rules, deck, 0, "Zzqqx")).verdict == "review"
    with pytest.raises(UsageError, match="count"):
        correct_entry(rules, deck, 0, count=0)
