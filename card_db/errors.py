"""Errors whose messages are written for the user."""


class CatalogueError(Exception):
    """A catalogue could not be read, imported or updated. The stored one is unchanged."""


class UnreadableText(CatalogueError):
    """A file is not the text, table or XML that it should be."""
