-- A story owns its posts. `adopt_stories` gives those of earlier versions theirs, from this table.
CREATE TEMP TABLE earlier_posts AS SELECT * FROM posts;
DROP TABLE posts;
DROP TABLE stories;

ALTER TABLE events ADD COLUMN kept INTEGER AS (json_extract(body, '$.kept'));
ALTER TABLE events ADD COLUMN rank INTEGER AS (json_extract(body, '$.rank'));
ALTER TABLE events ADD COLUMN n_sources INTEGER AS (json_extract(body, '$.n_sources'));
CREATE INDEX events_by_size ON events (story_id, n_sources DESC, window_start, rank) WHERE kept;

-- A rejected candidate has no row here.
CREATE TABLE stories (
    id TEXT PRIMARY KEY,
    -- How many different sources and voices its posts have, and the number by which it is ranked.
    n_texts INTEGER NOT NULL DEFAULT 0,
    n_voices INTEGER NOT NULL DEFAULT 0,
    n_sources INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- The body is null from a change until the story is told again. `quoted` lists the posts that it last quoted.
CREATE TABLE tellings (
    story_id TEXT PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    quoted TEXT NOT NULL DEFAULT '[]',
    body TEXT
);
CREATE INDEX tellings_owed ON tellings (story_id) WHERE body IS NULL;

-- A rerun's frame waits beside the earlier one until the rerun has reached the story's last post.
CREATE TABLE frames (
    story_id TEXT REFERENCES stories ON DELETE CASCADE,
    run INTEGER,
    body TEXT NOT NULL,
    PRIMARY KEY (story_id, run)
);

CREATE TABLE story_posts (
    story_id TEXT NOT NULL,
    id TEXT NOT NULL,
    -- In microseconds. A tick is the time rounded down, but not past the start of the window.
    time INTEGER NOT NULL,
    tick INTEGER NOT NULL,
    -- These three are null once a live post has expired.
    text TEXT,
    author TEXT,
    link TEXT,
    lang TEXT,
    source INTEGER NOT NULL,
    fit REAL NOT NULL,
    voice INTEGER NOT NULL,
    luck REAL NOT NULL,
    -- As in `marks`; 0 where the text was never stored.
    mark INTEGER NOT NULL,
    run INTEGER NOT NULL,
    -- Null for `detect`, whose posts do not expire.
    stream TEXT,
    is_quoted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (story_id, time, id, mark)
);
CREATE INDEX story_posts_by_id ON story_posts (id, story_id);
CREATE INDEX story_posts_by_run ON story_posts (run, time);
CREATE INDEX story_posts_by_source ON story_posts (source, story_id);
CREATE INDEX story_posts_by_voice ON story_posts (voice, story_id);
CREATE INDEX story_posts_by_luck ON story_posts (story_id, lang, luck) WHERE text IS NOT NULL;
CREATE INDEX story_posts_to_expire ON story_posts (stream, time)
    WHERE stream IS NOT NULL AND text IS NOT NULL AND NOT is_quoted;

-- Counts follow each post that comes or goes, so that no change has to read a whole story.
CREATE TABLE story_counts (
    story_id TEXT,
    tick INTEGER,
    posts INTEGER NOT NULL,
    PRIMARY KEY (story_id, tick)
) WITHOUT ROWID;
-- The language is empty for the posts that state none.
CREATE TABLE story_langs (
    story_id TEXT,
    lang TEXT,
    posts INTEGER NOT NULL,
    PRIMARY KEY (story_id, lang)
) WITHOUT ROWID;

CREATE TRIGGER post_comes AFTER INSERT ON story_posts BEGIN
    INSERT INTO story_counts VALUES (new.story_id, new.tick, 1) ON CONFLICT DO UPDATE SET posts = posts + 1;
    INSERT INTO story_langs VALUES (new.story_id, coalesce(new.lang, ''), 1)
        ON CONFLICT DO UPDATE SET posts = posts + 1;
    UPDATE stories SET
        n_texts = n_texts + NOT EXISTS (
            SELECT 1 FROM story_posts WHERE source = new.source AND story_id = new.story_id AND rowid != new.rowid
        ),
        n_voices = n_voices + NOT EXISTS (
            SELECT 1 FROM story_posts WHERE voice = new.voice AND story_id = new.story_id AND rowid != new.rowid
        )
    WHERE id = new.story_id;
END;

CREATE TRIGGER post_goes AFTER DELETE ON story_posts BEGIN
    DELETE FROM story_counts WHERE story_id = old.story_id AND tick = old.tick AND posts = 1;
    UPDATE story_counts SET posts = posts - 1 WHERE story_id = old.story_id AND tick = old.tick;
    DELETE FROM story_langs WHERE story_id = old.story_id AND lang = coalesce(old.lang, '') AND posts = 1;
    UPDATE story_langs SET posts = posts - 1 WHERE story_id = old.story_id AND lang = coalesce(old.lang, '');
    UPDATE stories SET
        n_texts = n_texts - NOT EXISTS (
            SELECT 1 FROM story_posts WHERE source = old.source AND story_id = old.story_id
        ),
        n_voices = n_voices - NOT EXISTS (
            SELECT 1 FROM story_posts WHERE voice = old.voice AND story_id = old.story_id
        )
    WHERE id = old.story_id;
END;

-- How many stories have each number of sources, so that a rank is a short sum.
CREATE TABLE sizes (n_sources INTEGER PRIMARY KEY, stories INTEGER NOT NULL);

CREATE TRIGGER story_grows AFTER UPDATE OF n_sources ON stories WHEN new.n_sources != old.n_sources BEGIN
    UPDATE sizes SET stories = stories - 1 WHERE n_sources = old.n_sources;
    INSERT INTO sizes SELECT new.n_sources, 1 WHERE new.n_sources ON CONFLICT DO UPDATE SET stories = stories + 1;
END;

CREATE TRIGGER story_goes AFTER DELETE ON stories BEGIN
    UPDATE sizes SET stories = stories - 1 WHERE n_sources = old.n_sources;
END;

ALTER TABLE alerts ADD COLUMN story_id TEXT AS (json_extract(body, '$.event.story_id'));
CREATE INDEX alerts_of_story ON alerts (story_id);
