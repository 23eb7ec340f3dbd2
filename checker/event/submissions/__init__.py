"""The lists that players hand in themselves."""
