"""All that only EVE: The Second Genesis needs."""

from checker.games.support import GameSupport

SUPPORT = GameSupport(
    "eve",
    "EVE: The Second Genesis",
    main_format="eve-classic",
    sheet_file="eve/sheet.toml",
    penalties_file="eve/penalties.toml",
)
