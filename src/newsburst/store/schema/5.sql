-- An event is found by what its story is about, which `retell` works out after this. Both columns are JSON.
ALTER TABLE stories ADD COLUMN about TEXT;
ALTER TABLE events ADD COLUMN facets TEXT;
UPDATE tellings SET body = NULL;
