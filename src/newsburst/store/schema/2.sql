-- What an event was found in: its posts by time and text, as 64-bit integers, and how many posts its run had
-- read before them. An event without a row here is known by its evidence.
CREATE TABLE marks (
    event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    posts BLOB NOT NULL,
    past INTEGER NOT NULL
);

-- Where links to a story lead, now that its posts are in another.
CREATE TABLE story_aliases (id TEXT PRIMARY KEY, story_id TEXT NOT NULL) WITHOUT ROWID;

-- What a run that is under way remembers of the events that it replaces.
CREATE TABLE notes (stream TEXT, topic TEXT, id TEXT, body BLOB NOT NULL, PRIMARY KEY (stream, topic, id));
