"""Small named rules, and the formats that compose them. Nothing here reads a file or a pixel."""

from checker.model import Conditions, Protector
from checker.model.languages import LANGUAGES
from checker.rules.base import Case, Rule
from checker.rules.format import RULES, Format
from checker.rules.from_set import FromSet
from checker.rules.languages import Language
from checker.rules.pool import InPool
from checker.rules.protectors import GRADERS, PROTECTOR_KINDS, parse_protectors

__all__ = [
    "GRADERS",
    "LANGUAGES",
    "PROTECTOR_KINDS",
    "RULES",
    "Case",
    "Conditions",
    "Format",
    "FromSet",
    "InPool",
    "Language",
    "Protector",
    "Rule",
    "parse_protectors",
]
