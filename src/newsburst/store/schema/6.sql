-- What editors decided, which every later run follows. The story `id` is part of `story_id`.
CREATE TABLE merges (id TEXT PRIMARY KEY, story_id TEXT NOT NULL) WITHOUT ROWID;

-- The event was taken out of the story `origin`, and belongs to `story_id`.
CREATE TABLE moves (event_id TEXT PRIMARY KEY, story_id TEXT NOT NULL, origin TEXT NOT NULL) WITHOUT ROWID;
