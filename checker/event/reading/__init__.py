"""Reading stored lists, for the first time or again, and saving what that gives."""
