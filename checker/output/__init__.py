"""Reports for people and programs: JSON, clean lists, and the phrases of messages."""

from checker.model import listed, plural, whereabouts
from checker.output.clean_lists import Style, list_file, write_list
from checker.output.json_reports import backs_to_dict, scan_to_dict, to_dict

__all__ = [
    "Style",
    "backs_to_dict",
    "list_file",
    "listed",
    "plural",
    "scan_to_dict",
    "to_dict",
    "whereabouts",
    "write_list",
]
