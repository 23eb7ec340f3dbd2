"""Readings to decks: which lines are cards, which cards they are, and how sure that is."""

from checker.matching.assemble import build_deck

__all__ = ["build_deck"]
