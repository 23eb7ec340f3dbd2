"""The roster, and how a name on a list or in a file is matched to a player."""
