"""The year of birth that a player typed fills a gap in the roster, unless their list turns out not to be theirs."""

from checker.event.storage.database import Connection
from checker.event.storage.store import Store

_YEAR = "json_extract(written_player, '$.birth_year')"
# The list was moved or withdrawn, or a judge has preferred one with another code.
_DISOWNED = f"""
    SELECT how.list, how.gave_year_to, {_YEAR} FROM hand_ins AS how JOIN lists ON lists.number = how.list
    WHERE how.gave_year_to NOT NULL AND (withdrawn OR lists.player IS NOT how.gave_year_to OR EXISTS (
        SELECT 1 FROM players JOIN hand_ins AS other USING (list)
        WHERE players.number = how.gave_year_to AND other.receipt != how.receipt))
"""
_TO_FILL = f"""
    SELECT list, players.number, {_YEAR} FROM players JOIN hand_ins USING (list) JOIN lists ON lists.number = list
    WHERE gave_year_to IS NULL AND {_YEAR} NOT NULL
    AND (birth_year IS NULL OR (birth_year = {_YEAR} AND NOT registered))
"""


def keep_in_step(db: Connection, _: Store) -> None:
    """Fill in the years that players typed, and take back those whose list has gone. Runs before each commit."""
    for number, player, year in db.execute(_DISOWNED).fetchall():
        db.execute("UPDATE players SET birth_year = NULL WHERE number = ? AND birth_year = ?", [player, year])
        db.execute("UPDATE hand_ins SET gave_year_to = NULL WHERE list = ?", [number])
    for number, player, year in db.execute(_TO_FILL).fetchall():
        db.execute("UPDATE players SET birth_year = ? WHERE number = ?", [year, player])
        db.execute("UPDATE hand_ins SET gave_year_to = ? WHERE list = ?", [player, number])
