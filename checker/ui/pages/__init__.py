"""The pages that need no event."""
