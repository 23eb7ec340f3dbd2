-- Format version 1. Never edit it: a change is a new step in MIGRATIONS, in database.py.
-- Times are ISO 8601 with their offset. Columns named deck, as_read and result hold zlib-compressed JSON.

CREATE TABLE event (
    name TEXT NOT NULL, format TEXT NOT NULL, date TEXT NOT NULL,
    tournament_id TEXT, tier TEXT, zone TEXT, country TEXT,
    locked_at TEXT, purged_at TEXT
);

-- An organiser's own format file first, then the files that it names.
CREATE TABLE format_files (name TEXT NOT NULL, data BLOB NOT NULL);

CREATE TABLE players (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL, player_id TEXT, birth_year INTEGER,
    name_key TEXT NOT NULL, id_key TEXT,
    registered INTEGER NOT NULL,  -- 0 if known only from a list
    list INTEGER REFERENCES lists,  -- the one that counts
    lists INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX players_by_id ON players (id_key);

CREATE TABLE lists (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL, member TEXT, page INTEGER, row INTEGER,
    written_player TEXT NOT NULL,  -- JSON: the details that the list or its form gives
    player INTEGER REFERENCES players,
    added_at TEXT NOT NULL, added_by TEXT NOT NULL,
    rank INTEGER NOT NULL,  -- a player's highest counts
    late INTEGER NOT NULL,  -- it came after the lock, and counts only once a judge says so
    withdrawn INTEGER NOT NULL DEFAULT 0,
    from_picture INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'reading',  -- or error, illegal, review, legal
    urgency INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX lists_by_player ON lists (player);
CREATE INDEX lists_by_status ON lists (status);
CREATE INDEX lists_by_rank ON lists (rank);

-- The latest line that `check --json` would print.
CREATE TABLE results (list INTEGER PRIMARY KEY REFERENCES lists, result BLOB NOT NULL);

CREATE TABLE originals (list INTEGER NOT NULL REFERENCES lists, name TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX originals_by_list ON originals (list);

CREATE TABLE revisions (
    list INTEGER NOT NULL REFERENCES lists, revision INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- read, recheck, correction, amendment, acceptance, undo
    at TEXT NOT NULL, judge TEXT NOT NULL, summary TEXT NOT NULL, reason TEXT,
    deck BLOB NOT NULL,
    as_read BLOB,  -- of a recheck: the reading before the corrections were laid over it
    accepted TEXT NOT NULL,  -- JSON: a reason for each finding that is let pass
    PRIMARY KEY (list, revision)
);

CREATE TABLE draws (number INTEGER PRIMARY KEY, seed TEXT NOT NULL, size INTEGER NOT NULL, at TEXT NOT NULL, judge TEXT NOT NULL);
CREATE TABLE picks (player INTEGER NOT NULL REFERENCES players, draw INTEGER REFERENCES draws, open INTEGER NOT NULL);

CREATE TABLE deck_checks (
    number INTEGER PRIMARY KEY, player INTEGER NOT NULL REFERENCES players,
    at TEXT NOT NULL, judge TEXT NOT NULL,
    round INTEGER, table_number INTEGER, extension_minutes INTEGER NOT NULL, proxy TEXT NOT NULL, notes TEXT NOT NULL,
    verdict TEXT NOT NULL, findings TEXT NOT NULL  -- JSON
);
CREATE INDEX deck_checks_by_player ON deck_checks (player);

CREATE TABLE penalties (
    number INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER NOT NULL REFERENCES players,
    at TEXT NOT NULL, round INTEGER NOT NULL, judge_id TEXT NOT NULL,
    category TEXT NOT NULL, severity TEXT NOT NULL, penalty TEXT NOT NULL, notes TEXT NOT NULL,
    exported_at TEXT
);

-- What is no revision of a list: locking, attaching, withdrawing and the like.
CREATE TABLE log (at TEXT NOT NULL, judge TEXT NOT NULL, list INTEGER REFERENCES lists, summary TEXT NOT NULL, reason TEXT);
CREATE INDEX log_by_list ON log (list);
