"""All that only VeeFriends needs."""

from checker.games.support import GameSupport
from checker.games.veefriends.rules import RarityPoints

SUPPORT = GameSupport(
    "veefriends",
    "VeeFriends",
    main_format="veefriends",
    rules=(RarityPoints,),
    face_reader="checker.games.veefriends.faces:find_cards",
    names_in_bars=True,
    sheet_file="veefriends/sheet.toml",
    penalties_file="veefriends/penalties.toml",
)
