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
-- `held_for` is the player whose other list it waits behind.
CREATE TABLE hand_ins (
    list INTEGER PRIMARY KEY REFERENCES lists, receipt INTEGER NOT NULL REFERENCES receipts,
    action_digest TEXT NOT NULL UNIQUE, bytes INTEGER NOT NULL, rank INTEGER NOT NULL, held_for INTEGER
);
CREATE INDEX hand_ins_by_receipt ON hand_ins (receipt);
