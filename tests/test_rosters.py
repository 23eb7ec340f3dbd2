"""Rosters as people and spreadsheets save them."""

import pytest

from checker import Document, InputError
from checker.event.players.roster_files import read_roster

WANTED = [("Zoë Example", "1234567", 2012), ("Bo O'Other", "7654321", 1999)]


def read(content):
    data = content if isinstance(content, bytes) else content.encode()
    return [(player.name, player.id, player.birth_year) for player in read_roster(Document("roster", data), 2026)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Player ID,Date of birth\nZoë Example,1234567,05/22/2012\nBo O'Other,7654321,1999-01-02",
        "Cup roster;;;\n\nPOP ID;LAST NAME;first_name;DOB\n"
        "1234567;Example;Zoë;22.05.12\n;;;\n7654321;O'Other;Bo;2-Jan-99",
        'sep=;\nPlayer;Player #;Born\n Zoë  Example ;"1,234,567";2012.0\nBo O\'Other;7654321.0;36162\nTotal;2;',
        "ID\tParent name\tFull name\tPlay! Pokémon ID\tYear of birth\n"
        "1\tP\tZoë Example\t1234567\t2012\n2\t\tBo O'Other\t#7654321\t1999",
        "| Name | ID | Birthday |\n|---|---|---|\n"
        "| Zoë Example | 1234567 | May 22, 2012 |\n| Bo O'Other | 7654321 | 19990102 |",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_ways_to_write_a_roster(text, encoding):
    assert read(text.encode(encoding)) == WANTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "header row"),
        ("Zoë Example,1234567", "header row"),
        ("<tournament/>", "No players"),
        ("Name,Player ID\nZoë,1.23457E+11", r"Row 2.*1\.23457E\+11"),
        ("Name,Born\nZoë,2012\nBo,22 May", "Row 3.*22 May"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
