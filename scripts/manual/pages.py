"""The manual's pages, and the parts of them that are generated.

Such a part is a `console` block, or stands between `<!-- generated: WRITER ARGUMENT... -->` and `<!-- end -->`.
"""

import re
from collections.abc import Callable
from pathlib import Path

from scripts.manual import commands, format_keys, signatures, transcripts

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").rglob("*.md"))]
WRITERS: dict[str, Callable[..., str]] = {
    "commands": commands.every_command,
    "keys": format_keys.of_table,
    "rule-keys": format_keys.of_every_rule,
    "signatures": signatures.of_names,
}
_GENERATED = re.compile(r"(<!-- generated: (\S+)([^>]*)-->\n).*?(<!-- end -->)", re.DOTALL)


def up_to_date(page: Path) -> str:
    """The page's text, with each generated part as the product gives it now."""
    text = transcripts.with_real_output(page.read_text(encoding="utf-8"), ROOT / "samples")
    return _GENERATED.sub(lambda part: f"{part[1]}\n{WRITERS[part[2]](*part[3].split())}\n\n{part[4]}", text)
