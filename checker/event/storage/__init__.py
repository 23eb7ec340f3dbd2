"""The event file: its schema, transactions and copies, and how decks are kept in it."""
