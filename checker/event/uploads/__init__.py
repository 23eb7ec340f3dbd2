"""Storing the lists that staff bring in, each once."""
