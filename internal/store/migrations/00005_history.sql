-- +goose Up
-- The program that a conversation was imported from, and empty for Parley's own.
ALTER TABLE conversations ADD COLUMN source TEXT NOT NULL DEFAULT '';

-- A row outlives its conversation, so that a deleted one is not imported again.
CREATE TABLE imports (
    owner        TEXT NOT NULL REFERENCES accounts (id),
    origin       TEXT NOT NULL,
    conversation TEXT NOT NULL,
    record       TEXT NOT NULL,
    PRIMARY KEY (owner, origin)
) STRICT;

-- Coding agents write the sessions that Parley runs into their own histories too.
CREATE TABLE own_sessions (
    owner   TEXT NOT NULL REFERENCES accounts (id),
    session TEXT NOT NULL,
    PRIMARY KEY (owner, session)
) STRICT, WITHOUT ROWID;

INSERT OR IGNORE INTO own_sessions (owner, session)
SELECT owner, json_extract(CAST(record AS TEXT), '$.session') FROM sessions WHERE json_valid(CAST(record AS TEXT));

-- What the search index has yet to hear of: a conversation's title, and its turns from a position on.
CREATE TABLE unindexed (
    conversation TEXT PRIMARY KEY,
    position     INTEGER NOT NULL,
    -- Counts changes, so that one which comes while the index is written is not forgotten.
    changes      INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The index has the same mark, or else it was made from other data.
CREATE TABLE index_mark (mark TEXT NOT NULL) STRICT;

INSERT INTO index_mark (mark) VALUES ('');

-- +goose StatementBegin
CREATE TRIGGER turns_added AFTER INSERT ON turns WHEN (SELECT deleted FROM conversations WHERE id = new.conversation) = 0 BEGIN
    INSERT INTO unindexed (conversation, position) VALUES (new.conversation, new.position)
    ON CONFLICT DO UPDATE SET position = min(position, excluded.position), changes = changes + 1;
END;

CREATE TRIGGER turns_changed AFTER UPDATE ON turns BEGIN
    INSERT INTO unindexed (conversation, position) VALUES (new.conversation, new.position)
    ON CONFLICT DO UPDATE SET position = min(position, excluded.position), changes = changes + 1;
END;

CREATE TRIGGER conversations_added AFTER INSERT ON conversations BEGIN
    INSERT INTO unindexed (conversation, position) VALUES (new.id, 0) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER conversations_changed AFTER UPDATE ON conversations
WHEN new.title <> old.title OR new.deleted <> old.deleted OR new.last_message_at <> old.last_message_at BEGIN
    INSERT INTO unindexed (conversation, position) VALUES (new.id, iif(new.deleted = old.deleted, 2147483647, 0))
    ON CONFLICT DO UPDATE SET position = min(position, excluded.position), changes = changes + 1;
END;
-- +goose StatementEnd
