-- The step from format version 3 to 4. Each statement ends its line with a semicolon.

-- Changes with the format, the date or a ruling, so that every process makes its checker anew.
ALTER TABLE event ADD COLUMN rules_stamp TEXT NOT NULL DEFAULT '';

-- Whether players may hand in their own lists, and the time at which the lists lock by themselves.
ALTER TABLE event ADD COLUMN submissions_open INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event ADD COLUMN deadline TEXT;
-- It came without the code of the list that its player had, and counts only once a judge says so.
ALTER TABLE lists ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- A player's private code is kept only as a digest. It is made from `salt` and the id of their first hand-in.
CREATE TABLE receipts (number INTEGER PRIMARY KEY, code_digest TEXT NOT NULL UNIQUE, salt TEXT NOT NULL);
-- Each list that a player handed in. `rank` is the list's at that time: a judge who makes it count gives it another.
-- `held_for` is the player whose other list it waits behind, or 0 while it has no player.
CREATE TABLE hand_ins (
    list INTEGER PRIMARY KEY REFERENCES lists, receipt INTEGER NOT NULL REFERENCES receipts,
    action_digest TEXT NOT NULL UNIQUE, bytes INTEGER NOT NULL, rank INTEGER NOT NULL, held_for INTEGER,
    gave_year_to INTEGER  -- the player whose year of birth the roster has from this list
);
CREATE INDEX hand_ins_by_receipt ON hand_ins (receipt);

-- What a roster or a judge says of a player. `addresses` has an e-mail address on each line.
-- It has no foreign key, so that a player who is removed and put back still has it.
CREATE TABLE player_contacts (
    player INTEGER PRIMARY KEY, addresses TEXT NOT NULL, surname TEXT NOT NULL,
    by_hand INTEGER NOT NULL DEFAULT 0  -- a judge set the addresses, and no file changes them
);

-- The same, from the row of a form that a list came in.
CREATE TABLE list_contacts (
    list INTEGER PRIMARY KEY REFERENCES lists ON DELETE CASCADE, addresses TEXT NOT NULL, surname TEXT NOT NULL
);

-- Each player's pool at a Limited event. `player` is no foreign key, so that a removed player gets theirs back.
CREATE TABLE pools (
    number INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER NOT NULL UNIQUE,
    at TEXT NOT NULL, judge TEXT NOT NULL, fingerprint TEXT NOT NULL,
    deck TEXT NOT NULL,  -- as it was last read
    problem TEXT,  -- why it could not be read again
    read_with TEXT NOT NULL  -- tells the catalogue of that reading; empty if it is to be read again
);
CREATE TABLE pool_files (pool INTEGER NOT NULL REFERENCES pools ON DELETE CASCADE, name TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX pool_files_by_pool ON pool_files (pool);
CREATE TABLE pool_readings (
    pool INTEGER NOT NULL REFERENCES pools ON DELETE CASCADE, key TEXT NOT NULL, reading BLOB NOT NULL,
    PRIMARY KEY (pool, key)
);
-- The `pools.deck` that the list is judged against.
ALTER TABLE lists ADD COLUMN pool TEXT NOT NULL DEFAULT '';

-- Tells the catalogue that the list was last read with. Empty if that is not known.
ALTER TABLE lists ADD COLUMN read_with TEXT NOT NULL DEFAULT '';

-- A list's last revision under each game that the event was changed from, which a change back takes up again.
CREATE TABLE former_decks (
    list INTEGER NOT NULL REFERENCES lists, game TEXT NOT NULL, revision INTEGER NOT NULL,
    PRIMARY KEY (list, game)
);

-- Rulings for every list. The columns are the fields of EventRuling.
-- One that is taken back stays on record. A doubt that is ruled illegal on one list is a revision of the kind ruling.
CREATE TABLE rulings (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL, subject TEXT NOT NULL, meaning TEXT NOT NULL, rule TEXT NOT NULL,
    reason TEXT NOT NULL, judge TEXT NOT NULL, at TEXT NOT NULL,
    taken_back_by TEXT, taken_back_at TEXT, taken_back_reason TEXT
);

-- The tournament file that the event follows: one row at most. `fits` is 0 if its date or game was not the event's.
-- `paired_at`, `rounds` and `results` say how far play had come, which tells an older file from a newer one.
CREATE TABLE tournament_file (
    id TEXT, date TEXT, fits INTEGER NOT NULL,
    paired_at TEXT NOT NULL, rounds INTEGER NOT NULL, results INTEGER NOT NULL, imported_at TEXT NOT NULL
);

-- `player` is no foreign key here or in seats, so that a removed player who is put back has it all again.
-- The columns that begin with file_ hold the file's last word, which a judge may have overruled since.
CREATE TABLE entrants (
    player INTEGER PRIMARY KEY, division TEXT,
    dropped INTEGER NOT NULL DEFAULT 0, file_dropped INTEGER NOT NULL DEFAULT 0,
    top_cut INTEGER NOT NULL DEFAULT 0, file_top_cut INTEGER NOT NULL DEFAULT 0,
    cut_round INTEGER,  -- their first round of the top cut
    checks_before_cut INTEGER NOT NULL DEFAULT 0  -- the number of the event's last deck check when they made it
);

-- The entry that each `userid` of the tournament's file stands for, with the name that the file last gave.
-- `passed_from` is the removed twin that had the tie before, and takes it back if it is restored.
CREATE TABLE file_players (player INTEGER PRIMARY KEY, userid TEXT NOT NULL, name TEXT NOT NULL, passed_from INTEGER);

-- The details of an entry that a judge corrected, which no import changes. `detail` is a field of Player.
CREATE TABLE corrected_details (player INTEGER NOT NULL, detail TEXT NOT NULL, PRIMARY KEY (player, detail));

-- The keys of each name and ID that an entry had before, by which a roster that comes again still finds it.
CREATE TABLE former_details (
    player INTEGER NOT NULL, name_key TEXT NOT NULL, id_key TEXT NOT NULL, PRIMARY KEY (name_key, id_key, player)
);

-- A row for each player of each match. A bye has no table and no opponent. `latest` marks the last round of its pod.
CREATE TABLE seats (
    player INTEGER NOT NULL, round INTEGER NOT NULL, table_number INTEGER, opponent INTEGER,
    top_cut INTEGER NOT NULL, open INTEGER NOT NULL, latest INTEGER NOT NULL
);
CREATE INDEX seats_by_player ON seats (player, latest);

-- The division that a draw was held to, and as JSON the tables that it drew.
ALTER TABLE draws ADD COLUMN division TEXT;
ALTER TABLE draws ADD COLUMN tables TEXT NOT NULL DEFAULT '[]';

-- Keys of names now drop the strokes of letters too. Their words are in order, which that may change.
UPDATE players SET name_key = (
    SELECT group_concat(value, ' ') FROM (
        SELECT value FROM json_each('["' || replace(
            replace(replace(replace(replace(replace(replace(replace(
                players.name_key, 'ł', 'l'), 'đ', 'd'), 'ð', 'd'), 'þ', 'th'), 'ħ', 'h'), 'ŧ', 't'), 'ŋ', 'n'),
            ' ', '","') || '"]')
        ORDER BY value
    )
) WHERE name_key GLOB '*[łđðþħŧŋ]*';
