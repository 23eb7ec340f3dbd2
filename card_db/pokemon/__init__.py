"""What only the Pokémon catalogue needs: its names, its reprint fingerprints and its update."""
