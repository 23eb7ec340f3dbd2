"""Photos of cards: the words on their faces, and their backs."""
