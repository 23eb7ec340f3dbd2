"""Files as Tournament Operations Manager writes them, with made-up people."""

from xml.sax.saxutils import escape

from checker import Document
from tests.helpers import DAY

ID = "25-04-000123"
START = f"{DAY[5:7]}/{DAY[8:]}/{DAY[:4]}"
# In an event with no other players, their keys here are their roster numbers too. The Player ID is 8000000 more.
PEOPLE = {
    1: ("Łukasz", "Żak", 1990),
    2: ("Zoë", "O'Hara", 1991),
    3: ("Mina", "Park & <Lee>", 1992),
    4: ("Đorđe", "Ilić", 1993),
    5: ("Ana", "Souza", 1994),
    6: ("Kit", "Young", 2015),
    7: ("Pia", "Young", 2015),
    8: ("Sam", "Teen", 2010),
    9: ("Uma", "Teen", 2010),
}
MASTERS, YOUNG = (1, 2, 3, 4, 5), (6, 7, 8, 9)


def user(key):
    return 8_000_000 + key


def paired(*matches, cut=False, done=False, at=None):
    """A round. Each match is (table, player, player), or for a bye (player,)."""
    return {"matches": matches, "cut": cut, "done": done, "at": at}


def _round(number, own):
    matches = []
    for *table_and_first, last in own["matches"]:
        if table_and_first:
            table, first = table_and_first
            sides, outcome = f'<player1 userid="{user(first)}"/><player2 userid="{user(last)}"/>', int(own["done"])
        else:
            sides, outcome, table = f'<player userid="{user(last)}"/>', 5, 0
        matches.append(f'<match outcome="{outcome}">{sides}<tablenumber>{table}</tablenumber></match>')
    time = f"<pairtime>{START} {own['at'] or f'{9 + number:02}:00'}:00</pairtime>"
    kind = 1 if own["cut"] else 3
    return f'<round number="{number}" type="{kind}">{time}<matches>{"".join(matches)}</matches></round>'


def tdf(pods=(), dropped=(), disqualified=(), standings=None, people=PEOPLE, **about):
    """`pods` are (category, players, rounds), and `standings` has the players of each category."""
    about = {"id": ID, "start": START, "game": "TRADING_CARD_GAME", "mode": "TCG1DAY"} | about
    players = []
    for key, (first, last, born) in people.items():
        status = 1 if key in dropped else 2 if key in disqualified else None
        left = f"<dropped><status>{status}</status><round>1</round></dropped>" if status else ""
        names = f"<firstname>{escape(first)}</firstname><lastname>{escape(last)}</lastname>"
        players.append(f'<player userid="{user(key)}">{names}<birthdate>02/27/{born}</birthdate>{left}</player>')
    written = []
    for category, members, rounds in pods:
        group = "".join(f'<player userid="{user(key)}"/>' for key in members)
        played = "".join(_round(number, own) for number, own in enumerate(rounds, 1))
        group = f'<subgroups><subgroup number="1"><players>{group}</players></subgroup></subgroups>'
        written.append(f'<pod category="{category}">{group}<rounds>{played}</rounds></pod>')
    places = [
        f'<pod category="{category}" type="finished">' + "".join(f'<player id="{user(k)}"/>' for k in keys) + "</pod>"
        for category, keys in (standings or {}).items()
    ]
    text = f"""<?xml version="1.0" encoding="UTF-8"?>
        <tournament type="3" version="1.84" gametype="{about["game"]}" mode="{about["mode"]}">
        <data><name>Harbour Cup</name><id>{about["id"]}</id><startdate>{about["start"]}</startdate></data>
        <players>{"".join(players)}</players><pods>{"".join(written)}</pods><standings>{"".join(places)}</standings>
        <finalsoptions><categorycut key="2"><cut>2</cut></categorycut></finalsoptions></tournament>"""
    return Document("cup.tdf", text.encode())


def cup(rounds, **options):
    """The cup with this many rounds paired, the last still in play. The third is the Masters' top cut."""
    masters = [((3, 1, 2), (4, 3, 4), (5,)), ((3, 1, 3), (4, 5, 2), (4,)), ((1, 1, 3),)][:rounds]
    young = [((1, 6, 8), (2, 7, 9)), ((1, 6, 7), (2, 8, 9))][:rounds]
    pods = [
        (category, members, [paired(*own, cut=at == 3, done=at < rounds) for at, own in enumerate(played, 1)])
        for category, members, played in ((2, MASTERS, masters), (8, YOUNG, young))
    ]
    return tdf(pods if rounds else (), **options)
