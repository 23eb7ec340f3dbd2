-- The step from format version 1 to 2. Each statement ends its line with a semicolon.

-- Tells this file from every other, a restored copy of it too.
ALTER TABLE event ADD COLUMN id TEXT NOT NULL DEFAULT '';
UPDATE event SET id = lower(hex(randomblob(8)));
-- When it was restored from a backup, if it was.
ALTER TABLE event ADD COLUMN copied_at TEXT;
ALTER TABLE event ADD COLUMN locked_by TEXT;
UPDATE event SET locked_by = (SELECT judge FROM log WHERE summary = 'Locked the lists.' ORDER BY rowid DESC)
    WHERE locked_at NOT NULL;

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
