"""An event with something in every table, and all that the library says of it.

To pin a release's event format, run this with that release: python -m tests.full_event
It writes tests/data/full-event-vN.sqlite and .json, and never replaces them. All the people in it are made up.
"""

import dataclasses
import hashlib
import io
import json
import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from checker import Document, Player, correct_entry, legality_doubts_in
from checker.event import DeckCheck, Event, Penalty, results
from checker.event.storage.database import format_version
from tests.helpers import DATA, DAY
from tests.tdf_files import cup

FORMAT = 'name = "Harbour Sealed"\nextends = "pokemon-limited"\n[rules.banned]\ncards = ["Unfair Stamp"]\n'
DECK = "4 Dreepy TWM 128\n4 Carmine TWM 145\n32 Psychic Energy SVE 5"
FORM = f"""Timestamp,Email Address,First name,Last name,Player ID,Deck list
4/20/2025 10:01:00,zoe@example.org,Zoë,O'Hara,8000002,"{DECK.replace("Dreepy TWM 128", "Zard")}"
4/20/2025 10:02:00,ana@example.org,Ana,Souza,8000005,https://example.org/deck
"""


def typed(text):
    return Document.from_text(text)


def photo(text):
    image = Image.new("L", (700, 300), "white")
    ImageDraw.Draw(image).multiline_text((60, 60), text, font=ImageFont.load_default(34), spacing=24)
    image.convert("1", dither=Image.Dither.NONE).save(buffer := io.BytesIO(), "PNG")
    return Document("photo.png", buffer.getvalue())


def build(folder):
    """Gives the event, and a player's private code. The roster numbers are the keys of `tdf_files.PEOPLE`."""
    (folder / "harbour.toml").write_text(FORMAT, encoding="utf-8")
    event = Event.create(folder / "first.sqlite", "eve-classic", DAY, name="Harbour Cup")
    event.add([typed(DECK)], "Judge A", player=event.roster.add(Player("Łukasz Żak", "8000001"), "Judge A"))
    event.change("Judge A", format=folder / "harbour.toml", set="TWM", tier="cup", zone="europe", country="Spain")
    event.roster.take_in(cup(1), "Judge A")
    _change_players(event)
    _add_lists(event)
    code = _hand_in(event)
    _judge_lists(event)
    event.lists.lock("Judge A")
    event.add([typed(DECK.replace("Psychic", "Water"))], "Judge B", player=1)
    _play(event)
    event.backup(folder / "backup.sqlite")
    return Event.restore(folder / "full.sqlite", folder / "backup.sqlite"), code


def _change_players(event):
    event.roster.change(9, Player("Uma Renamed", "8000009", 2010), "Judge A")
    event.roster.remove(event.roster.add(Player("Lou Gone", "8000010", 2001), "Judge A"), "Judge A")
    event.contacts.set_address(6, "kit@example.org", "Judge A")
    event.pools.set(1, typed("3 Dreepy TWM 128\n4 Carmine TWM 145"), judge="Judge A")
    event.pools.set(3, photo("4 Dreepy TWM 128\n4 Carmine TWM 145"), judge="Judge A")


def _add_lists(event):
    event.add([Document("form.csv", FORM.encode())], "Judge A")
    first_page = event.uploads.store_as_one([photo("4 Dreepy TWM 128\n4 Carmine TWM 145")], "Judge A", 3, action="a")
    event.uploads.read_waiting()
    event.uploads.add_page(first_page.list, typed("32 Psychic Energy SVE 5"), "Judge A", action="b")
    event.add([typed(f"Name: Pia Young\n{DECK}\n1 Othermon ex ZZA 1\nSee you at the harbour")], "Judge A", player=4)
    event.lists.withdraw(event.add([typed(f"Name: No One\n{DECK}")], "Judge B")[0].list, "Judge B", "A test")


def _hand_in(event):
    own, kit = event.submissions, Player("Kit Young", "8000006", 2015)
    own.open("Judge A", "2099-01-01 09:00")
    code = own.hand_in(own.read([typed(DECK)]), kit).code
    own.hand_in(own.read([typed(DECK.replace("Psychic", "Fire"))]), kit)
    event.roster.add(Player("Max Late", "8000011"), "Judge A")
    own.hand_in(
        own.read([typed(DECK.replace("4 Dreepy", "4 Testmon ex TWM 999\n4 Dreepy"))]),
        Player("Max Late", "8000011", 2011),
    )
    return code


def _judge_lists(event):
    lists, rulings = event.lists, event.rulings

    def of(player):
        return lists.open(event.roster.get(player).list)

    zoe = of(2)
    for card in ("Drakloak TWM 129", "Dreepy TWM 128"):
        for ruling in rulings:
            rulings.take_back(ruling.number, "Judge B", "It is another card")
            lists.undo(of(2), "Judge B")
        lists.correct(of(2), correct_entry(event.checker, of(2).report.deck, 0, card), "Judge A")
        rulings.make(rulings.offers(zoe.stored.number)[0], "Judge A")
    lists.declare_protectors(of(1), "sleeves", "Judge A")
    lists.mark_seen(of(1), "Judge B")
    lists.accept(of(4), next(own for own in of(4).report.findings if own.rule == "deck-size"), "Judge A", "House rule")
    lists.accept(of(4), legality_doubts_in(of(4).report)[0], "Judge A", "A new promo")
    rulings.make(rulings.offers(of(4).stored.number)[0], "Judge A")
    lists.amend(of(6), correct_entry(event.checker, of(6).report.deck, 2, "Water Energy SVE 3"), "Judge A", "Swapped")
    late_comer = of(event.roster.one("Max Late").number)
    lists.rule_illegal(late_comer, legality_doubts_in(late_comer.report)[0], "Judge A", "No such card")


def _play(event):
    checks = event.deck_checks
    checks.draw_tables(1, "Judge A", "seed", division="masters")
    checks.pick(6, "Judge A")
    first = checks.record(DeckCheck(6, "Judge B", "legal", 1, 1))
    checks.record(DeckCheck(6, "Judge B", "illegal", 1, 1, 3, "Carmine", "Bent", ("One is missing.",)), replaces=first)
    event.penalties.add(Penalty(6, 1, "2000001", "B", "Minor", "Warning", "Bent sleeves"))
    with event.penalties.summary():
        pass
    event.roster.take_in(cup(3, dropped=(5,)), "Judge A")


def described(event, code):
    """All that the event holds, as plain values. Findings that are judged afresh are given without their wording."""
    lists, checks, roster = event.lists, event.deck_checks, event.roster.search()
    receipt, pools = event.submissions.receipt(code), map(event.pools.get, event.pools.players())
    return _plain(
        {
            "details": event.details,
            "format": event.checker.format.name,
            "changes": [*event.changes(), *lists.locks()],
            "roster": roster,
            "removed": event.roster.removed(),
            "contacts": event.contacts.of_players(),
            "lists": [_list(event, stored) for stored in lists],
            "queue": [stored.number for stored in lists.queue()],
            "results": list(results(event)),
            "actions": [event.uploads.list_of(action) for action in "ab"],
            "receipt": [receipt.player, receipt.latest.list, receipt.latest.standing],
            "rulings": [*event.rulings, *event.rulings.taken_back()],
            "pools": [[pool.player, pool.judge, pool.text, event.pools.originals(pool.player)] for pool in pools],
            "tables": [event.tournament.tables(number) for number in (1, 2, 3)],
            "top cut": event.tournament.top_cut(),
            "deck checks": [checks.draws(), checks.picked(), checks.done(), checks.history()],
            "penalties": event.penalties.entered(),
        }
    )


def _list(event, stored):
    lists, number = event.lists, stored.number
    found = {"record": stored, "history": lists.history(number), "files": lists.originals(number)}
    found["has added page"] = event.uploads.has_added_page(number)
    if stored.revision:
        opened = lists.open(number)
        report = opened.report
        found["cards"] = [[own.count, own.title, own.sure, own.corrected, own.line.box] for own in report.entries]
        found["judged"] = [report.verdict, [[own.rule, own.level, own.accepted] for own in report.findings]]
    return found


def _plain(value):
    def simpler(own):
        if isinstance(own, bytes):
            return hashlib.sha256(own).hexdigest()[:16]
        if dataclasses.is_dataclass(own):
            return {field.name: getattr(own, field.name) for field in dataclasses.fields(own) if field.name != "pool"}
        return str(own)

    return json.loads(json.dumps(value, default=simpler))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECKCHECK_HOME"] = scratch
        full, private_code = build(Path(scratch))
        full.backup(path := DATA / f"full-event-v{format_version()}.sqlite")
        parts = {"code": private_code} | described(full, private_code)
    rows = (f"{json.dumps(key)}: {json.dumps(part, ensure_ascii=False)}" for key, part in parts.items())
    path.with_suffix(".json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
