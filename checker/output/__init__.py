"""Reports for people and programs: JSON, clean lists and text for PDFs."""
