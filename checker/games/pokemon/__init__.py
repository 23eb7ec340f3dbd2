"""All that only Pokémon needs."""

from card_db.pokemon.naming import BASIC_ENERGY_NAMES
from checker.games.pokemon.card_facts import card_facts
from checker.games.pokemon.legality import InFormat
from checker.games.pokemon.line_syntax import as_in_live
from checker.games.pokemon.names import PokemonNames
from checker.games.pokemon.rules import BasicPokemon, FamilyLimit, OneType, card_traits
from checker.games.support import GameSupport, KindOfEvent, Remedy, TdfWords

SUPPORT = GameSupport(
    "pokemon",
    "Pokémon",
    main_format="pokemon-standard",
    widest_format="pokemon-unlimited",
    card_names=PokemonNames,
    rules=(InFormat, BasicPokemon, FamilyLimit, OneType),
    card_traits=card_traits,
    card_facts=card_facts,
    face_reader="checker.games.pokemon.faces.cards:find_cards",
    sheet_file="pokemon/sheet.toml",
    publisher_sheet_files=("pokemon/official_sheet.toml",),
    write_card=as_in_live,
    headings_count_lines=True,
    remedy=Remedy("7.3.2.2", "basic Energy", {name.split()[0]: name for name in sorted(BASIC_ENERGY_NAMES)}),
    penalties_file="pokemon/penalties.toml",
    deck_check_percent=10,  # 5.3.2
    tdf=TdfWords(
        "TRADING_CARD_GAME",
        divisions={"0": "Junior", "1": "Senior", "2": "Masters"},
        modes={
            "LEAGUECHALLENGE": KindOfEvent("challenge", "pokemon-standard"),
            "TCG1DAY": KindOfEvent("cup", "pokemon-standard"),
            "PRERELEASE": KindOfEvent("local", "pokemon-prerelease"),
        },
    ),
    new_cards_example=(
        "Name,Set,Number,Type,Stage,Mark,Classes,Released\n"
        "Examplemon ex,ABC,12,Pokémon,Basic,J,,2027-01-29\n"
        "Example Whistle,ABC,90,Item,,J,ACE SPEC,"
    ),
    is_downloaded=True,
)
