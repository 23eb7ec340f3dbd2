"""How each game names a card on a list. A game with no module of its own uses plain names."""

from card_db import Catalogue
from checker.games.pokemon.names import PokemonNames
from checker.matching.card_names import InFormat, PlainNames
from checker.model.game import Game


def names_for(game: Game, catalogue: Catalogue, in_format: InFormat | None = None) -> PlainNames:
    return (PokemonNames if game.id == "pokemon" else PlainNames)(game, catalogue, in_format)
