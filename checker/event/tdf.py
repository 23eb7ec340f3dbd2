"""The .tdf file of Tournament Operations Manager."""

from collections.abc import Iterator

from card_db import textfiles
from checker.model import Player, birth_year
from checker.model.player import player_id


def players_in(text: str, year: int) -> Iterator[Player]:
    for player in textfiles.parse_xml(text).findall("players/player"):
        name = " ".join(f"{player.findtext('firstname', '')} {player.findtext('lastname', '')}".split())
        own_id = player_id(player.get("userid", "").strip())
        if name or own_id:
            yield Player(name or None, own_id, birth_year(player.findtext("birthdate", ""), year))
