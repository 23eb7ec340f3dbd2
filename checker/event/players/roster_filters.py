"""The SQL that gives each player's status, and finds players by it or by name."""

from checker.errors import EventError
from checker.event.players.person_names import person_key
from checker.event.tournament.entrants import DROPPED, FILE_DIVISION, TABLE, TOP_CUT

_LIST_STATUS = "coalesce(lists.status, 'missing')"
_DECK_CHECK = "(SELECT verdict FROM deck_checks WHERE deck_checks.player = players.number ORDER BY turn DESC)"
_STATUS = f"""CASE {_DECK_CHECK} WHEN 'illegal' THEN 'illegal'
    WHEN 'review' THEN coalesce(nullif({_LIST_STATUS}, 'legal'), 'review') ELSE {_LIST_STATUS} END"""
_TWIN = """(EXISTS (SELECT 1 FROM players AS twin WHERE twin.id_key = players.id_key AND twin.number != players.number)
    OR EXISTS (SELECT 1 FROM players AS twin WHERE twin.name_key = players.name_key AND twin.number != players.number
               AND twin.name_key != ''
               AND (twin.id_key IS NULL OR players.id_key IS NULL OR twin.registered != players.registered)))"""
FROM = "FROM players LEFT JOIN lists ON lists.number = players.list"
STATES = f"""{_STATUS} AS status, {_LIST_STATUS} AS list_status, {_DECK_CHECK} AS deck_check, {_TWIN} AS twin,
    {DROPPED} AS dropped, {TABLE} AS table_number, {TOP_CUT} AS top_cut, {FILE_DIVISION} AS file_division"""
FILTERS = {
    "missing": f"(players.list IS NULL AND NOT {DROPPED})",
    "duplicated": f"(players.lists > 1 OR {_TWIN})",
    "review": f"{_STATUS} IN ('review', 'error', 'reading')",
    "illegal": f"{_STATUS} = 'illegal'",
    "legal": f"{_STATUS} = 'legal'",
    "deck-checked": "players.number IN (SELECT player FROM deck_checks)",
    "dropped": DROPPED,
    "top-cut": TOP_CUT,
}


def condition_for(text: str, show: str | None) -> tuple[str, list[str]]:
    """The SQL condition for a search, and its values."""
    if show is not None and show not in FILTERS:
        raise EventError(f"The roster cannot show {show!r}. Choose from: {', '.join(FILTERS)}.")
    words = [word.lstrip("0") or word for word in person_key(text).split()]
    tests = ["instr(players.name_key || ' ' || coalesce(players.id_key, ''), ?)"] * len(words)
    return " AND ".join([FILTERS[show] if show else "1", *tests]), words
