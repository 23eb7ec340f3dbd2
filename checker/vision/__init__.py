"""Pixels to readings. Nothing here knows a deck rule."""
