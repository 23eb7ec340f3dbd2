"""Files to text, table rows or pictures: their kinds, limits and formats."""
