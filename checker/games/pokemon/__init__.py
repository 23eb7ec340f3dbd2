"""All that only Pokémon needs."""
