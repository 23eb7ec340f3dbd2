-- Rulings for every list. But for made_for, the columns are the fields of EventRuling.
-- One that is taken back stays on record.
CREATE TABLE rulings (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL, subject TEXT NOT NULL, meaning TEXT NOT NULL, rule TEXT NOT NULL,
    reason TEXT NOT NULL, judge TEXT NOT NULL, at TEXT NOT NULL,
    taken_back_by TEXT, taken_back_at TEXT, taken_back_reason TEXT,
    made_for TEXT NOT NULL  -- the event's format, date and set at the time
);
