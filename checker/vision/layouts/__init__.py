"""The kinds of page that a list is written on, each with its reader."""
