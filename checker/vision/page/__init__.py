"""The stages that every picture of a list goes through: paper, ink, writing, rows."""
