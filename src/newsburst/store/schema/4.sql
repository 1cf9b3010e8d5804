-- Stories are ranked by their score, which `retell` works out after this.
DROP TRIGGER story_grows;
DROP TRIGGER story_goes;
DROP TABLE sizes;
ALTER TABLE stories DROP COLUMN n_sources;
ALTER TABLE stories ADD COLUMN severity REAL NOT NULL DEFAULT 0;
ALTER TABLE stories ADD COLUMN score REAL NOT NULL DEFAULT 0;
UPDATE tellings SET body = NULL;

-- How many stories have each score, so that a rank is a short sum.
CREATE TABLE scores (score REAL PRIMARY KEY, stories INTEGER NOT NULL) WITHOUT ROWID;

CREATE TRIGGER story_moves AFTER UPDATE OF score ON stories WHEN new.score != old.score BEGIN
    DELETE FROM scores WHERE score = old.score AND stories = 1;
    UPDATE scores SET stories = stories - 1 WHERE score = old.score;
    INSERT INTO scores SELECT new.score, 1 WHERE new.score ON CONFLICT DO UPDATE SET stories = stories + 1;
END;

CREATE TRIGGER story_goes AFTER DELETE ON stories BEGIN
    DELETE FROM scores WHERE score = old.score AND stories = 1;
    UPDATE scores SET stories = stories - 1 WHERE score = old.score;
END;
