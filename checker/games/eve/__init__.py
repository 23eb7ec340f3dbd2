"""All that only EVE: The Second Genesis needs."""
