-- An event is found by what its story is about, which `rebuild_index` fills in. Both columns are JSON.
ALTER TABLE stories ADD COLUMN about TEXT;
ALTER TABLE events ADD COLUMN facets TEXT;
