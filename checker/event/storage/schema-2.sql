-- The step from format version 1 to 2. Each statement ends its line with a semicolon.

-- Tells this file from every other, a restored copy of it too.
ALTER TABLE event ADD COLUMN id TEXT NOT NULL DEFAULT '';
UPDATE event SET id = lower(hex(randomblob(8)));
-- When it was restored from a backup, if it was.
ALTER TABLE event ADD COLUMN copied_at TEXT;
ALTER TABLE event ADD COLUMN locked_by TEXT;
UPDATE event SET locked_by = (
    SELECT judge FROM log WHERE summary = 'Locked the lists.'
    AND rowid > (SELECT coalesce(max(rowid), 0) FROM log WHERE summary = 'Unlocked the lists.') ORDER BY rowid
) WHERE locked_at NOT NULL;

-- As `Checker` takes them.
ALTER TABLE lists ADD COLUMN protectors TEXT NOT NULL DEFAULT '';
-- The judge who has looked at this illegal list as it stands.
ALTER TABLE lists ADD COLUMN seen_by TEXT;
-- The list names somebody other than its player, and no judge has confirmed the player.
ALTER TABLE lists ADD COLUMN names_another INTEGER NOT NULL DEFAULT 0;
-- Set until a re-check has reached the list, so that one which was cut off goes on from there.
ALTER TABLE lists ADD COLUMN to_recheck INTEGER NOT NULL DEFAULT 0;

-- What OCR found in each picture of a list, so that a re-check need not read it again.
CREATE TABLE readings (
    list INTEGER NOT NULL REFERENCES lists, key TEXT NOT NULL, reading BLOB NOT NULL,
    PRIMARY KEY (list, key)
);

-- A phone gives each action an id, and sends it until it gets an answer. `result` is the number of what it made.
CREATE TABLE actions (id TEXT PRIMARY KEY, result INTEGER NOT NULL);

-- The revision that a list had when the lists were locked.
ALTER TABLE lists ADD COLUMN locked_revision INTEGER NOT NULL DEFAULT 0;
UPDATE lists SET locked_revision = (
    SELECT coalesce(max(revisions.revision), 0) FROM revisions, event
    WHERE list = lists.number AND julianday(at) <= julianday(locked_at)
);

-- Each declaration of protectors. `lists.protectors` holds the latest among the lists of the same player.
CREATE TABLE declarations (number INTEGER PRIMARY KEY, list INTEGER NOT NULL REFERENCES lists, protectors TEXT NOT NULL);
CREATE INDEX declarations_by_list ON declarations (list);

-- What it takes to put a player back. `lists` and `picks` are JSON: their withdrawn lists, and their rows of picks.
CREATE TABLE removed_players (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL, player_id TEXT, birth_year INTEGER, registered INTEGER NOT NULL,
    lists TEXT NOT NULL, picks TEXT NOT NULL
);

-- The order in which decks were checked. It is a check's own number, or for a correction that of the first record.
ALTER TABLE deck_checks ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
UPDATE deck_checks SET turn = number;
-- The turn of the deck check that took the player off the waiting list.
ALTER TABLE picks ADD COLUMN closed_by INTEGER;
-- Deck checks that no longer count. `record` is JSON, and `replaced_by` is null for one that was removed.
CREATE TABLE former_checks (
    number INTEGER PRIMARY KEY, player INTEGER NOT NULL, record TEXT NOT NULL,
    ended_at TEXT NOT NULL, ended_by TEXT NOT NULL, replaced_by INTEGER
);

-- When a form's answer was sent, by the form's clock, if it says so exactly.
ALTER TABLE lists ADD COLUMN sent TEXT;

-- How many of its originals the list had when it was last read. One that has more still waits.
ALTER TABLE lists ADD COLUMN files_read INTEGER NOT NULL DEFAULT 0;
UPDATE lists SET files_read = (SELECT count(*) FROM originals WHERE list = number) WHERE revision > 0;

-- The id of the event that this file is a copy of, through any number of backups. Its own, if it is no copy.
ALTER TABLE event ADD COLUMN first_id TEXT NOT NULL DEFAULT '';
UPDATE event SET first_id = id;

-- Each page that was added to a list, with how the list stood before it: its number of files, revision and player.
CREATE TABLE added_pages (
    list INTEGER NOT NULL REFERENCES lists, files INTEGER NOT NULL, revision INTEGER NOT NULL, written_player TEXT NOT NULL,
    files_read INTEGER NOT NULL
);
