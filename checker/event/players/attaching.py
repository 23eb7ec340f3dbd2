"""Which player a list belongs to: by ID, then by name. Anything doubtful is left for a judge."""

from dataclasses import replace
from pathlib import PureWindowsPath
from sqlite3 import Row

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from checker.event.players.person_names import SAME_WORD, id_key, may_be_one_name, person_key, words_of
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.model import Player

MISREAD_DIGITS = 2  # how many digits of a photographed ID may be wrong when the names agree
WORTH_OFFERING = 55  # similarity, of 100, from which a player is suggested to the judge


def claimed_by(stored: StoredList) -> Player:
    """The player that the list names. If it names nobody, its file's name is taken for a name or an ID."""
    if str(stored.written_player) or stored.page not in (None, 1) or stored.row:
        return stored.written_player
    stem = PureWindowsPath(stored.member or stored.source).stem
    return Player(id=stem) if stem.isdigit() and len(stem) > 4 else Player(name=stem)


def sure_match(db: Connection, written: Player, from_picture: bool) -> int | None:
    """The roster number of the one player who fits, or None. With `from_picture`, `written` may be misread."""
    name, player_id = person_key(written.name), id_key(written.id)
    by_id = db.execute("SELECT * FROM players WHERE id_key = ?", [player_id]).fetchall()
    if by_id:
        # One misread digit may give another player's ID, so a picture's ID needs the name beside it.
        fitting = [row for row in by_id if _is_like(name, row["name_key"]) or not (name or from_picture)]
        fitting = fitting or _once_called(db, name, player_id)
    else:
        by_name = db.execute("SELECT * FROM players WHERE name_key = ? AND name_key != ''", [name]).fetchall()
        fitting = [row for row in by_name if _may_have_id(row, player_id, from_picture)] if len(by_name) == 1 else []
    return fitting[0]["number"] if len(fitting) == 1 else None


def is_same_age(row: Row, player: Player) -> bool:
    return len({row["birth_year"], player.birth_year} - {None}) < 2


def is_beyond_doubt(db: Connection, stored: StoredList, own: Row) -> bool:
    """Whether the details that a player typed are those of `own`. No judge saw who it was, and siblings swap IDs."""
    typed, words = stored.written_player, words_of(stored.written_player.name)
    if (person_key(typed.name), id_key(typed.id) or "") == (own["name_key"], own["id_key"]):
        return True
    others = db.execute("SELECT name_key FROM players WHERE number != ?", [own["number"]])
    fits_others = len(words) == 1 and any(words[0] in key.split() for (key,) in others)
    return is_same_age(own, typed) and not (fits_others or names_another(db, replace(stored, from_picture=False), own))


def names_another(db: Connection, stored: StoredList, own: Row) -> bool:
    """Whether a list names somebody other than the player `own`, to whom it was given."""
    if others_named(db, stored, own):
        return True
    written, misread = stored.written_player, stored.from_picture
    player_id, fits = id_key(written.id), may_be_one_name(written.name, own["name"], misread)
    if player_id and own["id_key"] and player_id != own["id_key"]:
        wrong_digits = OSA.distance(player_id, own["id_key"])
        allowed = max(MISREAD_DIGITS, len(own["id_key"]) // 2) if fits and misread else MISREAD_DIGITS
        if wrong_digits > allowed or not (fits or misread):
            return True
    words = words_of(written.name)
    # A single word that is nobody else's name is a nickname, or a scribble.
    if fits or len(words) < 2 or not own["name_key"]:
        return False
    # Beside the right ID, an illegible name is forgiven. A sibling's is legible enough to share a word.
    is_illegible = misread and not any(may_be_one_name(word, own["name"], True) for word in words if len(word) > 2)
    return not (is_illegible and player_id and player_id == own["id_key"])


def others_named(db: Connection, stored: StoredList, own: Row) -> list[int]:
    """The other players on the roster whose ID a list gives, or whose name fits it better than that of `own`."""
    written, player_id = stored.written_player, id_key(stored.written_player.id)
    words = set(words_of(written.name))

    def fit(row: Row) -> int:
        if not may_be_one_name(written.name, row["name"], stored.from_picture):
            return 0
        return 1 + len(words.intersection(row["name_key"].split()))

    query = "SELECT number FROM players WHERE id_key = ?1 AND ?1 IS NOT ?2"
    numbers = [row[0] for row in db.execute(query, [player_id, own["id_key"]])]
    if words and (own_fit := fit(own)) <= len(words):
        numbers += [row["number"] for row in db.execute("SELECT * FROM players") if fit(row) > own_fit]
    return numbers


def likely(db: Connection, written: Player, limit: int) -> list[int]:
    """The roster numbers of the players to suggest, the likeliest first."""
    rows = db.execute("SELECT number, name_key, id_key FROM players").fetchall()
    scores: dict[int, float] = {}
    for column, key in (("name_key", person_key(written.name)), ("id_key", id_key(written.id))):
        keys = {row["number"]: row[column] for row in rows if row[column] and key}
        for _, score, number in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=WORTH_OFFERING, limit=20):
            scores[number] = scores.get(number, 0) + score
    return sorted(scores, key=lambda number: -scores[number])[:limit]


def _once_called(db: Connection, name: str, player_id: str | None) -> list[Row]:
    """The holders of an ID who had this name before a file or a judge changed it, unless it is now another's."""
    query = """SELECT DISTINCT players.* FROM former_details AS former JOIN players ON number = player
               WHERE former.name_key = ?1 AND ?1 != '' AND players.id_key = ?2
               AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = ?1)"""
    rows = db.execute(query, [name, player_id])
    # A whole name with no word in common may have been a stranger's.
    return [row for row in rows if not set(name.split()).isdisjoint(row["name_key"].split()) or " " not in name]


def _is_like(name: str, other: str) -> bool:
    """Whether two name keys agree in every word. Siblings share a surname, and may well swap IDs."""
    fewer, more = sorted((name.split(), other.split()), key=len)
    return bool(name) and all(
        any(word.startswith(twin) or twin.startswith(word) or fuzz.ratio(word, twin) >= SAME_WORD for twin in more)
        for word in fewer
    )


def _may_have_id(row: Row, player_id: str | None, from_picture: bool) -> bool:
    if not player_id or not row["id_key"]:
        return True
    return from_picture and OSA.distance(player_id, row["id_key"]) <= MISREAD_DIGITS
