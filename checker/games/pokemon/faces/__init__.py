"""Tell which Pokémon cards a photo shows."""
