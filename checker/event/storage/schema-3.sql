-- The step from format version 2 to 3. Each statement ends its line with a semicolon.

-- The set that a Limited event opens, as `Checker` takes it.
ALTER TABLE event ADD COLUMN card_set TEXT;
