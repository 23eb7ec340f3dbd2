"""What a person settles on a list, and the corrections that settle it."""
