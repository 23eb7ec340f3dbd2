"""Files to text, table rows or pictures: sniffing, limits and PDF."""
