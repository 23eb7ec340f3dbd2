-- The tournament file that the event follows: one row at most. `fits` is 0 if its date or game was not the event's.
-- `paired_at`, `rounds` and `results` say how far play had come, which tells an older file from a newer one.
CREATE TABLE tournament_file (
    id TEXT, date TEXT, fits INTEGER NOT NULL,
    paired_at TEXT NOT NULL, rounds INTEGER NOT NULL, results INTEGER NOT NULL, imported_at TEXT NOT NULL
);

-- `player` is no foreign key here or in matches, so that a removed player who is put back has it all again.
-- The columns that begin with file_ hold the file's last word, which a judge may have overruled since.
CREATE TABLE entrants (
    player INTEGER PRIMARY KEY, division TEXT,
    dropped INTEGER NOT NULL DEFAULT 0, file_dropped INTEGER NOT NULL DEFAULT 0,
    top_cut INTEGER NOT NULL DEFAULT 0, file_top_cut INTEGER NOT NULL DEFAULT 0,
    cut_round INTEGER,  -- their first round of the top cut
    checks_before_cut INTEGER NOT NULL DEFAULT 0  -- the number of the event's last deck check when they made it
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
