"""Rosters and forms as shops and leagues keep them, by hand or on other sites. The people are made up."""

from datetime import datetime

import pytest

from checker import Document
from checker.event import Event
from tests.helpers import DAY, deck_of
from tests.test_bulk import as_csv, as_xlsx

GOOD, BAD = deck_of(60), deck_of(61)
MIRA, TOMAS, ADA = ("Mira Holt", "4012345", 2011), ("Tomas Reyes", "1234567", 1998), ("Ada Quill", None, 2016)
NO_YEARS = [(name, player_id, None) for name, player_id, _ in (MIRA, TOMAS)]
ROSTERS = {
    "a clipboard with a tally beside it": (
        "SATURDAY LEAGUE CUP,,,,,,,\nEntry $15,,,,,,,\n,,,,,,,\n,Player,POP #,YOB,Paid?,,Masters,1\n"
        "1,Mira Holt,4012345,2011,cash,,Seniors,1\n2,Tomas Reyes,1234567,1998,card,,Juniors,1\n"
        "3,Ada Quill,NEW,2016,,,,\n4,,,,,,,\n5,,,,,,,\n,,,Total,$30,,,",
        [ADA, MIRA, TOMAS],
    ),
    "numbered names": (
        "Players\n1. Mira Holt\n2) Tomas Reyes",
        [("Mira Holt", None, None), ("Tomas Reyes", None, None)],
    ),
    "whole names with a remark": (
        "Players\nMira Holt, Paid\nTomas Reyes, Paid",
        [("Mira Holt", None, None), ("Tomas Reyes", None, None)],
    ),
    "last names first, one with a suffix": (
        "Name\nHolt, Mira\nReyes, Jr., Tomas",
        [("Holt, Mira", None, None), ("Reyes, Jr., Tomas", None, None)],
    ),
    "last names first, with no quotation marks": (
        "Name\nHolt, Mira\nReyes, Tomas",
        [("Holt, Mira", None, None), ("Reyes, Tomas", None, None)],
    ),
    "melee": (
        "ID,TeamId,PlayerId,Username,DisplayName,FirstName,LastName,PokemonPlayerId,DateOfBirth,Status\n"
        "3312001,88120,991201,mholt,MiraH,Mira,Holt,4012345,2011-03-14T00:00:00,Enrolled\n"
        "3312002,88121,991377,treyes,Tom R,Tomas,Reyes,1234567,1998-11-20T00:00:00,Enrolled",
        "id",
    ),
    "start.gg": (
        "Id,Short GamerTag,Prefix,Name,Email,Country,Registered Date,Checked In,"
        "What is your Play! Pokémon ID?,Birthday\n"
        "17120001,mimi,TR,Mira Holt,m@example.org,Ireland,April 1 2025 10:00 AM,No,4012345,2011-03-14\n"
        "17120019,tom,,Tomas Reyes,t@example.org,Spain,April 2 2025 10:00 AM,Yes,1234567,1998-11-20",
        [MIRA, TOMAS],
    ),
    "two children to a family": (
        "Timestamp,Parent name,Child 1 name,Child 1 Player ID,Child 1 birth year,Child 2 name,Child 2 Player ID,"
        "Child 2 birth year\n4/1/2025 10:00:00,Pat Holt,Mira Holt,4012345,2011,Ada Quill,,2016\n"
        "4/2/2025 10:00:00,Sam Reyes,Tomas Reyes,1234567,1998,,,",
        [ADA, MIRA, TOMAS],
    ),
    "divisions side by side": (
        "Seniors,,,Masters,\nName,Player ID,,Name,Player ID\nMira Holt,4012345,,Tomas Reyes,1234567\n,,,Ada Quill,",
        [("Ada Quill", None, None), *NO_YEARS],
    ),
    "dutch": (
        "Tijdstempel;Naam ouder/verzorger;Voornaam;Tussenvoegsel;Achternaam;Spelersnummer;Geboortedatum\n"
        "1-4-2025 10:00:00;Pat Holt;Mira;;Holt;4012345;14-3-2011\n1-4-2025 11:00:00;;Tomas;de;Reyes;1234567;20-11-1998",
        [MIRA, ("Tomas de Reyes", "1234567", 1998)],
    ),
    "a ticket shop, with a refund": (
        "Ticket code,Status,Purchaser name,Ticket holder,Player ID,Year born\n"
        "aB3x9,Valid,Pat Holt,Mira Holt,4012345,2011\nzz81K,Refunded,Jo Gone,Jo Gone,777001,1990\n"
        "Qp77d,Valid,Tomas Reyes,Tomas Reyes,1234567,1998",
        [MIRA, TOMAS],
    ),
    "no header": ("Mira Holt,4012345,03/14/2011\nTomas Reyes,1234567,11/20/1998", "name"),
    "brazilian": (
        "Carimbo de data/hora,Endereço de e-mail,Nome completo do jogador,CPF,ID Play! Pokémon,Data de nascimento,"
        "Nome do responsável (se menor de idade)\n"
        "01/04/2025 10:00:00,p@example.org,Mira Holt,000.111.222-33,4012345,14/03/2011,Pat Holt\n"
        "01/04/2025 11:00:00,t@example.org,Tomas Reyes,000.111.222-44,1234567,20/11/1998,",
        [MIRA, TOMAS],
    ),
    "a data frame": (
        ",player_name,pokemon_id,birth_yr,created_at\n0,Mira Holt,4012345.0,2011.0,2025-04-01\n"
        "1,Tomas Reyes,1234567.0,1998.0,2025-04-02\n2,Ada Quill,,2016.0,2025-04-02",
        [ADA, MIRA, TOMAS],
    ),
    "a waiting list below": (
        "Name,Player ID,DOB,Notes\nMira Holt,4012345,3/14/11,\nTomas Reyes,1234567,11/20/98,late\n,,,\n"
        "WAITLIST,,,\nJo Gone,777001,1/1/90,\n,,,\nDoors open at 10. Bring your deck list!,,,",
        [MIRA, TOMAS],
    ),
}
# In each, Mira's list that counts is illegal and Tomas's is legal.
FORMS = {
    "a quiz": [
        ("Timestamp", "Total score", "Name", "Name [Score]", "Name [Feedback]", "Decklist", "Decklist [Score]"),
        ("2025/04/13 1:05:00 PM EST", "0.00 / 0", "Mira Holt", "-- / 0", "", BAD, "-- / 0"),
        ("2025/04/13 2:05:00 PM EST", "0.00 / 0", "Tomas Reyes", "-- / 0", "", GOOD, "-- / 0"),
    ],
    "a heading of several lines": [
        (
            "Timestamp",
            "First and Last Name\n(as shown in your Trainer Club account)",
            "Player ID\n\nIf you don't have one, leave blank",
            "Deck List\n\nExport from Live or Limitless.\nExample:\n4 Iono PAL 185\n3 Arven SVI 166",
        ),
        ("4/13/2025 10:00:00", "Mira Holt", "4012345", BAD),
        ("4/13/2025 11:00:00", "Tomas Reyes", "", GOOD),
    ],
    "paste or upload": [
        ("Timestamp", "Name", "How will you send your list?", "Paste your deck list", "Or upload your deck list"),
        ("4/13/2025 10:00:00", "Mira Holt", "Paste it", BAD, ""),
        ("4/13/2025 11:00:00", "Tomas Reyes", "Paste it", GOOD, "https://drive.example.org/open?id=1x"),
    ],
    "tally": [
        ("Submission ID", "Respondent ID", "Submitted at", "Trainer name", "Trainer ID", "Your 60"),
        ("nWx1", "mB7q", "2025-04-13 12:00:00", "Mira Holt", "4012345", BAD),
        ("w2Lp", "mB7q", "2025-04-13 09:00:00", "mira holt", "", GOOD),
        ("3jRo", "nP0d", "2025-04-12 09:00:00", "Tomas Reyes", "1234567", GOOD),
    ],
    "date and time apart": [
        ("Date", "Time", "Player", "ID", "List"),
        ("2025-04-13", "18:30", "Mira Holt", "4012345", BAD),
        ("2025-04-13", "09:15", "Mira Holt", "4012345", GOOD),
        ("2025-04-14", "08:00", "Tomas Reyes", "1234567", GOOD),
    ],
    "a judge's columns added": [
        ("Timestamp", "Full Name", "PTCG ID", "Age Division", "Deck List", "Checked by", "Legal?", "Paid"),
        (datetime(2025, 4, 3, 9), "Mira Holt", 4012345, "Seniors (2009-2012)", BAD, "Will", "ok", "TRUE"),
        (datetime(2025, 3, 4, 9), "Mira Holt", 4012345, "Seniors (2009-2012)", GOOD, "Will", "old", "TRUE"),
        (datetime(2025, 4, 3, 10), "Tomas Reyes", 1234567, "Masters", GOOD, "Penny", "ok", "FALSE"),
    ],
    "a website's form mailer": [
        ("Date", "your-name", "your-email", "player-id", "your-subject", "your-message"),
        ("April 13, 2025 10:00 am", "Mira Holt", "m@example.org", "4012345", "My list", BAD),
        ("April 13, 2025 11:00 am", "Tomas Reyes", "t@example.org", "-", "Cup", GOOD),
    ],
    "german, with the guardian": [
        ("Zeitstempel", "Name (Erziehungsberechtigte/r)", "Name Spieler*in", "Pokémon-Spieler-ID", "Deckliste"),
        ("13.04.2025 18:00:00", "Pat Holt", "Mira Holt", "hab noch keine", BAD),
        ("13.04.2025 19:00:00", "", "Tomas Reyes", "hab noch keine", GOOD),
    ],
    "a stand-in for the ID": [
        ("Timestamp", "Email Address", "Competitor's name", "Player ID (enter 1234 if you have none)", "Deck list"),
        ("4/13/2025 10:00:00", "p@example.org", "Mira Holt", "1234", BAD),
        ("4/13/2025 10:05:00", "p@example.org", "Tomas Reyes", "1234", GOOD),
    ],
}


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup", "pokemon-standard", DAY)


@pytest.mark.parametrize("kind", ROSTERS)
def test_rosters(event, kind):
    text, wanted = ROSTERS[kind]
    if isinstance(wanted, str):  # the role that the organiser must choose a column for
        assert wanted in event.roster.preview(Document.from_text(text)).doubts
        return
    event.roster.import_file(Document.from_text(text))
    assert [(entry.player.name, entry.player.id, entry.player.birth_year) for entry in event.roster.search()] == wanted


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("kind", FORMS)
def test_forms(event, kind, save):
    assert [added.problem for added in event.add([Document("form", save(FORMS[kind]))]) if added.problem] == []
    statuses = {entry.player.name.title(): entry.status for entry in event.roster.search()}
    assert statuses == {"Mira Holt": "illegal", "Tomas Reyes": "legal"}
