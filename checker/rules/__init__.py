"""Small named rules, and the formats that compose them. Nothing here reads a file or a pixel."""

from checker.rules.base import Case, Conditions, Rule
from checker.rules.format import RULES, Format

__all__ = ["RULES", "Case", "Conditions", "Format", "Rule"]
