"""Errors whose messages are written for the user."""


class CatalogueError(Exception):
    """A catalogue could not be read, imported or updated. The stored one is unchanged."""


class Refused(CatalogueError):
    """The new catalogue looks like a mistake. With `force` it is stored all the same."""


class Damaged(CatalogueError):
    """A catalogue's file does not hold what it should."""


class GameNeeded(CatalogueError):
    """A card list does not say which game it is for."""


class UnreadableText(CatalogueError):
    """A file is not the text, table or XML that it should be."""
