"""The players' e-mail addresses and surnames, as rosters and forms give them."""

from sqlite3 import Row

from checker.errors import EventError
from checker.event.storage.database import Connection
from checker.event.storage.queries import bounded, find_player, log_action
from checker.event.storage.store import Store
from checker.lists.people.addresses import addresses_in
from checker.lists.people.contact import Contact
from checker.output import plural

PURGE_STEPS: tuple[str, ...] = ("DELETE FROM player_contacts", "DELETE FROM list_contacts")
# The best source of each player's details comes first. Anyone can fill in a form under another's name, and a reply
# names cards. So while a player has a list that counts, no address is taken from a withdrawn, late or held one.
_SOURCES = """
    SELECT player, addresses, surname, by_hand, iif(by_hand, 0, 2) AS place, 0 AS rank FROM player_contacts
    UNION ALL
    SELECT lists.player, addresses, surname, 0, iif(players.list IS lists.number, 1, 3), rank
    FROM list_contacts JOIN lists ON lists.number = list_contacts.list JOIN players ON players.number = lists.player
    WHERE NOT names_another AND (players.list IS NULL OR NOT (withdrawn OR late OR held))
    ORDER BY place, rank DESC
"""
_FILL_IN = """addresses = iif(excluded.addresses = '' OR {fixed}, addresses, excluded.addresses),
              surname = iif(excluded.surname = '', surname, excluded.surname)"""


class Contacts:
    """`event.contacts`. See `Event` for `judge` and `player`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def of_players(self) -> dict[int, Contact]:
        """What is known of each player, by roster number.

        The address is the one that a judge set, else that of the list that counts, the roster, or an earlier list.
        """
        contacts: dict[int, Contact] = {}
        set_by_hand: dict[int, tuple[str, ...]] = {}
        with self._store.reading() as db:
            on_roster = {row[0] for row in db.execute("SELECT number FROM players")}
            for row in db.execute(_SOURCES):
                contacts[row["player"]] = contacts.get(row["player"], Contact()).over(_contact(row))
                if row["by_hand"]:  # even if it is none
                    set_by_hand[row["player"]] = _contact(row).addresses
        return {
            player: Contact(set_by_hand.get(player, contact.addresses), contact.surname)
            for player, contact in contacts.items()
            if player in on_roster
        }

    def of_list(self, number: int) -> Contact:
        """What came with this list in its row of a form."""
        with self._store.reading() as db:
            row = db.execute("SELECT * FROM list_contacts WHERE list = ?", [bounded(number)]).fetchone()
        return _contact(row) if row else Contact()

    def _of_lists(self) -> dict[int, Contact]:
        """`of_list` for every list that is not withdrawn, by its number, in the order in which they were sent."""
        query = """SELECT number, coalesce(addresses, '') AS addresses, coalesce(surname, '') AS surname
                   FROM lists LEFT JOIN list_contacts ON list = number WHERE NOT withdrawn ORDER BY rank, number"""
        with self._store.reading() as db:
            return {row["number"]: _contact(row) for row in db.execute(query)}

    def warning(self) -> str:
        """What to say before replies or reminders go out while lists wait for their player, or else ""."""
        with self._store.reading() as db:
            count = db.execute("SELECT count(*) FROM lists WHERE player IS NULL AND NOT withdrawn").fetchone()[0]
        if not count:
            return ""
        return (
            f"{plural(count, 'list')} {'has' if count == 1 else 'have'} no player yet, so somebody who handed one in "
            "may count as missing. Give each list its player before you send anything."
        )

    def set_address(self, player: int, address: str, judge: str = "") -> None:
        """Give a player an e-mail address, or several with commas between, or with "" none. No import changes it."""
        addresses = addresses_in(address)
        if address.strip() and not addresses:
            raise EventError(f"“{address}” is not an e-mail address. Write it as name@example.org.")
        with self._store.writing() as db:
            row = find_player(db, player)
            db.execute(
                """INSERT INTO player_contacts VALUES (?, ?, '', 1)
                   ON CONFLICT (player) DO UPDATE SET addresses = excluded.addresses, by_hand = 1""",
                [player, "\n".join(addresses)],
            )
            log_action(db, judge, f"Changed the e-mail address of {row['name'] or row['player_id']}.")


def keep_for_player(db: Connection, player: int, contact: Contact) -> None:
    """Store what a roster says of a player. What it leaves empty stays as it was."""
    if contact != Contact():
        changes = _FILL_IN.format(fixed="by_hand")
        query = f"INSERT INTO player_contacts VALUES (?, ?, ?, 0) ON CONFLICT (player) DO UPDATE SET {changes}"
        db.execute(query, [player, "\n".join(contact.addresses), contact.surname])


def keep_for_list(db: Connection, number: int, contact: Contact) -> None:
    """Store what a form says of a list's sender. What it leaves empty stays as it was."""
    if contact != Contact():
        changes = _FILL_IN.format(fixed="FALSE")
        query = f"INSERT INTO list_contacts VALUES (?, ?, ?) ON CONFLICT (list) DO UPDATE SET {changes}"
        db.execute(query, [number, "\n".join(contact.addresses), contact.surname])


def _contact(row: Row) -> Contact:
    return Contact(tuple(row["addresses"].split()), row["surname"])
