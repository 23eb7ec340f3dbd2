"""How each game names a card on a list. A game with no module of its own uses plain names."""

from card_db import Catalogue
from checker.games.plain import InFormat, PlainNames
from checker.games.pokemon import PokemonNames
from checker.model.game import Game


def names_for(game: Game, catalogue: Catalogue, in_format: InFormat | None = None) -> PlainNames:
    return (PokemonNames if game.id == "pokemon" else PlainNames)(game, catalogue, in_format)
