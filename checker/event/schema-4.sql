-- The step from format version 3 to 4. Each statement ends its line with a semicolon.

-- Changes with the format, the date or a ruling, so that every process makes its checker anew.
ALTER TABLE event ADD COLUMN rules_stamp TEXT NOT NULL DEFAULT '';

-- Whether players may hand in their own lists, and the time at which the lists lock by themselves.
ALTER TABLE event ADD COLUMN submissions_open INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event ADD COLUMN deadline TEXT;
-- It came without the code of the list that its player had, and counts only once a judge says so.
ALTER TABLE lists ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
