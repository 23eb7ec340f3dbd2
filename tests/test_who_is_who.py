"""A player stays one roster entry, whatever a file or a judge calls them."""

import pytest

from checker import Document, Player
from checker.event import Event
from tests.helpers import DAY, deck_of
from tests.tdf_files import PEOPLE, cup, user

ANA, KIT, PIA = (str(user(key)) for key in (5, 6, 7))


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)


def sign_up(event, *rows):
    return event.roster.take_in(Document.from_text("\n".join(["Name,Player ID", *map(",".join, rows)]), "r.csv"))


def hand_in(event, name, player_id, size=60):
    (added,) = event.add([Document.from_text(f"Name: {name}\nPlayer ID: {player_id}\n{deck_of(size)}")])
    return added.list


def owner(event, number):
    return event.roster.get(event.lists.get(number).player)


@pytest.mark.parametrize(
    "corrected",
    [
        Player("Erin Souza", ANA, 1994),
        Player("Anna Souza", ANA, 1994),
        Player("Ana Souza", "77", 1994),
        Player("Bea Other", "77", 1984),
        Player("Kit Young", ANA, 1994),
    ],
)
def test_a_correction_splits_nobody_and_stays(event, corrected):
    event.roster.import_file(cup(1))
    number = hand_in(event, "Ana Souza", ANA)
    event.roster.change(5, corrected)
    for _ in range(2):
        imported = event.roster.take_in(cup(2, dropped=[5]))
        entry = owner(event, number)
        assert (imported.new, entry.number, entry.dropped, entry.table) == (0, 5, True, 4)
        assert Player(entry.player.name, entry.player.id, entry.player.birth_year) == corrected
        assert ["another Player ID" in own for own in imported.warnings] == [True] * (corrected.id != ANA)
    assert 5 not in event.deck_checks.draw(99, "Jo").players


@pytest.mark.parametrize("name", ["Nina", "AJ Souza", "Xiaoming Souza", "A. Souza", "Ana Souza-Smith", "Kit"])
@pytest.mark.parametrize("by_list", [False, True])
def test_the_one_entry_with_an_id_is_that_player(event, name, by_list):
    if not by_list:
        sign_up(event, (name, ANA))
    number = hand_in(event, name, ANA)
    imported = event.roster.take_in(cup(2, dropped=[5]))
    (warning,) = imported.warnings
    assert (imported.new, imported.known) == (8, 1) and f"“{name} {ANA}”" in warning and "Ana Souza" in warning
    assert (owner(event, number).player.name, owner(event, number).dropped) == ("Ana Souza", True)
    assert sign_up(event, (name, ANA)).new == 0 and owner(event, number).player.name == "Ana Souza"
    assert event.roster.take_in(cup(2, dropped=[5])).warnings == ()
    assert owner(event, hand_in(event, name, ANA, 59)).number == 1


def test_a_strangers_list_under_a_players_id_is_asked_about(event):
    stranger, nickname = hand_in(event, "Zed Quill", ANA), hand_in(event, "Kiki Young", KIT)
    event.roster.import_file(cup(1))
    assert [event.lists.get(number).names_another for number in (stranger, nickname)] == [True, False]


def test_a_sign_up_roster_after_the_file(event):
    event.roster.import_file(cup(1, dropped=[5]))
    imported = sign_up(event, ("Nina", ANA), ("Pia Young", KIT))
    assert (imported.new, len(imported.warnings), event.roster.get(5).player.name) == (1, 1, "Ana Souza")
    assert event.roster.get(6).player.name == "Kit Young"


@pytest.mark.parametrize("corrected", [Player("Nina Souza", ANA), Player("Ana Sousa", ANA), Player("Ana Souza", "77")])
def test_a_correction_before_the_file_comes_stays_too(event, corrected):
    sign_up(event, ("Ana Souza", ANA))
    event.roster.change(1, corrected)
    assert sign_up(event, ("Ana Souza", ANA)).new == 0
    imported = event.roster.take_in(cup(1, dropped=[5]))
    assert imported.new == 8 and "correction stays" in imported.warnings[-1]
    assert (str(event.roster.get(1).player), event.roster.get(1).dropped) == (str(corrected), True)


@pytest.mark.parametrize(
    ("kit", "pia"),
    [
        (("Kit Young", PIA), ("Pia Young", KIT)),
        (("Kit", PIA), ("Pia", KIT)),
        (("K. Young", PIA), ("YOUNG Pia", KIT)),
        (("Kit Young", KIT), ("Pia Young", KIT)),
        (("Kit Young", PIA), ("Pia Young", PIA)),
    ],
)
def test_siblings_who_swapped_ids_keep_their_own_lists(event, kit, pia):
    sign_up(event, kit, pia)
    lists = [event.add([Document.from_text(deck_of(58 + player))], player=player)[0].list for player in (1, 2)]
    for new in (7, 0):
        assert event.roster.take_in(cup(1)).new == new
        assert [str(owner(event, own).player) for own in lists] == [f"Kit Young {KIT}", f"Pia Young {PIA}"]


def test_a_child_with_a_siblings_id_alone_on_the_roster(event):
    number = hand_in(event, "Pia Young", KIT)
    event.roster.import_file(cup(1))
    assert (str(owner(event, number).player), event.roster.one("Kit Young").list) == (f"Pia Young {PIA}", None)


def test_swapped_ids_and_a_nickname_are_left_to_a_judge(event):
    sign_up(event, ("Kiki Young", PIA), ("Pia Young", KIT))
    imported = event.roster.take_in(cup(1))
    assert imported.new == 9 and [own.split()[0] for own in imported.warnings] == ["#1", "#2"]


def test_the_organiser_mends_ids_and_names(event):
    event.roster.import_file(cup(0))
    swapped = PEOPLE | {6: PEOPLE[7], 7: PEOPLE[6], 4: ("George", "Ilić", 1993), 55: PEOPLE[5]}
    del swapped[5]
    imported = event.roster.take_in(cup(0, people=swapped))
    assert (imported.new, len(imported.warnings)) == (0, 4)
    names = [str(event.roster.get(number).player) for number in (4, 5, 6, 7)]
    assert names == ["George Ilić 8000004", "Ana Souza 8000055", f"Kit Young {PIA}", f"Pia Young {KIT}"]


def test_renaming_one_of_two_namesakes_splits_nobody(event):
    event.roster.import_file(cup(0, people=PEOPLE | {7: PEOPLE[6]}))
    assert event.roster.take_in(cup(0)).new == 0 and event.roster.get(7).player.name == "Pia Young"


@pytest.mark.parametrize("keeps_the_first", [True, False])
def test_either_twin_can_be_removed_for_good(event, keeps_the_first):
    sign_up(event, ("Ana Souza", "8000050"))
    number, file = hand_in(event, "Ana Souza", "8000050"), cup(2, dropped=[5])
    (warning,) = event.roster.take_in(file).warnings
    twin = event.roster.one(ANA).number
    assert f"give any list of #1 to #{twin}, and remove #1" in warning
    if not keeps_the_first:
        event.lists.attach(event.lists.get(number), twin, "Jo")
    event.roster.remove(twin if keeps_the_first else 1)
    for _ in range(2):
        assert (owner(event, number).dropped, owner(event, number).table, event.roster.count()) == (True, 4, 9)
        assert event.roster.take_in(file).warnings == () and sign_up(event, ("Ana Souza", "8000050")).new == 0
    assert owner(event, number).player.id == ANA


def test_putting_a_twin_back_undoes_it(event):
    sign_up(event, ("Ana Souza", "8000050"))
    event.roster.import_file(cup(2, dropped=[5]))
    before, twin = event.roster.search(), event.roster.one(ANA).number
    event.roster.remove(twin)
    event.roster.restore(twin)
    assert event.roster.search() == before


def test_a_twin_with_nothing_in_common_needs_the_id(event):
    event.roster.add(Player("Nina"))
    event.roster.import_file(cup(2, dropped=[5]))
    event.roster.remove(event.roster.one(ANA).number)
    event.roster.change(1, Player("Nina", ANA))
    assert event.roster.get(1).dropped and event.roster.import_file(cup(2, dropped=[5])) == (0, 9)


def test_the_purge_leaves_no_former_name(event):
    sign_up(event, ("Quillon Souza", ANA))
    event.roster.import_file(cup(1))
    event.roster.change(1, Player("Wexford Souza", "7171717"))
    event.purge()
    content = event.path.read_bytes().lower()
    assert [word for word in ("quillon", "wexford", "souza", ANA, "7171717") if word.encode() in content] == []
