"""All that only one game needs. Other packages ask a game's `GameSupport`, and never test its id."""

from checker.games import eve, pokemon, veefriends
from checker.games.support import FOLDER, GameSupport
from checker.model.sheet_template import PageGuide
from checker.rules import RULES

BUILT_IN_GAMES = (pokemon.SUPPORT, veefriends.SUPPORT, eve.SUPPORT)
ANY_GAME = GameSupport("", "")
FORMAT_FILES = {path.stem: path for path in sorted(FOLDER.glob("*/formats/*.toml"), key=lambda path: path.name)}

RULES.update({rule.id: rule for game in BUILT_IN_GAMES for rule in game.rules})


def support_for(game_id: str) -> GameSupport:
    """The record of the game with this id. A game that is not built in gets the defaults."""
    return next((game for game in BUILT_IN_GAMES if game.id == game_id), GameSupport(game_id, game_id))


def page_guide(ending_keys: frozenset[str]) -> PageGuide:
    """The guide has the sheets of every game, since players write on whichever is at hand."""
    own_sheets = tuple(game.sheet for game in (ANY_GAME, *BUILT_IN_GAMES))
    return PageGuide(ending_keys, own_sheets, tuple(own for game in BUILT_IN_GAMES for own in game.publisher_sheets))
