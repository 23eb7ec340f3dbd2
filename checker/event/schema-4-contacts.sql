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
