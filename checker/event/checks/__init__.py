"""Deck checks at the tables, and penalties."""
