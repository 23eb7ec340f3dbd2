"""Rosters and forms: tables with a person in each row, and which of their columns holds what."""
