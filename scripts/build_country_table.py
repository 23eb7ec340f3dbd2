"""Build checker/rules/countries.tsv from Unicode's CLDR, as the Babel package ships it.

pip install babel==2.19.0
python scripts/build_country_table.py
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, localedata  # type: ignore[import-not-found]
from babel.core import get_global  # type: ignore[import-not-found]
from babel.languages import get_official_languages  # type: ignore[import-not-found]

TABLE = Path(__file__).parent.parent / "checker" / "rules" / "countries.tsv"
LANGUAGES = ("fr", "de", "it", "es", "pt")
NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
# Names in common use that Babel's part of CLDR lacks.
OTHER_NAMES = {
    "AE": ["UAE"],
    "CD": ["Democratic Republic of the Congo", "DR Congo"],
    "CG": ["Congo", "Republic of the Congo"],
    "CI": ["Ivory Coast"],
    "CV": ["Cabo Verde"],
    "CZ": ["Czech Republic"],
    "GB": ["UK", "Great Britain", "Britain", "England", "Scotland", "Wales", "Northern Ireland"],
    "HK": ["Hong Kong"],
    "IE": ["Republic of Ireland"],
    "KR": ["Korea", "Republic of Korea"],
    "MM": ["Myanmar", "Burma"],
    "MO": ["Macao", "Macau"],
    "NL": ["Holland"],
    "PS": ["Palestine"],
    "RU": ["Russian Federation"],
    "TR": ["Turkey"],
    "US": ["United States of America", "America"],
}


def rows() -> Iterator[list[str]]:
    """For each country: its English name, its codes, and its names in `LANGUAGES` and in its own languages."""
    long_codes = defaultdict(list)
    for alias, codes in get_global("territory_aliases").items():
        if len(alias) == 3 and alias.isalpha() and len(codes) == 1:
            long_codes[codes[0]].append(alias)
    for code, english in sorted(Locale("en").territories.items()):
        if len(code) == 2 and code not in NOT_COUNTRIES:
            own = filter(localedata.exists, get_official_languages(code, de_facto=True))
            names = [Locale.parse(language).territories.get(code) for language in (*LANGUAGES, *own)]
            spelt_out = english.replace("&", "and").replace("St. ", "Saint ")
            spellings = [spelt_out, code, *sorted(long_codes[code]), *OTHER_NAMES.get(code, ()), english, *names]
            yield list(dict.fromkeys(filter(None, spellings)))


if __name__ == "__main__":
    TABLE.write_text("".join("\t".join(row) + "\n" for row in rows()), encoding="utf-8")
