"""Rosters and forms in the shapes that form builders, shops and tournament programs save. The people are made up."""

import pytest

from checker import Document
from checker.event import Event
from tests.helpers import DAY, deck_of
from tests.test_bulk import as_csv, as_xlsx

GOOD, BAD = deck_of(60), deck_of(61)
MIRA, TOMAS = ("Mira Holt", "4012345", 2011), ("Tomas Reyes", "1234567", 1998)
ROSTERS = {
    "rk9": "Player ID,First name,Last name,Country,Division,Deck List,Standing\n"
    "4012345,Mira,Holt,IE,Senior,View,3\n1234567,Tomas,Reyes,ES,Masters,View,1",
    "eventbrite": "Order #,Order Date,Buyer First Name,Buyer Last Name,Buyer Email,Attendee #,First Name,Last Name,"
    "Ticket Type,Pokémon Player ID,Birth Date\n"
    "9912345678,2025-04-01 10:00:00,Pat,Holt,p@example.org,15512345678,Mira,Holt,Senior,4012345,2011-03-14\n"
    "9912345679,2025-04-01 11:00:00,Tomas,Reyes,t@example.org,15512345679,Tomas,Reyes,Masters,1234567,1998-11-20",
    "jotform": "Submission Date,Player's Name - First Name,Player's Name - Last Name,Parent/Guardian Name - First Name,"
    "Parent/Guardian Name - Last Name,Phone Number,POP ID#,Birth Date,Submission ID\n"
    '"Apr 2, 2025",Mira,Holt,Pat,Holt,(555) 010-0000,4012345,"Mar 14, 2011",6191234567890123456\n'
    '"Apr 1, 2025",Tomas,Reyes,,,(555) 010-0001,1234567,"Nov 20, 1998",6191234567890123457',
    "gravity forms": "Name (Prefix),Name (First),Name (Middle),Name (Last),Name (Suffix),Player ID,D.O.B.,"
    "Created By (User Id),Entry Id,Entry Date\n"
    "Ms.,Mira,J,Holt,,4012345,03/14/2011,7,1201,2025-04-01\nMr.,Tomas,,Reyes,,1234567,11/20/1998,9,1202,2025-04-01",
    "german microsoft forms": "ID;Startzeit;Fertigstellungszeit;E-Mail;Name;Vor- und Nachname des Spielers;"
    "Spieler-ID (falls vorhanden);Geburtsjahr;Name eines Erziehungsberechtigten\n"
    "4;01.04.25 10:00:00;01.04.25 10:02:00;p@example.org;Pat Holt;Mira Holt;4012345;2011;Pat Holt\n"
    "7;02.04.25 10:00:00;02.04.25 10:02:00;t@example.org;T. Reyes;Tomas Reyes;1234567;1998;",
    "italian google forms": "Informazioni cronologiche,Cognome e nome del genitore,Nome e cognome,ID Giocatore,"
    "Luogo di nascita,Data di nascita\n01/04/2025 10.00.00,Pat Holt,Mira Holt,4012345,Roma,14/03/2011\n"
    "01/04/2025 11.00.00,,Tomas Reyes,1234567,Bari,20/11/1998",
    "japanese": "タイムスタンプ,保護者氏名,プレイヤー名,プレイヤーID,生年月日\n"
    "2025/04/01 10:00:00,Pat Holt,Mira Holt,4012345,2011年3月14日\n"
    "2025/04/01 11:00:00,,Tomas Reyes,1234567,1998年11月20日",
    "tom's printed roster": "Player Roster\nSpring Cup\t25-04-000001\n\nSenior Division\n"
    "#\tPlayer Name\tID\tBirthdate\n"
    "1\tMira Holt\t4012345\t02/27/2011\n\nMasters Division\n#\tPlayer Name\tID\tBirthdate\n"
    "1\tTomas Reyes\t1234567\t02/27/1998\nTotal players: 2",
    "surveymonkey": "Respondent ID,Collector ID,Start Date,End Date,IP Address,Email Address,First Name,Last Name,"
    "Who is playing?,,Player ID,Year of birth\n,,,,,,,,First name,Last name,Open-Ended Response,Response\n"
    "114512345678,45123456,04/01/2025 10:00:00 AM,04/01/2025 10:02:00 AM,,,,,Mira,Holt,4012345,2011\n"
    "114512345679,45123456,04/01/2025 11:00:00 AM,04/01/2025 11:02:00 AM,,,,,Tomas,Reyes,1234567,1998",
    "a form that branches": "Timestamp,Are you registering yourself or a child?,Your full name,Your Player ID,"
    "Your year of birth,Child's full name,Child's Player ID,Child's year of birth\n"
    "4/1/2025 10:00:00,A child,Pat Holt,777001,1980,Mira Holt,4012345,2011\n"
    "4/1/2025 11:00:00,Myself,Tomas Reyes,1234567,1998,,,",
    "a shop's orders": "Name,Email,Financial Status,Billing Name,Lineitem name,Id,Player Full Name,Trainer ID No.,DOB\n"
    "#1001,p@example.org,paid,Pat Holt,League Cup,5512345678901,Mira Holt,4012345,14 Mar 2011\n"
    "#1002,t@example.org,paid,Tomas Reyes,League Cup,5512345678902,Tomas Reyes,1234567,20 Nov 1998",
}
# In each, Mira's list that counts is illegal and Tomas's is legal.
FORMS = {
    "google forms, with a zone": [
        ("Timestamp", "Username", "Full name (as on your Player ID)", "Player ID number", "Deck name", "Decklist"),
        ("2025/04/03 1:05:00 PM GMT+2", "m@example.org", "Mira Holt", "4012345", "Dreepy", BAD),
        ("2025/04/03 11:30:00 AM GMT+2", "m@example.org", "Mira Holt", "4012345", "Dreepy", GOOD),
        ("2025/04/03 2:00:00 PM GMT+2", "t@example.org", "Tomas Reyes", "I don't have one", "Dreepy", GOOD),
    ],
    "british dates, sorted by name": [
        ("Timestamp", "What's your name?", "Player ID (put 0 if none)", "Please paste your deck list from PTCG Live"),
        ("02/04/2025 09:00:00", "Mira Holt", "0", BAD),
        ("04/03/2025 09:00:00", "Mira Holt", "0", GOOD),
        ("28/03/2025 09:00:00", "Tomas Reyes", "0", GOOD),
    ],
    "microsoft forms, with an edit": [
        ("Id", "Start time", "Completion time", "Email", "Name", "Last modified time", "Name1", "Deck list"),
        ("1", "4/1/25 9:00:00", "4/1/25 9:05:00", "anonymous", "", "4/20/25 8:00:00", "Mira Holt", BAD),
        ("2", "4/2/25 9:00:00", "4/2/25 9:05:00", "anonymous", "", "", "Mira Holt", GOOD),
        ("3", "4/3/25 9:00:00", "4/3/25 9:05:00", "anonymous", "", "", "Tomas Reyes", GOOD),
    ],
    "jotform, newest first": [
        ("Submission Date", "First Name", "Last Name", "E-mail", "Player ID", "Type your list", "Submission IP"),
        ("Apr 3, 2025", "Mira", "Holt", "m@example.org", "4012345", BAD, "192.0.2.1"),
        ("Apr 3, 2025", "Mira", "Holt", "m@example.org", "4012345", GOOD, "192.0.2.1"),
        ("Apr 1, 2025", "Tomas", "Reyes", "t@example.org", "1234567", GOOD, "192.0.2.2"),
    ],
    "french, in sections": [
        ("Horodateur", "Nom et prénom", "N° de joueur", "Vos Pokémon", "Vos cartes Dresseur", "Vos Énergies"),
        ("13/04/2025 10:00:00", "Mira Holt", "4012345", "4 Dreepy TWM 128", "5 Iono\n4 Arven", "47 Psychic Energy"),
        ("13/04/2025 11:00:00", "Tomas Reyes", "aucun", "4 Dreepy TWM 128", "4 Iono\n4 Arven", "48 Psychic Energy"),
    ],
    "spanish": [
        ("Marca temporal", "Nombre del tutor", "Nombre y apellidos del jugador", "¿Tienes ID?", "ID", "Tu mazo"),
        ("2025/04/03 1:05:00 p. m. GMT-5", "Pat Holt", "Mira Holt", "Sí", "4012345", BAD),
        ("2025/04/03 9:05:00 a. m. GMT-5", "Pat Holt", "Mira Holt", "Sí", "4012345", GOOD),
        ("2025/04/03 9:06:00 a. m. GMT-5", "", "Tomas Reyes", "No", "no tengo", GOOD),
    ],
    "sections with the same questions": [
        ("Timestamp", "Age division", "Player name", "Parent name", "Deck list", "Player name", "Deck list"),
        ("4/13/2025 10:00:00", "Senior", "Mira Holt", "Pat Holt", BAD, "", ""),
        ("4/13/2025 11:00:00", "Masters", "", "", "", "Tomas Reyes", GOOD),
    ],
    "typeform": [
        ("#", "Hi! What should we call you? (full name)", "Drop your 60 here", "Start Date (UTC)", "Submit Date (UTC)"),
        ("k3j2h1", "Mira Holt", BAD, "2025-04-03 09:00:00", "2025-04-03 12:00:00"),
        ("a9s8d7", "Mira Holt", GOOD, "2025-04-03 10:00:00", "2025-04-03 10:05:00"),
        ("q1w2e3", "Tomas Reyes", GOOD, "2025-04-02 10:00:00", "2025-04-02 10:05:00"),
    ],
    "sections with their totals": [
        ("Player", "Pokémon (count, name, set)", "Total Pokémon", "Trainer cards", "Total Trainers", "Energy cards"),
        ("Mira Holt", "4 Dreepy TWM 128\n2 Budew PRE 4", "6", "4 Iono\n4 Arven", "8", "47 Psychic Energy"),
        ("Tomas Reyes", "4 Dreepy TWM 128\n2 Budew PRE 4", "6", "4 Iono\n4 Arven", "8", "46 Psychic Energy"),
    ],
}


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup", "pokemon-standard", DAY)


@pytest.mark.parametrize("kind", ROSTERS)
def test_rosters(event, kind):
    event.roster.import_file(Document.from_text(ROSTERS[kind]))
    wanted = [(name, player_id, None if kind == "rk9" else year) for name, player_id, year in (MIRA, TOMAS)]
    assert [(entry.player.name, entry.player.id, entry.player.birth_year) for entry in event.roster.search()] == wanted


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("kind", FORMS)
def test_forms(event, kind, save):
    assert [added.problem for added in event.add([Document("form", save(FORMS[kind]))]) if added.problem] == []
    statuses = {entry.player.name: entry.status for entry in event.roster.search()}
    assert statuses == {"Mira Holt": "illegal", "Tomas Reyes": "legal"}
