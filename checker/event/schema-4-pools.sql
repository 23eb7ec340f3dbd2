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
