"""`deckcheck event`."""
