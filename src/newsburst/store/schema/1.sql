-- Times are seconds since 1970 in UTC. A `body` is the JSON of the matching struct.

CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (0);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    version TEXT NOT NULL,
    inputs TEXT NOT NULL,
    settings TEXT NOT NULL,
    started REAL NOT NULL,
    finished REAL,
    done_until REAL,
    state BLOB
);

CREATE TABLE events (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    story_id TEXT NOT NULL,
    run INTEGER NOT NULL REFERENCES runs,
    window_start REAL NOT NULL,
    window_end REAL NOT NULL,
    -- The event's row in each of the two indexes below, and what they hold about it.
    top INTEGER NOT NULL,
    latest INTEGER NOT NULL,
    tags TEXT NOT NULL,
    place TEXT NOT NULL,
    words TEXT NOT NULL,
    body TEXT NOT NULL,
    post_ids TEXT NOT NULL
);
CREATE INDEX events_of_story ON events (story_id, window_start);
CREATE INDEX events_by_start ON events (window_start);
CREATE INDEX events_by_end ON events (window_end, window_start);

-- Marks belong to their word, or Devanagari, Bengali and Tamil would fall apart.
-- Without prefixes of its own, the search for an unfinished word reads all its matches before the first.
CREATE VIRTUAL TABLE top USING fts5 (
    tags, place, words, content = '', columnsize = 0, prefix = '3 4 5 6 7 8',
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
CREATE VIRTUAL TABLE latest USING fts5 (
    tags, place, words, content = '', columnsize = 0, prefix = '3 4 5 6 7 8',
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
);

-- Every post whose words an event repeats, so that a deleted post can be traced.
CREATE TABLE evidence (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    post_id TEXT NOT NULL,
    author TEXT,
    PRIMARY KEY (event, post_id)
) WITHOUT ROWID;
CREATE INDEX evidence_by_post ON evidence (post_id);
CREATE INDEX evidence_by_author ON evidence (author);

CREATE TABLE stories (id TEXT PRIMARY KEY, body TEXT NOT NULL);

-- How many kept events have each type, country and language.
CREATE TABLE facets (name TEXT, value TEXT, events INTEGER NOT NULL, PRIMARY KEY (name, value)) WITHOUT ROWID;

-- No reference to events: a label outlives its event.
CREATE TABLE labels (event_id TEXT PRIMARY KEY, news INTEGER NOT NULL, body TEXT NOT NULL);

-- What `watch` needs to carry on. Replays, standard input and live services each have their own stream.
CREATE TABLE streams (name TEXT PRIMARY KEY, state BLOB NOT NULL);
-- The background's counts, and the sliding window's posts as Arrow tables.
CREATE TABLE buckets (stream TEXT, number INTEGER, size INTEGER, body BLOB, PRIMARY KEY (stream, number));
CREATE TABLE batches (stream TEXT, number INTEGER, size INTEGER, body BLOB, PRIMARY KEY (stream, number));

-- The posts of live stories, until their retention period ends.
CREATE TABLE posts (
    id TEXT NOT NULL,
    story_id TEXT NOT NULL,
    stream TEXT NOT NULL,
    time REAL NOT NULL,
    author TEXT,
    link TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (id, story_id)
);
CREATE INDEX posts_by_time ON posts (stream, time);
CREATE INDEX posts_by_author ON posts (author);

CREATE TABLE sources (name TEXT PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE alerts (id INTEGER PRIMARY KEY AUTOINCREMENT, stream TEXT NOT NULL, body TEXT NOT NULL);

-- As `evidence`, for the copies of events that alerts hold.
CREATE TABLE alert_evidence (
    alert INTEGER NOT NULL REFERENCES alerts ON DELETE CASCADE,
    post_id TEXT NOT NULL,
    author TEXT,
    PRIMARY KEY (alert, post_id)
) WITHOUT ROWID;
CREATE INDEX alert_evidence_by_post ON alert_evidence (post_id);
CREATE INDEX alert_evidence_by_author ON alert_evidence (author);

-- A target is `terminal`, or the digest of an address.
CREATE TABLE deliveries (
    alert INTEGER NOT NULL REFERENCES alerts ON DELETE CASCADE,
    target TEXT NOT NULL,
    sent REAL,
    PRIMARY KEY (alert, target)
) WITHOUT ROWID;
CREATE INDEX deliveries_owed ON deliveries (target, alert) WHERE sent IS NULL;
